package rows

import (
	"bytes"
	"regexp"
)

var (
	// A heading starts a line or, where a paste has lost its line breaks, ends in a colon.
	heading = regexp.MustCompile(`(?im)(?:(?:^|\r)[#>*_ \t]*` + headingWords + `[*_ \t]*(?:copy)?[ \t]*(?::[*_]*|\r|$))|(?:\b` + headingWords + `:)`)
	// Samples are data, where the format of the input is told in sentences.
	startsWithData = regexp.MustCompile("^(?:\\s|```\\w*|Copy)*(?:[\\pL_][\\w\\[\\]]*\\s*[=:]\\s*)?[-+\\[({$*\"'`\\s]*\\d")
)

const headingWords = `(?:(?:sample|example|test|expected)[ \t]+)?(input|output|explanation|入力|出力|输入|输出)(?:例|样例)?(?:[ \t]*#?\d{1,3})?(?: \(file [\w.]+\))?`

func mentionsInput(b []byte) bool {
	return bytes.Contains(b, []byte("nput")) || bytes.Contains(b, []byte("NPUT")) ||
		bytes.Contains(b, []byte("入力")) || bytes.Contains(b, []byte("输入"))
}

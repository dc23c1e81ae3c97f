package rows

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// maxStatement is longer than any problem statement. Beyond it, a text is data, and
// no headings are looked for.
const maxStatement = 256 << 10

// The words of headings, in lower case. A word that often labels a table's row, such
// as the Spanish "entrada", is listed only as part of a phrase.
var (
	inputWords = []string{
		"input", "入力", "输入", "範例輸入", "輸入範例", "입력", "входные данные",
		"ejemplo de entrada", "entrada de ejemplo", "exemplo de entrada", "beispieleingabe",
	}
	outputWords = []string{
		"output", "explanation", "出力", "输出", "範例輸出", "輸出範例", "출력", "выходные данные",
		"ejemplo de salida", "salida de ejemplo", "exemplo de saída", "beispielausgabe",
	}
	// A sample word may stand before or after those, as in "Sample Input" and "入力例".
	sampleWords = []string{"sample", "example", "test", "expected", "例", "样例", "예제", "예시"}
	// A format word after them heads a description, and no sample.
	formatWords = []string{"format", "specification", "形式", "格式", "형식"}
	// A case word and a number are a heading if they have a line to themselves.
	caseWords = []string{"case", "test case", "testcase", "test", "example", "sample", "ケース", "例", "示例", "样例", "예제"}
	// Sites put a button beside a heading, whose label is pasted with it.
	buttonWords = []string{"copy", "복사"}
)

var headingPattern = compileHeadings()

func compileHeadings() *regexp.Regexp {
	const (
		lineStart = `(?:^|\r)[#>*_ \t]*` // with any Markdown
		lineEnd   = `(?:\r|$)`
		spaces    = `[ \t]*`
		number    = spaces + `#?\d{1,3}`
	)
	anyOf := func(lists ...[]string) string { return `(?:` + strings.Join(slices.Concat(lists...), "|") + `)` }
	optional := func(pattern string) string { return `(?:` + pattern + `)?` }

	name := optional(anyOf(sampleWords)+spaces) + anyOf(inputWords, outputWords) +
		optional(spaces+anyOf(sampleWords, formatWords)) + optional(number) + optional(` \(file [\w.]+\)`)
	forms := []string{
		lineStart + name + `[*_ \t]*` + optional(anyOf(buttonWords)) + spaces + `(?::[*_]*|` + lineEnd + `)`,
		lineStart + `[\[<] ?` + name + ` ?[\]>][*_]*:?`,
		`\b` + name + `:`, // where a paste has lost its line breaks
		lineStart + `\[?` + anyOf(caseWords) + number + `[\]*_ \t:.]*` + lineEnd,
	}
	return regexp.MustCompile(`(?im)` + strings.Join(forms, "|"))
}

// A headingKind says what stands under a heading.
type headingKind int

const (
	inputHeading       headingKind = iota // a sample, or else a description of one
	outputHeading                         // answers, which are not to be played
	descriptionHeading                    // the input's format, in sentences
	caseHeading                           // one case, or its answer
)

// kindOfHeading classifies a match of headingPattern.
func kindOfHeading(heading []byte) headingKind {
	lower := bytes.ToLower(heading)
	switch {
	case containsAny(lower, inputWords) && containsAny(lower, formatWords):
		return descriptionHeading
	case containsAny(lower, inputWords):
		return inputHeading
	case containsAny(lower, outputWords):
		return outputHeading
	default:
		return caseHeading
	}
}

// findHeadings returns the headings of a text, if any may stand above a sample.
func findHeadings(src []byte) []span {
	if len(src) > maxStatement {
		return nil
	}
	lower := bytes.ToLower(src)
	if !containsAny(lower, inputWords) && !containsAny(lower, caseWords) {
		return nil // the pattern is slow, and most texts have no heading
	}
	var headings []span
	for _, match := range headingPattern.FindAllIndex(src, -1) {
		headings = append(headings, span{match[0], match[1]})
	}
	return headings
}

// cutHeading parts the heading that starts a line, if one does, from the rest.
func cutHeading(line []byte) (heading, rest []byte) {
	if !bytes.ContainsFunc(line, isLetter) {
		return nil, line
	}
	match := headingPattern.FindIndex(line)
	if match == nil || match[0] > 0 {
		return nil, line
	}
	return line[:match[1]], bytes.TrimSpace(line[match[1]:])
}

func containsAny(b []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(b, []byte(word)) })
}

package rows

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"github.com/sente-bot/sente/games"
)

const (
	// thinSpace stands for a no-break or thin space, which between digits may group thousands.
	thinSpace = '\v'
	// lost stands for a byte that could not be decoded.
	lost = utf8.RuneError
	// maxLost is more of those than any headings and labels have.
	maxLost = 1 << 20
)

// A Text is input as it was typed and, once it has been split, as the rules see it. The two
// have the same number of characters, so that a piece of one can be quoted from the other.
type Text struct{ typed, folded string }

// Decode reads UTF-8, or whatever a byte-order mark names. It reads no more than it takes to know that r is too large.
func Decode(r io.Reader) (Text, error) {
	saved, err := io.ReadAll(io.LimitReader(r, games.MaxInputBytes+1))
	if err != nil {
		return Text{}, fmt.Errorf("reading the input: %w", err)
	}
	if len(saved) > games.MaxInputBytes {
		return Text{}, PastLimit(TooLarge, games.MaxInputBytes>>20)
	}
	const zipped, compound = "PK\x03\x04", "\xD0\xCF\x11\xE0" // as .xlsx and .ods, and as .xls
	if start := string(saved[:min(4, len(saved))]); start == zipped || start == compound {
		return Text{}, Refusal(Workbook, "", 0)
	}
	data, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), saved)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return Text{}, Refusal(NotText, "", 0)
	}
	return Text{typed: string(data)}, nil
}

// Each of the marks is folded to the twin at its place. A Japanese full stop is never a decimal
// point, and Japanese quotes have no space beside them.
const (
	marks = "−‐‑‒–—﹣、､。【〔⟨〈】〕⟩〉“”„«»‘’│┃「」『』\u3000\u2028"
	twins = "-------,,![[[[]]]]\"\"\"\"\"''||     \n"
)

// Fold maps each character to its ASCII twin, if it has one. NFKC would do too much: it turns 10² into 102.
func Fold(s string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		// In Shift-JIS and its kin, the second byte of a character can look like one of these.
		isSecondByte := previous == lost && strings.ContainsRune("[]{}|\\`", r)
		previous = r
		switch {
		case isSecondByte || r == lost:
			return lost
		case r < utf8.RuneSelf:
			return r
		case strings.ContainsRune(marks, r):
			return rune(twins[utf8.RuneCountInString(marks[:strings.IndexRune(marks, r)])])
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			return thinSpace
		}
		if narrow := width.LookupRune(r).Narrow(); narrow != 0 && narrow < utf8.RuneSelf {
			return narrow
		}
		return r
	}, s)
}

// quote returns a piece of the folded text as it was typed where it first stands.
func (t *Text) quote(piece string) string {
	wanted, isCut := strings.CutSuffix(Excerpt(piece), "…")
	found := strings.Index(t.folded, wanted)
	if found < 0 || wanted == "" {
		return Excerpt(piece)
	}
	rest := t.typed
	for range t.folded[:found] {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	typed := []rune(rest[:min(len(rest), len(wanted)*utf8.UTFMax)])[:utf8.RuneCountInString(wanted)]
	if isCut {
		typed = append(typed, '…')
	}
	return Excerpt(string(typed))
}

// AsTyped makes a refusal quote its cause as it was typed, and name its line only if there are several.
func (t *Text) AsTyped(err error) error {
	e, ok := errors.AsType[*games.InputError](err)
	if !ok {
		return err
	}
	if strings.ContainsRune(e.Piece, lost) && e.Cause != EmptyItem && e.Cause != SeveralLists {
		e.Cause = NotUTF8
	}
	e.Piece = t.quote(e.Piece)
	if !strings.ContainsAny(strings.TrimSpace(t.typed), "\r\n") {
		e.Line = 0
	}
	return err
}

// note quotes the first few pieces that were left out, and counts the rest.
func (t *Text) note(left []Line) string {
	const most = 4
	var quotes []string
	for _, piece := range left[:min(len(left), most)] {
		quotes = append(quotes, t.quote(strings.Trim(piece.Text, " ,;\t")))
	}
	if len(left) > most {
		quotes = append(quotes, fmt.Sprintf("… (+%d)", len(left)-most))
	}
	return strings.Join(quotes, "; ")
}

// A Line is a line that is not blank, or a piece of one.
type Line struct {
	Text   string
	Number int // from 1

	AfterGap bool // a blank row stands above it
}

// with returns a piece of the line.
func (l Line) with(text string) Line {
	l.Text = text
	return l
}

var (
	texMarkup = regexp.MustCompile(`\\(left|right|quad|[ ,;:!()\[\]])|\\(?:math|text)\w*\{([^{}]*)\}|\\([{}])`)
	codeBlock = regexp.MustCompile("(?s)```\\w*\r?\n.*?```")
	codeSign  = regexp.MustCompile(`[A-Za-z][(\[]|\b(return|def|for|while|int|import)\b`)
	rowSign   = regexp.MustCompile(`[\[({] *-?\d+[ ,]+-?\d|\d[ ,]+-?\d+[ ,]+-?\d`)
	rule      = regexp.MustCompile(`^[-=_+|:,; \t─-╿]*(---|[-=][+:]|[=_─━])[-=_+|:,; \t─-╿]*$|^-(,-){2,}$`)
	citation  = regexp.MustCompile(`(?i)(^|\PL)` + sourceWords.pattern() + `s?[ .:]*\[\d+\]((,| and)? ?\[\d+\])*`)
	// listMarker is a bullet, a quote's mark, a list's numbering or the index that R prints.
	listMarker = regexp.MustCompile(`^ {0,8}([-*>] +|[•・] *|\d{1,6}[.)] +|\[\d+\] +)`)
	// dottedNumbers is how NumPy prints whole floats, as in "8. 3. 25."
	dottedNumbers = regexp.MustCompile(`^ {0,8}\d+\. +-?\d+\. +-?\d`)
)

// Lines folds the text, and splits it. It drops rules, citations, code fences and any code beside a row.
// A blank row only leaves a mark.
func (t *Text) Lines() (lines []Line, err error) {
	if !utf8.ValidString(t.typed) && len(t.typed)-len(strings.ToValidUTF8(t.typed, "")) > maxLost {
		return nil, Refusal(NotText, "", 0)
	}
	t.folded = Fold(t.typed)
	all := strings.ReplaceAll(strings.ReplaceAll(t.folded, "\r\n", "\n"), "\r", "\n")
	if len(all) <= 8*maxSentence { // as a pasted message is
		all = innerHeading.ReplaceAllString(withoutCode(all), "$1\n$2")
		all = texMarkup.ReplaceAllString(all, " $2$3")
		all = citation.ReplaceAllString(all, "$1")
	}
	next := Line{}
	for text := range strings.Lines(all) {
		next.Number++
		text = strings.TrimRight(text, " \v\n")
		isUnderNumber := len(lines) > 0 && !next.AfterGap && strings.Trim(lines[len(lines)-1].Text, digits+"- ") == ""
		switch {
		case strings.Trim(text, ",;|\t\" \v") == "" && text != `""`: // a lone pair of quotes is how a column saves an empty cell
			next.AfterGap = true
		case strings.HasPrefix(text, "```") && !strings.ContainsAny(text, " ,["):
		case rule.MatchString(text) && !isUnderNumber: // there, dashes stand for another
		case len(lines) == maxItems:
			return nil, PastLimit(TooMany, MaxCount)
		default:
			lines = append(lines, next.with(text))
			next.AfterGap = false
		}
	}
	return lines, nil
}

// withoutCode empties the blocks of program code, if there is a row outside them.
func withoutCode(text string) string {
	rest := codeBlock.ReplaceAllStringFunc(text, func(block string) string {
		if codeSign.MatchString(block) {
			return strings.Repeat("\n", strings.Count(block, "\n"))
		}
		return block
	})
	if rowSign.MatchString(rest) {
		return rest
	}
	return text
}

// WithoutMarkers takes bullets or numbering off the lines, if every line that starts like a number has one.
func WithoutMarkers(lines []Line) []Line {
	for _, l := range lines {
		isMarked := listMarker.MatchString(l.Text) && !dottedNumbers.MatchString(l.Text)
		if !isMarked && strings.IndexAny(strings.TrimSpace(l.Text), digits+"-") == 0 {
			return lines
		}
	}
	for i, l := range lines {
		lines[i].Text = l.Text[len(listMarker.FindString(l.Text)):]
	}
	return lines
}

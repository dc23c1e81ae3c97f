package rows

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/text"
)

// maxToken is longer than any number, word or link that people write.
const maxToken = 2048

type tokenKind uint8

const (
	endOfText tokenKind = iota
	item                // a number, or something in a number's place that is none
	word
	phrase // a stretch of a script that puts no spaces between its words
	symbol
	label // : or =
	opener
	closer
	comma
	bar // ; or |
	newline
	bullet // "- " at the start of a line
	tooLong
)

type token struct {
	kind       tokenKind
	start, end int
	line       int
}

func (t token) isWord() bool { return t.kind == word || t.kind == phrase }

// A lexer cuts plain text into tokens, skipping spaces and quotation marks.
type lexer struct {
	src       []byte
	pos       int
	line      int
	lineStart int
	depth     int      // of brackets
	types     []string // the names that unbox has accepted

	// The last item's value, or why it has none.
	value int64
	fault games.Cause
}

func (l *lexer) next() token {
	for l.pos < len(l.src) {
		t := token{start: l.pos, line: l.line}
		switch c := l.src[l.pos]; c {
		case ' ', '\t', '\f', text.Gap, '"', '\'', '`':
			l.pos++
			continue
		case '\r', '\n':
			if c == '\r' && l.pos+1 < len(l.src) && l.src[l.pos+1] == '\n' {
				l.pos++
			}
			t.kind, l.lineStart = newline, l.pos+1
			l.line++
		case ',':
			t.kind = comma
		case ';', '|':
			t.kind = bar
		case ':', '=':
			t.kind = label
		case '[', '(', '{':
			t.kind = opener
			l.depth++
		case ']', ')', '}':
			t.kind = closer
			l.depth = max(0, l.depth-1)
		case '?', '!', '*', '<', '>':
			t.kind = symbol
		default:
			switch {
			case l.readPlainNumber():
				t.kind = item
			case l.skipComment():
				continue
			default:
				t.kind = l.readAtom()
			}
			t.end = l.pos
			return t
		}
		l.pos++
		t.end = l.pos
		return t
	}
	return token{kind: endOfText, start: l.pos, end: l.pos, line: l.line}
}

// at returns a byte of the text, which has a line break beyond each end.
func (l *lexer) at(i int) byte {
	if i < 0 || i >= len(l.src) {
		return '\n'
	}
	return l.src[i]
}

// startsLine reports whether only an indent stands before a position. Like
// every look around a token, it is bounded, so that reading stays linear.
func (l *lexer) startsLine(pos int) bool {
	return pos-l.lineStart <= 32 && len(bytes.TrimSpace(l.src[l.lineStart:pos])) == 0
}

// readPlainNumber is the fast path: a sign and up to 13 digits, within range.
func (l *lexer) readPlainNumber() bool {
	src, i := l.src, l.pos
	negative := src[i] == '-'
	if negative {
		i++
	}
	first, end := i, min(len(src), i+13)
	var n int64
	for ; i < end && isDigit(src[i]); i++ {
		n = n*10 + int64(src[i]-'0')
	}
	if i == first || n > MaxNumber || !l.endsAtom(i) {
		return false
	}
	if negative {
		n = -n
	}
	l.pos, l.value, l.fault = i, n, ""
	return true
}

func (l *lexer) endsAtom(i int) bool {
	switch l.at(i) {
	case ' ', '\n', ',', '\r', '\t', '\f', text.Gap, '"', '`', ';', '|', '=',
		'[', '(', '{', ']', ')', '}', '?', '!', '*', '<', '>':
		return true
	case ':': // but 12:30 is one piece
		return !isDigit(l.at(i-1)) || !isDigit(l.at(i+1))
	case '\'': // but so are 1'000 and "it's"
		return !isAlphanumeric(l.at(i + 1))
	default:
		return false
	}
}

// skipComment passes over a remark in words at the end of a line of a list.
func (l *lexer) skipComment() bool {
	rest := l.src[l.pos:]
	if l.depth == 0 || !bytes.HasPrefix(rest, []byte("// ")) && !bytes.HasPrefix(rest, []byte("# ")) {
		return false
	}
	rest = rest[:min(len(rest), 160)]
	end := bytes.IndexAny(rest, "\r\n")
	first, _ := utf8.DecodeRune(bytes.TrimLeft(rest, "/# "))
	if end < 0 || !unicode.IsLetter(first) {
		return false
	}
	l.pos += end
	return true
}

// readAtom reads up to the next delimiter, or to a change between spaced and
// isUnspacedScript scripts, and says what it was.
func (l *lexer) readAtom() tokenKind {
	start := l.pos
	first, size := utf8.DecodeRune(l.src[start:])
	isPhrase := isUnspacedScript(first)
	for l.pos += size; !l.endsAtom(l.pos); l.pos += size {
		var r rune
		r, size = utf8.DecodeRune(l.src[l.pos:])
		// A numeral such as 万 multiplies the digits before it.
		if isUnspacedScript(r) != isPhrase && (!isDigit(l.at(l.pos-1)) || !strings.ContainsRune("十百千万萬億亿兆", r)) {
			break
		}
		if l.pos-start > maxToken {
			return tooLong
		}
	}
	piece := string(l.src[start:l.pos])
	lead := strings.IndexFunc(piece, func(r rune) bool { return isLetter(r) || unicode.IsNumber(r) })
	switch {
	case isPhrase:
		return phrase
	case piece == "-" && l.at(l.pos) == ' ' && l.startsLine(start):
		return bullet
	case lead < 0 && piece != "-" && !strings.Contains(piece, "..") && !strings.Contains(piece, "…"):
		return symbol
	case first == '@': // a mention
		return word
	case lead >= 0 && strings.IndexFunc(piece, isLetter) == lead:
		var boxed bool
		if piece, boxed = l.readTypedNumber(piece); !boxed {
			return word
		}
	}
	l.value, l.fault = parseNumber(piece)
	return item
}

// Only a type's name leaves its argument as it is: sqrt(4) is not 4.
var typeName = regexp.MustCompile(`(?i)^(\w+\.)*(u?int\d*|integer|bigint|long|short|byte|float\d*|double|decimal|number|tensor|some)$`)

// readTypedNumber reads the number in a list item such as np.int64(3).
func (l *lexer) readTypedNumber(name string) (string, bool) {
	if l.depth == 0 || l.at(l.pos) != '(' || len(name) > maxLabel {
		return "", false
	}
	inside, _, closed := bytes.Cut(l.src[l.pos+1:min(len(l.src), l.pos+64)], []byte(")"))
	number := string(bytes.Trim(inside, `'"`))
	if _, digits := cutSign(number); !closed || digitsAt(digits, 0) == 0 || strings.ContainsAny(digits, ", \t\r\n(*/") {
		return "", false
	}
	if !slices.Contains(l.types, name) { // a list has few, and the regexp is slow
		if len(l.types) == maxDepth || !typeName.MatchString(name) {
			return "", false
		}
		l.types = append(l.types, name)
	}
	l.pos += len(inside) + len("()")
	return number, true
}

func isUnspacedScript(r rune) bool {
	return r == 'ー' || r > 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

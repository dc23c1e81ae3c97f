package rows

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sente-bot/sente/games"
)

// maxToken is longer than any number, word or link that people write.
const maxToken = 2048

// How far the lexer looks around a token, in bytes. Every such look is bounded, so
// that reading stays linear.
const (
	maxIndent       = 32
	maxComment      = 160
	maxTypeName     = 40
	maxTypeArgument = 64
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	item                // a number, or something in a number's place that is none
	word
	phrase // a stretch of a script that puts no spaces between its words
	symbol
	label // the : or = that ends a label
	opener
	closer
	comma
	bar // ; or |
	newline
	bullet  // "- " at the start of a line
	comment // in a list in brackets, up to the end of its line
	tooLong
)

type token struct {
	span
	kind tokenKind
	line int // counting from 0 where the lexer started
}

func (t token) isWord() bool { return t.kind == word || t.kind == phrase }

// isTextual reports whether it could be part of a heading or a label.
func (t token) isTextual() bool { return t.isWord() || t.kind == symbol || t.kind == label }

// A lexer cuts plain text into tokens, skipping spaces and quotation marks.
type lexer struct {
	src       []byte
	pos       int
	line      int
	lineStart int
	depth     int      // of brackets
	types     []string // the names that isTypeName has accepted

	// The last item's value, or why it has none.
	value int64
	fault games.Cause
}

func (l *lexer) next() token {
	for l.pos < len(l.src) {
		t := token{span: span{start: l.pos}, line: l.line}
		switch c := l.src[l.pos]; c {
		case ' ', '\t', '\f', Gap, '"', '\'', '`':
			l.pos++
			continue
		case '\r', '\n':
			if c == '\r' && l.pos+1 < len(l.src) && l.src[l.pos+1] == '\n' {
				l.pos++
			}
			t.kind = newline
			l.lineStart = l.pos + 1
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
			case l.readComment():
				t.kind = comment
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
	return token{span: span{l.pos, l.pos}, kind: endOfText, line: l.line}
}

// at returns a byte of the text, or a line break beyond either end.
func (l *lexer) at(i int) byte { return byteAt(l.src, i) }

// startsLine reports whether only an indent stands before a position.
func (l *lexer) startsLine(pos int) bool {
	return pos-l.lineStart <= maxIndent && len(bytes.TrimSpace(l.src[l.lineStart:pos])) == 0
}

// readPlainNumber is the fast path: a sign and digits, within range.
func (l *lexer) readPlainNumber() bool {
	const maxDigits = 13 // as many as MaxNumber has
	src, i := l.src, l.pos
	negative := src[i] == '-'
	if negative {
		i++
	}
	first, end := i, min(len(src), i+maxDigits)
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
	l.pos = i
	l.value = n
	l.fault = ""
	return true
}

// endsAtom reports whether a delimiter stands at a position. An atom is what lies
// between two delimiters: a number, a word or a symbol.
func (l *lexer) endsAtom(i int) bool {
	switch l.at(i) {
	case ' ', '\n', ',', '\r', '\t', '\f', Gap, '"', '`', ';', '|', '=',
		'[', '(', '{', ']', ')', '}', '?', '!', '*', '<', '>':
		return true
	case ':': // but 12:30 is one atom
		return !isDigit(l.at(i-1)) || !isDigit(l.at(i+1))
	case '\'': // but 1'000 and "it's" are one atom each
		return !isAlphanumeric(l.at(i + 1))
	default:
		return false
	}
}

// readComment reads a remark in words at the end of a line of a list.
func (l *lexer) readComment() bool {
	rest := l.src[l.pos:]
	startsComment := bytes.HasPrefix(rest, []byte("// ")) || bytes.HasPrefix(rest, []byte("# "))
	if l.depth == 0 || !startsComment {
		return false
	}
	rest = rest[:min(len(rest), maxComment)]
	end := bytes.IndexAny(rest, "\r\n")
	first, _ := utf8.DecodeRune(bytes.TrimLeft(rest, "/# "))
	if end < 0 || !unicode.IsLetter(first) {
		return false
	}
	l.pos += end
	return true
}

// readAtom reads up to the next delimiter, or to a change between spaced and
// unspaced scripts, and says what it was.
func (l *lexer) readAtom() tokenKind {
	start := l.pos
	first, size := utf8.DecodeRune(l.src[start:])
	isPhrase := isUnspacedScript(first)
	l.pos += size
	for !l.endsAtom(l.pos) {
		r, size := utf8.DecodeRune(l.src[l.pos:])
		if isUnspacedScript(r) != isPhrase && !l.isMultiplier(r) {
			break
		}
		if l.pos-start > maxToken {
			return tooLong
		}
		l.pos += size
	}
	if isPhrase {
		return phrase
	}
	return l.classify(start)
}

// multipliers are the numerals that multiply the digits before them, as in 3万.
const multipliers = "十百千万萬億亿兆"

// isMultiplier reports whether r, the next character, multiplies the digits just read.
func (l *lexer) isMultiplier(r rune) bool {
	return isDigit(l.at(l.pos-1)) && strings.ContainsRune(multipliers, r)
}

// classify says what kind of atom has been read from start, and sets an item's value.
func (l *lexer) classify(start int) tokenKind {
	atom := string(l.src[start:l.pos])
	lead := strings.IndexFunc(atom, func(r rune) bool { return isLetter(r) || unicode.IsNumber(r) })
	isPunctuation := lead < 0 && atom != "-" && !hasEllipsis(atom)
	startsWithLetter := lead >= 0 && strings.IndexFunc(atom, isLetter) == lead
	switch {
	case atom == "-" && l.at(l.pos) == ' ' && l.startsLine(start):
		return bullet
	case isPunctuation:
		return symbol
	case atom[0] == '@': // a mention
		return word
	case startsWithLetter:
		number, isTyped := l.readTypedNumber(atom)
		if !isTyped {
			return word
		}
		atom = number
	}
	l.value, l.fault = parseNumber(atom)
	return item
}

// typeName matches the names of number types, such as np.int64. Only a type leaves its argument as it is: sqrt(4) is not 4.
var typeName = regexp.MustCompile(`(?i)^(\w+\.)*(u?int\d*|integer|bigint|` +
	`long|short|byte|float\d*|double|decimal|number|tensor|some)$`)

// readTypedNumber reads on to the end of a list item such as np.int64(3), whose
// name has been read, and returns the number in it.
func (l *lexer) readTypedNumber(name string) (string, bool) {
	if l.depth == 0 || l.at(l.pos) != '(' || len(name) > maxTypeName {
		return "", false
	}
	rest := l.src[l.pos+1 : min(len(l.src), l.pos+maxTypeArgument)]
	argument, _, closed := bytes.Cut(rest, []byte(")"))
	number := string(bytes.Trim(argument, `'"`))
	_, digits := cutSign(number)
	isOneNumber := digitsAt(digits, 0) > 0 && !strings.ContainsAny(digits, ", \t\r\n(*/")
	if !closed || !isOneNumber || !l.isTypeName(name) {
		return "", false
	}
	l.pos += len(argument) + len("()")
	return number, true
}

// isTypeName remembers the names that it accepts, since a list has few and the regexp is slow.
func (l *lexer) isTypeName(name string) bool {
	const maxTypes = 32
	if slices.Contains(l.types, name) {
		return true
	}
	if len(l.types) == maxTypes || !typeName.MatchString(name) {
		return false
	}
	l.types = append(l.types, name)
	return true
}

// isUnspacedScript recognises the scripts in which a word may touch a number.
func isUnspacedScript(r rune) bool {
	const beforeThai = 0xE00 // the lowest of them, so most letters need no look-up
	return r == 'ー' || r > beforeThai &&
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

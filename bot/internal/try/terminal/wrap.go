package terminal

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// Marks that steer [wrap], which prints neither.
const (
	mayBreak = '\u200b' // a place to break that takes no room
	noBreak  = '\u00a0' // a space that is no place to break
)

func unbroken(text string) string { return strings.ReplaceAll(text, " ", string(noBreak)) }

// columnsOf returns the width of a terminal, and 0 for anything else.
func columnsOf(out io.Writer) int {
	f, ok := out.(*os.File)
	if !ok {
		return 0
	}
	columns, _, err := term.GetSize(int(f.Fd()))
	if err != nil {
		return 0
	}
	return columns
}

// A cell is a character with the escape sequences that style it.
type cell struct {
	char  rune
	style string
}

func (c cell) columns() int {
	kind := width.LookupRune(c.char).Kind()
	switch {
	case c.char == mayBreak:
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	default:
		return 1
	}
}

func (c cell) isGap() bool { return c.char == ' ' || c.char == mayBreak }

// wrap breaks styled text into lines of at most room columns, or not at all if
// room is not positive. Each line ends its own styles, so none reaches the frame.
func wrap(text string, room int) (lines []string) {
	cells := split(text)
	for {
		end := lineEnd(cells, room)
		lines = append(lines, join(cells[:end]))

		cells = cells[end:]
		for len(cells) > 0 && cells[0].isGap() {
			cells = cells[1:]
		}
		if len(cells) == 0 {
			return lines
		}
	}
}

// lineEnd returns how many cells go on the first line.
func lineEnd(cells []cell, room int) int {
	if room <= 0 {
		return len(cells)
	}

	used, lastBreak := 0, 0
	for i, c := range cells {
		if i > 0 && canBreakBetween(cells[i-1], c) {
			lastBreak = i
		}
		used += c.columns()
		if used <= room {
			continue
		}
		if lastBreak == 0 { // one word is longer than the line
			return max(i, 1)
		}
		return lastBreak
	}
	return len(cells)
}

// canBreakBetween allows a break where a gap begins. Japanese has no spaces, and may
// break before any wide character but a closing mark.
func canBreakBetween(before, after cell) bool {
	const closingMarks = "、。）」！？ー"
	if before.isGap() {
		return false
	}
	if after.isGap() {
		return true
	}
	return after.columns() == 2 && !strings.ContainsRune(closingMarks, after.char)
}

// split takes styled text apart into its characters, each with the styles that are in force.
func split(text string) (cells []cell) {
	style := ""
	for text != "" {
		char, size := utf8.DecodeRuneInString(text)
		escapeEnd := strings.IndexByte(text, 'm')
		switch {
		case strings.HasPrefix(text, reset):
			size = len(reset)
			style = ""
		case char == '\x1b' && escapeEnd > 0:
			size = escapeEnd + 1
			style += text[:size]
		default:
			cells = append(cells, cell{char, style})
		}
		text = text[size:]
	}
	return cells
}

// join puts cells together again as a line that ends with no style in force.
func join(cells []cell) string {
	var line strings.Builder
	style := ""
	for _, c := range cells {
		if c.style != style {
			if style != "" {
				line.WriteString(reset)
			}
			line.WriteString(c.style)
			style = c.style
		}

		switch c.char {
		case mayBreak: // takes no room
		case noBreak:
			line.WriteByte(' ')
		default:
			line.WriteRune(c.char)
		}
	}

	if style != "" {
		line.WriteString(reset)
	}
	return line.String()
}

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
	if f, ok := out.(*os.File); ok {
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil {
			return columns
		}
	}
	return 0
}

// A cell is a character with the escape sequences that style it.
type cell struct {
	char  rune
	style string
}

func (c cell) columns() int {
	switch kind := width.LookupRune(c.char).Kind(); {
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
		for cells = cells[end:]; len(cells) > 0 && cells[0].isGap(); {
			cells = cells[1:]
		}
		if len(cells) == 0 {
			return lines
		}
	}
}

// lineEnd returns how many cells go on the first line. Japanese has no spaces,
// and may break before any wide character but a closing mark.
func lineEnd(cells []cell, room int) int {
	used, lastBreak := 0, 0
	for i, c := range cells {
		if i > 0 && !cells[i-1].isGap() && (c.isGap() || c.columns() == 2 && !strings.ContainsRune("、。）」！？ー", c.char)) {
			lastBreak = i
		}
		if used += c.columns(); room > 0 && used > room {
			if lastBreak == 0 {
				return max(i, 1)
			}
			return lastBreak
		}
	}
	return len(cells)
}

func split(text string) (cells []cell) {
	for style := ""; text != ""; {
		char, size := utf8.DecodeRuneInString(text)
		switch end := strings.IndexByte(text, 'm'); {
		case strings.HasPrefix(text, reset):
			style, size = "", len(reset)
		case char == '\x1b' && end > 0:
			size = end + 1
			style += text[:size]
		default:
			cells = append(cells, cell{char, style})
		}
		text = text[size:]
	}
	return cells
}

func join(cells []cell) string {
	var line strings.Builder
	style := ""
	restyle := func(next string) {
		if next != style {
			if style != "" {
				line.WriteString(reset)
			}
			line.WriteString(next)
			style = next
		}
	}
	for _, c := range cells {
		switch restyle(c.style); c.char {
		case mayBreak:
		case noBreak:
			line.WriteByte(' ')
		default:
			line.WriteRune(c.char)
		}
	}
	restyle("")
	return line.String()
}

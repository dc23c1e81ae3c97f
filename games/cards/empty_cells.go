package cards

import (
	"strings"

	"github.com/sente-bot/sente/games/internal/rows"
)

// A missing card changes whose turn it is, so an empty cell before a card is refused.
// Those after the last card only pad a short history to the width of its table.

// hasEmptyCell reports whether a cell is empty between two cards of a history.
func hasEmptyCell(history string) bool {
	isCard := func(r rune) bool { return !strings.ContainsRune(",;| \t\r\n\"'`[](){}", r) }
	rest := strings.TrimFunc(strings.TrimRight(history, ".!? \r\n"), func(r rune) bool { return !isCard(r) })
	fewestTabs, mostTabs := len(rest), 0
	for gap := range strings.FieldsFuncSeq(rest, isCard) {
		if strings.ContainsAny(gap, "\r\n") {
			continue // a history of several lines may have blank ones
		}
		twoMarks := strings.Count(gap, ",") > 1 || strings.Count(gap, ";") > 1
		twoBars := strings.Count(strings.ReplaceAll(gap, "||", ""), "|") > 1 // || is Discord's mark for a spoiler
		if twoMarks || twoBars {
			return true
		}
		tabs := strings.Count(gap, "\t")
		fewestTabs, mostTabs = min(fewestTabs, tabs), max(mostTabs, tabs)
	}
	return mostTabs > 1 && fewestTabs < mostTabs // as many tabs in every gap only line the cards up
}

// startsWithEmptyCell reports whether a comma or a semicolon stands before the first card.
func startsWithEmptyCell(history string) bool {
	rest := strings.TrimLeft(withoutLabel(history), " \t[({")
	hasCards := len(splitCards(rest)) > 0
	return hasCards && strings.IndexAny(rest, ",;") == 0
}

// A leftMargin tells an empty first column, which every line has, from a history that
// lacks its first card.
type leftMargin struct {
	lines       int       // headings and histories so far
	narrowest   int       // the fewest empty cells that any of them starts with
	deepest     rows.Line // the first history that starts with the most
	deepestCase int
}

func (m *leftMargin) addLine(line rows.Line) {
	if m.lines == 0 || line.Indent < m.narrowest {
		m.narrowest = line.Indent
	}
	m.lines++
}

func (m *leftMargin) addHistory(line rows.Line, number int) {
	m.addLine(line)
	if line.Indent > m.deepest.Indent {
		m.deepest, m.deepestCase = line, number
	}
}

// check refuses a history that starts further in than another line. An only line has
// no other to show that its empty cell is a margin.
func (m *leftMargin) check() error {
	margin := m.narrowest
	if m.lines == 1 {
		margin = 0
	}
	if m.deepest.Indent <= margin {
		return nil
	}
	quoted := strings.Repeat(",", m.deepest.Indent) + string(m.deepest.Text)
	return rows.InCase(m.deepestCase, m.deepest.Number, rows.Refusal(EmptyItem, quoted, 0))
}

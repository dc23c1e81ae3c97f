package cards

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// A History is the cards played in one game, and the position that they lead to.
type History struct {
	Played []games.Move
	State  State
}

const (
	maxHistory        = 2048     // bytes in a line: ample for the longest game
	maxEndlessHistory = 64 << 10 // the same on an endless deck: over 10,000 cards
	maxHeading        = 10       // lines above the first history

	// What is not cards is limited too, since it takes as long to read.
	maxWords     = 200_000
	bytesPerWord = 8
)

// ReadHistories reads a text with one history a line, each played from the start
// of the game of s. It skips blank lines, a list's numbering, a heading and a
// sample's output, and takes up to 100,000 histories of a million cards in all. A
// bad one is named by a [*games.CaseError].
func (s State) ReadHistories(r io.Reader) ([]History, error) {
	plain, err := rows.Text(r)
	if err != nil {
		return nil, err
	}
	var histories []History
	var cards, words int
	var margin leftMargin
	for line := range rows.Lines(plain) {
		if len(histories) == 0 && line.Number <= maxHeading && isHeading(line.Text) {
			margin.addLine(line)
			continue
		}
		h, err := s.readLine(string(line.Text))
		if err != nil {
			return nil, rows.InCase(len(histories)+1, line.Number, err)
		}
		histories = append(histories, h)
		margin.addHistory(line, len(histories))

		cards += len(h.Played)
		words += max(0, len(line.Text)-len(h.Played)*bytesPerWord) / bytesPerWord
		switch {
		case cards > rows.MaxCount:
			return nil, rows.PastLimit(TooMany, rows.MaxCount)
		case words > maxWords:
			return nil, rows.PastLimit(TooMuchText, maxWords)
		case len(histories) > rows.MaxCases:
			return nil, rows.PastLimit(TooManyCases, rows.MaxCases)
		}
	}
	if len(histories) == 0 {
		return nil, refusal(NoHistories, "", 0, 0)
	}
	if err := margin.check(); err != nil {
		return nil, err
	}
	return histories, nil
}

func (s State) readLine(line string) (History, error) {
	longest := maxHistory
	if s.endless {
		longest = maxEndlessHistory
	}
	if len(line) > longest {
		return History{}, refusal(LongHistory, line, 0, longest)
	}
	state, played, err := s.replay(line)
	if err != nil && strings.Contains(line, rows.Lost) {
		err = rows.Refusal(NotUTF8, line, 0)
	}
	return History{Played: played, State: state}, err
}

// isHeading recognises a line of words, none of which could be cards.
func isHeading(line []byte) bool {
	hasWords := len(line) > 2 && bytes.ContainsFunc(line, unicode.IsLetter)
	if !hasWords || len(line) > maxHistory || bytes.ContainsAny(line, "0123456789") {
		return false
	}
	couldBeCards := func(word string) bool { return rankOf(word) > 0 || strings.Trim(strings.ToUpper(word), "ATJQK") == "" }
	return !rows.StandsForNumber(line) && !slices.ContainsFunc(splitCards(withoutLabel(string(line))), couldBeCards)
}

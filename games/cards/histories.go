package cards

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
	"github.com/sente-bot/sente/games/internal/text"
)

// A History is the cards played in one game, and the position that they lead to.
type History struct {
	Played []games.Move
	State  State
}

const (
	maxHistory = 2048 // bytes in a line: ample for the longest game
	maxHeading = 10   // lines above the first history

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
	for number, line := range rows.Lines(rows.Unnumbered(plain)) {
		if len(histories) == 0 && number <= maxHeading && isHeading(line) {
			continue
		}
		h, err := s.readLine(string(line))
		if err != nil {
			return nil, rows.InCase(len(histories)+1, number, err)
		}
		if cards += len(h.Played); cards > rows.MaxCount {
			return nil, rows.PastLimit(TooMany, rows.MaxCount)
		}
		if words += max(0, len(line)-len(h.Played)*bytesPerWord) / bytesPerWord; words > maxWords {
			return nil, rows.PastLimit(TooMuchText, maxWords)
		}
		if histories = append(histories, h); len(histories) > rows.MaxCases {
			return nil, rows.PastLimit(TooManyCases, rows.MaxCases)
		}
	}
	if len(histories) == 0 {
		return nil, refusal(NoHistories, "", 0, 0)
	}
	return histories, nil
}

func (s State) readLine(line string) (History, error) {
	if len(line) > maxHistory {
		return History{}, refusal(LongHistory, line, 0, maxHistory)
	}
	state, played, err := s.replay(line)
	if err != nil && strings.Contains(line, text.Lost) {
		err = rows.Refusal(NotUTF8, line, 0)
	}
	return History{played, state}, err
}

// isHeading recognises a line of words, none of which could be cards.
func isHeading(line []byte) bool {
	if len(line) > maxHistory || bytes.ContainsAny(line, "0123456789") {
		return false
	}
	words := splitCards(withoutLabel(string(line)))
	return !slices.ContainsFunc(words, func(word string) bool {
		return rankOf(word) > 0 || strings.Trim(strings.ToUpper(word), "ATJQK") == ""
	}) && bytes.ContainsFunc(line, unicode.IsLetter) && len(line) > 2
}

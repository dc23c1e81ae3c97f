package cards

import (
	"cmp"
	"errors"
	"io"
	"slices"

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
)

// ReadHistories reads a text with one history a line, each played from the start of the game of s.
// It skips blank lines, headers, labels, numbering and a sample's output, and takes up to 100,000
// histories of a million cards in all. A bad one is named by a [*games.CaseError]. Where a number
// could be a card, or count or number the games, it fails with a [*games.Question].
func (s State) ReadHistories(r io.Reader) ([]History, error) { return s.ReadHistoriesAs(r, "") }

// ReadHistoriesAs is [State.ReadHistories] with the answer to its question.
func (s State) ReadHistoriesAs(r io.Reader, as games.As) ([]History, error) {
	text, err := rows.Decode(r)
	if err != nil {
		return nil, err
	}
	lines, err := text.Lines()
	if err != nil {
		return nil, err
	}
	histories, err := s.readLines(lines, as)
	return histories, text.AsTyped(err)
}

func (s State) readLines(lines []rows.Line, as games.As) ([]History, error) {
	if len(lines) > rows.MaxCases+maxTitles {
		return nil, rows.PastLimit(TooManyCases, rows.MaxCases)
	}
	samples, _ := rows.Samples(lines)
	if as.Column() > 0 || len(samples) == 0 {
		return nil, rows.Refusal(NoReading, string(as), 0)
	}
	var sheets []sheet
	for _, sample := range samples {
		sheet, err := findGames(sample)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}

	var question games.Question
	var answer []History
	var refusal error
	for _, name := range namesFor(sheets, as) {
		histories, err := s.playAll(sheets, name)
		refusal = cmp.Or(refusal, err)
		if err == nil {
			answer = histories
			question.Add(name, "", numbersOf(histories))
		}
	}
	switch len(question.Readings) {
	case 0:
		return nil, refusal
	case 1:
		return answer, nil
	default:
		return nil, &question
	}
}

// namesFor returns the readings that the sheets allow, the likeliest first.
func namesFor(sheets []sheet, as games.As) []games.As {
	keepingAces := layoutsFor(sheets, as)
	if !slices.ContainsFunc(sheets, func(s sheet) bool { return s.mayJudge }) {
		return keepingAces
	}
	var withoutWinners []games.As
	for _, layout := range keepingAces {
		withoutWinners = append(withoutWinners, layout.And(games.AsNoWinner))
	}
	switch {
	case as.Has(games.AsNoWinner):
		return withoutWinners
	case as != "":
		return keepingAces
	default:
		return append(keepingAces, withoutWinners...)
	}
}

// layoutsFor returns the ways to divide the sheets into games.
func layoutsFor(sheets []sheet, as games.As) []games.As {
	isCounted := slices.ContainsFunc(sheets, func(s sheet) bool { return s.mayCount || s.mayNumber })
	isColumn := len(sheets) == 1 && sheets[0].isColumn()
	switch {
	case as.Has(games.AsCounted):
		return []games.As{games.AsCounted}
	case as.Has(games.AsPlain) && isColumn:
		return []games.As{games.AsPlain}
	case as != "" && as != games.AsNoWinner:
		return []games.As{games.AsLines}
	case isColumn && isCounted:
		return []games.As{games.AsCounted, games.AsPlain, games.AsLines}
	case isColumn:
		return []games.As{games.AsPlain, games.AsLines}
	case isCounted:
		return []games.As{games.AsCounted, games.AsLines}
	default:
		return []games.As{games.AsLines}
	}
}

func (s State) playAll(sheets []sheet, as games.As) (histories []History, err error) {
	longest := maxHistory
	if s.endless {
		longest = maxEndlessHistory
	}
	cards := 0
	for _, sheet := range sheets {
		for _, line := range sheet.histories(as) {
			var h History
			if len(line.Text) > longest {
				err = refusal(LongHistory, line.Text, 0, longest)
			} else if h.State, h.Played, err = s.ReadHistory(line.Text); err == nil && len(h.Played) == 0 {
				err = rows.Refusal(EmptyItem, line.Text, 0)
			}
			if e, ok := errors.AsType[*games.InputError](err); ok {
				e.Line = line.Number
				return nil, &games.CaseError{Case: len(histories) + 1, Err: e}
			}
			histories = append(histories, h)
			if cards += len(h.Played); cards > rows.MaxCount {
				return nil, rows.PastLimit(TooMany, rows.MaxCount)
			}
		}
	}
	switch {
	case len(histories) == 0:
		return nil, refusal(NoHistories, "", 0, 0)
	case len(histories) > rows.MaxCases:
		return nil, rows.PastLimit(TooManyCases, rows.MaxCases)
	default:
		return histories, nil
	}
}

// numbersOf returns the first history's cards as a question shows them, and a place for each of the others.
func numbersOf(histories []History) [][]int64 {
	numbers := make([][]int64, len(histories))
	for _, card := range histories[0].Played {
		numbers[0] = append(numbers[0], int64(card))
	}
	return numbers
}

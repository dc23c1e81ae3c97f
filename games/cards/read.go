package cards

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// ReadHistory reads the cards played so far as people write them, such as
// "5 2 and A", "[5, 2, 1]", "6-2, 5-1" or "2516", and returns them with the
// position that they lead to. The last card may bust, which ends the game.
// It fails with a [*games.InputError] rather than guess: "112" has two readings if
// the deck has jacks, and to drop the empty cell of "3,,4" would change whose turn it is.
// The history runs from the start of the game, whatever has been played in s.
func (s State) ReadHistory(history string) (State, []games.Move, error) {
	s = s.Start()
	cards, err := readCards(s.pack, rows.Fold(history))
	if err != nil {
		return State{}, nil, err
	}
	for _, card := range cards {
		if s.Left(card) == 0 {
			others := slices.DeleteFunc(slices.Clone(cards), func(c games.Move) bool { return c == card })
			return State{}, nil, refusal(TooManyCopies, Name(card), len(cards)-len(others), int(s.pack[card]))
		}
		if s.room() < 0 {
			return State{}, nil, refusal(AfterBust, Name(card), s.total, s.limit)
		}
		s = s.after(card)
	}
	return s, cards, nil
}

func readCards(p Pack, history string) ([]games.Move, error) {
	history = withoutLabel(history)
	if hasEmptyCell(history) || startsWithEmptyCell(history) {
		return nil, rows.Refusal(EmptyItem, history, 0)
	}
	if severalLists.MatchString(history) {
		return nil, rows.Refusal(rows.SeveralLists, history, 0)
	}
	pieces := splitCards(history)
	if isJudged(pieces) {
		pieces = pieces[:1]
	}
	if len(pieces) == 1 {
		var err error
		pieces, err = splitRun(p, pieces[0])
		if err != nil {
			return nil, err
		}
	}
	pieces = withoutAnd(pieces)
	cards := make([]games.Move, len(pieces))
	for i, piece := range pieces {
		rank := rankOf(piece)
		if !p.has(rank) {
			return nil, p.lacks(piece)
		}
		cards[i] = games.Move(rank)
	}
	return cards, nil
}

// severalLists are several games, or a game and a footnote's mark, which must not be run together as one.
var severalLists = regexp.MustCompile(`\], *\[|^[^\[]*\d \[\d+\]$`)

// isJudged recognises a judge's output, such as "356656 B": cards run together, and their winner.
func isJudged(pieces []string) bool {
	if len(pieces) != 2 || strings.Trim(pieces[0], "0123456789") != "" {
		return false
	}
	return pieces[1] == "B" || pieces[1] == "A" && rankOf(pieces[0]) > MaxRanks
}

// lacks refuses a piece of a history that is none of the pack's cards.
func (p Pack) lacks(piece string) error {
	if cards := p.cards(); len(cards) > 0 && int(slices.Max(cards)) == len(cards) {
		return refusal(NoSuchCard, piece, 0, len(cards))
	}
	return refusal(NotInPack, piece, 0, 0)
}

// withoutLabel drops a leading "played =" or "moves:", unless it holds a card.
func withoutLabel(s string) string {
	end := strings.LastIndexAny(s, ":=")
	if end < 0 || slices.ContainsFunc(splitCards(s[:end]), func(piece string) bool {
		return rankOf(piece) > 0 || strings.ContainsAny(piece, "0123456789")
	}) {
		return s
	}
	return s[end+1:]
}

// withoutAnd drops each "and" that stands between two pieces.
func withoutAnd(pieces []string) []string {
	kept := pieces[:0]
	for i, piece := range pieces {
		isAnd := piece == "&" || strings.EqualFold(piece, "and")
		isBetween := i > 0 && i < len(pieces)-1
		if !isAnd || !isBetween {
			kept = append(kept, piece)
		}
	}
	return kept
}

// splitCards cuts s at separators. A hyphen is one between two cards or on its
// own, but stays on the front of a card, where it can only be a minus sign.
func splitCards(s string) []string {
	fields := strings.FieldsFunc(strings.TrimRight(s, ".!? \r\n"), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;|/+>→[](){}\"'`♠♣♥♦\uFE0F", r)
	})
	var pieces []string
	for _, field := range fields {
		if len(field) > 1 && field[0] == '-' {
			pieces = append(pieces, field)
			continue
		}
		pieces = append(pieces, strings.FieldsFunc(field, func(r rune) bool { return r == '-' })...)
	}
	return pieces
}

// splitRun splits a history written with no separators into its cards.
func splitRun(p Pack, run string) ([]string, error) {
	if strings.Trim(strings.ToUpper(run), "0123456789ATJQK") != "" {
		return []string{run}, nil
	}
	var pieces []string
	for rest := run; rest != ""; {
		size := 1
		if len(rest) > 1 && rest[0] == '1' {
			rank := rankOf(rest[:2])
			asTwo := p.has(1) && p.has(rank-10)
			if asTwo && p.has(rank) {
				return nil, refusal(RunTogether, run, 0, int(slices.Max(p.cards())))
			}
			if rank == 10 || p.has(rank) {
				size = 2
			}
		}
		pieces, rest = append(pieces, rest[:size]), rest[size:]
	}
	return pieces, nil
}

// rankOf returns the rank that a piece names, or 0 or less if none.
func rankOf(piece string) int {
	switch strings.ToLower(piece) {
	case "a", "ace":
		return 1
	case "t":
		return 10
	case "j", "jack":
		return 11
	case "q", "queen":
		return 12
	case "k", "king":
		return 13
	}
	rank, err := strconv.Atoi(piece)
	if err != nil {
		return 0
	}
	return rank
}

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
	rest := strings.TrimLeft(history, " \t[({")
	hasCards := len(splitCards(rest)) > 0
	return hasCards && strings.IndexAny(rest, ",;") == 0
}

package cards

import (
	"cmp"
	"context"

	"github.com/sente-bot/sente/games"
)

// A Table says who wins each position that can follow from the solved state.
// It implements [games.Solution].
type Table struct {
	root   State
	layout *layout
	lost   interface{ isSet(word, lane int) bool }
	// winningByRoom stands in for layout and lost if the deck is endless.
	winningByRoom []cardSet
}

// Solve returns the state's [Table].
func (s State) Solve(ctx context.Context) (games.Solution, error) {
	t, err := s.Table(ctx)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// SolveBytes returns the size of the state's [Table]. It shrinks as cards are
// played, since the rest is a smaller game of the same kind.
func (s State) SolveBytes() int64 {
	if s.endless {
		return s.endlessBytes()
	}
	l := newLayout(s)
	return l.size() * int64(l.wordBits/8)
}

// Table solves the game from s by retrograde analysis, one bit per position.
// A table of over a million words is filled on up to GOMAXPROCS cores. An endless
// deck takes time and memory in proportion to its limit.
func (s State) Table(ctx context.Context) (*Table, error) {
	if s.endless {
		return s.endlessTable(ctx)
	}
	l := newLayout(s)
	return s.table(ctx, l, l.workers())
}

func (s State) table(ctx context.Context, l *layout, workers int) (*Table, error) {
	t := &Table{root: s, layout: l}
	var err error
	switch l.wordBits {
	case 16:
		t.lost, err = fill[uint16](ctx, l, workers)
	case 32:
		t.lost, err = fill[uint32](ctx, l, workers)
	default:
		t.lost, err = fill[uint64](ctx, l, workers)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Value returns whether playing card in state wins.
func (t *Table) Value(state games.State, card games.Move) (games.Value, error) {
	s, ok := state.(State)
	if !ok || !t.covers(s) {
		return games.Value{}, games.ErrUnsolved
	}
	if !s.legal(card) {
		return games.Value{}, games.ErrIllegalMove
	}
	return games.Value{Win: t.wins(s, card)}, nil
}

func (t *Table) covers(s State) bool {
	for r, n := range t.root.played {
		if s.played[r] < n {
			return false
		}
	}
	return s.Start() == t.root.Start() && s.total >= t.root.total
}

// wins reports whether card is legal in s, which t covers, and wins.
func (t *Table) wins(s State, card games.Move) bool {
	if !s.legal(card) {
		return false
	}
	if s.endless {
		return t.winningByRoom[s.room()].has(card)
	}
	since := s.played
	since[card]++
	for r, n := range t.root.played {
		since[r] -= n
	}
	return t.lost.isSet(t.layout.locate(&since))
}

// highestWinning returns the highest card that wins in s, or 0 if none does.
func (t *Table) highestWinning(s State) games.Move {
	for card := games.Move(s.ranks); card > 0; card-- {
		if t.wins(s, card) {
			return card
		}
	}
	return 0
}

// winning returns the cards that win in s, ascending.
func (t *Table) winning(s State) []games.Move {
	var cards []games.Move
	for _, card := range s.Moves() {
		if t.wins(s, card) {
			cards = append(cards, card)
		}
	}
	return cards
}

// An Answer is how a position ends when both sides play perfectly.
type Answer struct {
	Winner games.Seat
	// Winning holds the cards that win for the player to move, ascending.
	Winning []games.Move
	// Line is one perfect game from the position. The winner plays the highest
	// winning card, and the loser holds out with the lowest card.
	Line []games.Move
}

// Analyze solves a position, which may be a finished game.
func Analyze(ctx context.Context, s State) (Answer, error) {
	t, err := s.Table(ctx)
	if err != nil {
		return Answer{}, err
	}
	return t.Analyze(s)
}

// Analyze answers for s without solving again. It fails with
// [games.ErrUnsolved] unless s can follow from the solved state.
func (t *Table) Analyze(s State) (Answer, error) {
	a, err := t.Verdict(s)
	if err != nil {
		return Answer{}, err
	}
	for s.lowestLegal() != 0 {
		card := cmp.Or(t.highestWinning(s), s.lowestLegal())
		a.Line = append(a.Line, card)
		s = s.after(card)
	}
	return a, nil
}

// Verdict is [Table.Analyze] without the Line, and so takes no longer for a game that
// has a million moves to go.
func (t *Table) Verdict(s State) (Answer, error) {
	if o, over := s.Outcome(); over {
		return Answer{Winner: o.Winner}, nil
	}
	if !t.covers(s) {
		return Answer{}, games.ErrUnsolved
	}
	a := Answer{Winner: s.toMove, Winning: t.winning(s)}
	if len(a.Winning) == 0 {
		a.Winner = s.toMove.Other()
	}
	return a, nil
}

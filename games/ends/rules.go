// Package ends implements the game in which two players alternately take a
// number from either end of a row. The higher total wins, and a tie goes to
// the first player.
//
// Use [Analyze] to learn who wins a row of any length, and [New] to play one.
// States never change once built, so goroutines may share them.
package ends

import (
	"fmt"
	"math"
	"slices"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// The moves. The last number can only be taken as Left.
const (
	Left games.Move = iota
	Right
)

// Name returns the letter that stands for a move in a line of play: "L" for
// [Left] and "R" for [Right]. Anything else is no move, and is "?".
func Name(m games.Move) string {
	switch m {
	case Left:
		return "L"
	case Right:
		return "R"
	default:
		return "?"
	}
}

// A State is a position in a game of ends. It implements [games.State].
type State struct {
	row    []int64 // the whole row, shared by all states of one game
	lo, hi int     // row[lo:hi] is still to be taken
	totals [2]int64
}

// New returns the start of a game on a copy of row. It fails with a
// [*games.InputError] if the row is empty or its sums could overflow.
func New(row []int64) (State, error) {
	if _, err := checkedSum(row); err != nil {
		return State{}, err
	}
	return State{row: slices.Clone(row), hi: len(row)}, nil
}

// checkedSum returns the sum of a playable row. Every total, margin and fused
// number is a signed sum of part of the row, so none can overflow if the
// magnitudes add up within an int64.
func checkedSum(row []int64) (int64, error) {
	if len(row) == 0 {
		return 0, rows.Refusal(NoNumbers, "", 0)
	}
	var sum int64
	var size, seen uint64
	for _, x := range row {
		sum += x
		size += uint64(max(x, -x))
		seen |= size // a term is at most 2^63, so size cannot skip the top bit
	}
	if seen > math.MaxInt64 {
		return 0, rows.Refusal(Overflow, "", 0)
	}
	return sum, nil
}

// Row returns the numbers still to be taken.
func (s State) Row() []int64 { return slices.Clone(s.row[s.lo:s.hi]) }

// Totals returns the points that each seat has taken.
func (s State) Totals() [2]int64 { return s.totals }

// ToMove returns the seat whose turn it is.
func (s State) ToMove() games.Seat { return games.Seat((len(s.row) - s.left()) % 2) }

// Moves returns the legal moves.
func (s State) Moves() []games.Move { return []games.Move{Left, Right}[:min(2, s.left())] }

// Play returns the state after m.
func (s State) Play(m games.Move) (games.State, error) {
	if !s.legal(m) {
		return nil, games.ErrIllegalMove
	}
	return s.after(m), nil
}

// Outcome returns the result, and whether the row is used up.
func (s State) Outcome() (games.Outcome, bool) {
	if s.left() > 0 {
		return games.Outcome{}, false
	}
	return outcome(s.totals), true
}

func (s State) left() int { return s.hi - s.lo }

func (s State) legal(m games.Move) bool { return int(m) < min(2, s.left()) }

func (s State) after(m games.Move) State {
	seat := s.ToMove()
	if m == Left {
		s.totals[seat] += s.row[s.lo]
		s.lo++
	} else {
		s.hi--
		s.totals[seat] += s.row[s.hi]
	}
	return s
}

func outcome(totals [2]int64) games.Outcome {
	o := games.Outcome{Scored: true, Totals: totals}
	if totals[games.Second] > totals[games.First] {
		o.Winner = games.Second
	}
	return o
}

// split returns the two totals that have this sum and this difference. The two
// have the same parity, and halving each first avoids an overflow.
func split(sum, margin int64) [2]int64 {
	first := sum>>1 + margin>>1 + sum&1
	return [2]int64{first, sum - first}
}

// String returns the numbers left, the totals by seat, and the turn or the winner:
// "[5 233 7] 1:0, second to move".
func (s State) String() string {
	if o, over := s.Outcome(); over {
		return "[] " + o.String()
	}
	return fmt.Sprintf("%d %d:%d, %v to move", s.row[s.lo:s.hi], s.totals[games.First], s.totals[games.Second], s.ToMove())
}

// String returns the outcome and the line: "first wins, 7 to 2; line RL".
// Without it, an Answer would print as just the Outcome that it embeds.
func (a Answer) String() string {
	line := make([]byte, 0, len(a.Line))
	for _, m := range a.Line {
		line = append(line, Name(m)...)
	}
	return fmt.Sprintf("%v; line %s", a.Outcome, line)
}

// String says what was solved, and leaves out the cells.
func (t *Table) String() string {
	return fmt.Sprintf("table of %d", t.row[t.offset:][:max(0, len(t.lead)-1)])
}

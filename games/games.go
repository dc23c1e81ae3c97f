// Package games describes two-player games of perfect information, and holds
// what can be written once for all of them: choosing a move at a level, and
// reviewing a game.
//
// Nothing here or in the packages below keeps global state, reads a clock or
// prints, and all randomness comes from a source that the caller passes in.
package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// A Seat is one side of a game.
type Seat uint8

// The two seats. They index arrays of per-seat facts.
const (
	First Seat = iota
	Second
)

// Other returns the opposing seat.
func (s Seat) Other() Seat { return s ^ 1 }

// String returns "first" or "second".
func (s Seat) String() string {
	if s == First {
		return "first"
	}
	return "second"
}

// A Move is one choice by one seat. Each game gives the numbers their meaning.
type Move uint8

// A State is a position. States never change once built, so goroutines may
// share them, and every method but Solve is cheap.
type State interface {
	// ToMove returns the seat whose turn it is. Turns alternate.
	ToMove() Seat
	// Moves returns the legal moves in ascending order: none once the game is over.
	Moves() []Move
	// Play returns the state after m, or ErrIllegalMove.
	Play(m Move) (State, error)
	// Outcome returns the result, and whether the game is over.
	Outcome() (Outcome, bool)
	// Solve works out the value of every move in this state and all later ones.
	Solve(ctx context.Context) (Solution, error)
	// SolveBytes returns about how much memory Solve needs.
	SolveBytes() int64
}

// An Outcome is the result of a finished game. There are no draws.
type Outcome struct {
	Winner Seat
	Scored bool     // whether the game counts points
	Totals [2]int64 // points by seat, if Scored
}

// A Solution knows perfect play from the state that was solved onwards.
// Goroutines may share one.
type Solution interface {
	// Value returns what playing m in s leads to, from the mover's side.
	// It fails with ErrIllegalMove, or with ErrUnsolved if s cannot follow
	// from the solved state.
	Value(s State, m Move) (Value, error)
}

// A Value is how the game ends for one seat if both now play perfectly.
type Value struct {
	Win bool
	// Margin is the seat's final total minus the opponent's, counting points
	// already taken. It is 0 in a game without points.
	Margin int64
}

// Opposite returns the same ending as the other seat sees it.
func (v Value) Opposite() Value { return Value{Win: !v.Win, Margin: -v.Margin} }

// Compare returns -1, 0 or +1 as v is worse than, as good as or better than w.
func (v Value) Compare(w Value) int {
	switch {
	case v.Win == w.Win:
		return cmp.Compare(v.Margin, w.Margin)
	case v.Win:
		return 1
	default:
		return -1
	}
}

// Errors that every game shares.
var (
	ErrIllegalMove = errors.New("illegal move")
	ErrGameOver    = errors.New("the game is over")
	ErrUnsolved    = errors.New("the state does not follow from the solved one")
)

// Replay returns the state that moves lead to from start.
func Replay(start State, moves []Move) (State, error) {
	s := start
	for _, m := range moves {
		var err error
		if s, err = s.Play(m); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Best returns all the best moves in s, ascending, and their common value.
// It fails with ErrGameOver if there is no move.
func Best(s State, sol Solution) ([]Move, Value, error) {
	var (
		best  []Move
		value Value
	)
	for _, m := range s.Moves() {
		v, err := sol.Value(s, m)
		if err != nil {
			return nil, Value{}, err
		}
		if order := v.Compare(value); best == nil || order > 0 {
			best, value = append(best[:0], m), v
		} else if order == 0 {
			best = append(best, m)
		}
	}
	if best == nil {
		return nil, Value{}, ErrGameOver
	}
	return best, value, nil
}

// The String methods here and in each game are for people to read, and their
// wording may change. A Move has none, since each game gives it its meaning.

// String returns "best move", "gave points" or "threw the win".
func (m Mark) String() string {
	switch m {
	case BestMove:
		return "best move"
	case GavePoints:
		return "gave points"
	case ThrewWin:
		return "threw the win"
	default:
		return fmt.Sprintf("Mark(%d)", uint8(m))
	}
}

// String returns "win" or "loss", with any margin: "win by 222".
func (v Value) String() string {
	result, by := "loss", -v.Margin
	if v.Win {
		result, by = "win", v.Margin
	}
	if by == 0 {
		return result
	}
	return fmt.Sprintf("%s by %d", result, by)
}

// String returns the winner, and any totals with the winner's first:
// "first wins, 234 to 12".
func (o Outcome) String() string {
	if !o.Scored {
		return fmt.Sprintf("%v wins", o.Winner)
	}
	return fmt.Sprintf("%v wins, %d to %d", o.Winner, o.Totals[o.Winner], o.Totals[o.Winner.Other()])
}

// String returns the state, the move and its grade, and after a mistake what was better.
func (p Ply) String() string {
	text := fmt.Sprintf("%v: move %d, %v (%v)", p.State, p.Move, p.Mark, p.After)
	if p.Mark == BestMove {
		return text
	}
	return fmt.Sprintf("%s; best %d (%v)", text, p.Best, p.Before)
}

package view

import "github.com/sente-bot/sente/games"

// leader returns who wins, given a value from one seat's side.
func leader(seat games.Seat, v games.Value) games.Seat {
	if v.Win {
		return seat
	}
	return seat.Other()
}

// absMargin returns by how many points the winner wins, whichever side a value is from.
func absMargin(v games.Value) int64 { return max(v.Margin, -v.Margin) }

// winningMoves returns the moves that win a position.
func winningMoves(s games.State, sol games.Solution) (moves []games.Move, err error) {
	for _, m := range s.Moves() {
		value, err := sol.Value(s, m)
		if err != nil {
			return nil, err
		}
		if value.Win {
			moves = append(moves, m)
		}
	}
	return moves, nil
}

package games

import "fmt"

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

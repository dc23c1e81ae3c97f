package ends

import (
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

const (
	// fewNumbers is how many a person can play out in their head.
	fewNumbers = 3
	// lineDigits is how much of a line of play a reason spells out.
	lineDigits = 18
)

// Nudge goes by the count alone. A choice that rested on the numbers would betray
// the move: a larger end that hides nothing larger still, for one, is always best.
func (Kind) Nudge(p *locale.Printer, state games.State, _ games.Solution) (string, error) {
	switch count := len(state.(ends.State).Row()); {
	case count == 1:
		return p.T("hint.forced"), nil
	case count%2 == 0:
		return p.T("ends.nudge.sets"), nil
	default:
		return p.T("ends.nudge.their_sets"), nil
	}
}

// Reason gives a plan that a person can follow, where one decides the game, and
// otherwise the line of best play.
func (k Kind) Reason(p *locale.Printer, state games.State, m games.Move, sol games.Solution) (string, error) {
	s := state.(ends.State)
	value, err := sol.Value(s, m)
	if err != nil {
		return "", err
	}
	next, move := after(s, m), locale.Args{"Move": k.MoveName(p, s, m)}
	if o, over := next.Outcome(); over {
		if value.Win {
			return p.T("ends.reason.last_wins", move, scoreArgs(p, o.Totals)), nil
		}
		return p.T("ends.reason.last_loses", move, scoreArgs(p, o.Totals)), nil
	}
	if totals, wins := takeSet(s, m); wins && len(s.Row()) > fewNumbers {
		return p.T("ends.reason.set", move, setArgs(s, m), scoreArgs(p, totals)), nil
	}
	for _, reply := range next.Moves() {
		if totals, wins := takeSet(next, reply); wins && len(next.Row()) > fewNumbers {
			return p.T("ends.reason.their_set", move, setArgs(next, reply), scoreArgs(p, totals)), nil
		}
	}
	replies, _, err := games.Best(next, sol)
	if err != nil {
		return "", err
	}
	line, err := bestLine(p, next, sol)
	id, args, row := "ends.reason.loses", locale.Args{}, rowFrom(s, m)
	switch last := len(row) - 1; {
	case value.Win && len(row) > fewNumbers && row[last-1] > max(row[0], row[1], row[last]):
		id, args = "ends.reason.covers", number(row[last-1])
	case value.Win:
		id = "ends.reason.wins"
	case last > 1 && row[1] > row[0] && rowFrom(next, replies[0])[0] == row[1]:
		id, args = "ends.reason.uncovers", number(row[1])
	}
	return p.T(id, move, args, line), err
}

// Terms is empty, as the reasons use only everyday words.
func (Kind) Terms(*locale.Printer, games.State) string { return "" }

// bestLine gives the numbers that perfect play takes from s, and the final score.
func bestLine(p *locale.Printer, s ends.State, sol games.Solution) (locale.Args, error) {
	var marks, taken []string
	for len(s.Moves()) > 0 {
		best, _, err := games.Best(s, sol)
		if err != nil {
			return nil, err
		}
		marks, taken = append(marks, mark(p, s.ToMove())), append(taken, locale.Int(rowFrom(s, best[0])[0]))
		s = after(s, best[0])
	}
	shown := countFitting(taken)
	for i := range shown {
		taken[i] = marks[i] + taken[i]
	}
	args := scoreArgs(p, s.Totals())
	args["Line"] = abridge(taken, shown, " ")
	return args, nil
}

// countFitting returns how many of the numbers fit in lineDigits, and at least one.
func countFitting(numbers []string) int {
	width := 0
	for i, n := range numbers {
		if width += len(n); width > lineDigits && i > 0 {
			return i
		}
	}
	return len(numbers)
}

func abridge(items []string, shown int, separator string) string {
	if shown < len(items) {
		return strings.Join(items[:shown], separator) + separator + "…"
	}
	return strings.Join(items, separator)
}

func mark(p *locale.Printer, seat games.Seat) string {
	return p.T([...]string{games.First: "mark.first", games.Second: "mark.second"}[seat])
}

// scoreArgs writes totals as a board does.
func scoreArgs(p *locale.Printer, totals [2]int64) locale.Args {
	return locale.Args{"Score": mark(p, games.First) + " " + locale.Int(totals[games.First]) + " : " +
		locale.Int(totals[games.Second]) + " " + mark(p, games.Second)}
}

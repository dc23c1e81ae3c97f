package ends

import (
	"strings"

	"github.com/sente-bot/sente/bot/internal/kind"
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

// Nudge goes only by how many numbers are left. A nudge chosen by their values would
// give the move away: for example, a larger end that uncovers nothing larger is always best.
func (Kind) Nudge(p *locale.Printer, state games.State, _ games.Solution) (string, error) {
	count := len(state.(ends.State).Row())
	switch {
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
	next := after(s, m)
	move := locale.Args{"Move": k.MoveName(p, s, m)}

	if outcome, over := next.Outcome(); over {
		if value.Win {
			return p.T("ends.reason.last_wins", move, scoreArgs(p, outcome.Totals)), nil
		}
		return p.T("ends.reason.last_loses", move, scoreArgs(p, outcome.Totals)), nil
	}

	// Taking a set is a plan for either player, but needless where few numbers are left.
	if totals, wins := takeSet(s, m); wins && len(s.Row()) > fewNumbers {
		return p.T("ends.reason.set", move, setArgs(s, m), scoreArgs(p, totals)), nil
	}
	for _, reply := range next.Moves() {
		if totals, wins := takeSet(next, reply); wins && len(next.Row()) > fewNumbers {
			return p.T("ends.reason.their_set", move, setArgs(next, reply), scoreArgs(p, totals)), nil
		}
	}

	line, err := bestLine(p, next, sol)
	if err != nil {
		return "", err
	}
	row := rowFrom(s, m) // the move takes row[0], and uncovers row[1]
	last := len(row) - 1

	if value.Win {
		// The other end would have uncovered row[last-1].
		keepsPrizeCovered := len(row) > fewNumbers && row[last-1] > max(row[0], row[1], row[last])
		if keepsPrizeCovered {
			return p.T("ends.reason.covers", move, number(row[last-1]), line), nil
		}
		return p.T("ends.reason.wins", move, line), nil
	}

	replies, _, err := games.Best(next, sol)
	if err != nil {
		return "", err
	}
	replyTakes := rowFrom(next, replies[0])[0]
	uncoversLarger := len(row) > 2 && row[1] > row[0]
	if uncoversLarger && replyTakes == row[1] {
		return p.T("ends.reason.uncovers", move, number(row[1]), line), nil
	}
	return p.T("ends.reason.loses", move, line), nil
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
		move := best[0]
		marks = append(marks, kind.SeatMark(p, s.ToMove()))
		taken = append(taken, locale.Int(rowFrom(s, move)[0]))
		s = after(s, move)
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
		width += len(n)
		if width > lineDigits && i > 0 {
			return i
		}
	}
	return len(numbers)
}

// abridge joins the first items, with "…" in place of any others.
func abridge(items []string, shown int, separator string) string {
	if shown < len(items) {
		return strings.Join(items[:shown], separator) + separator + "…"
	}
	return strings.Join(items, separator)
}

// scoreArgs fills the placeholder for a score, which it writes as a board does: ● 7 : 5 ◆.
func scoreArgs(p *locale.Printer, totals [2]int64) locale.Args {
	first := kind.SeatMark(p, games.First) + " " + locale.Int(totals[games.First])
	second := locale.Int(totals[games.Second]) + " " + kind.SeatMark(p, games.Second)
	return locale.Args{"Score": first + " : " + second}
}

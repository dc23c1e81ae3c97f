package ends

import (
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// fewNumbers is how many a person can play out in their head.
const fewNumbers = 3

// Nudge goes only by how many numbers are left. A nudge chosen by their values would
// give the move away.
func (Kind) Nudge(p *locale.Printer, state games.State) string {
	count := len(state.(ends.State).Row())
	if count%2 == 0 {
		return p.T("ends.nudge.sets")
	}
	return p.T("ends.nudge.fold")
}

// Terms says how to fold, while the row is long enough to have a peak.
func (Kind) Terms(p *locale.Printer, state games.State) string {
	return discord.When(len(state.(ends.State).Row()) > 2, p.T("ends.fold.how"))
}

// Reason gives the simplest that holds: a number that changes hands, a larger end that is
// no trap, a set of every second number that is enough to win, or else the folded row.
func (k Kind) Reason(p *locale.Printer, state games.State, m games.Move, sol games.Solution) (kind.Reason, error) {
	s := state.(ends.State)
	value, err := sol.Value(s, m)
	if err != nil {
		return kind.Reason{}, err
	}
	c := choice{p: p, s: s, move: m, wins: value.Win, name: locale.Args{"Move": k.MoveName(p, s, m)}}
	if outcome, over := after(s, m).Outcome(); over {
		return c.say("ends.reason.last_wins", "ends.reason.last_loses", scoreArgs(p, outcome.Totals)), nil
	}

	other, err := sol.Value(s, otherEnd(m))
	if err != nil {
		return kind.Reason{}, err
	}
	if other.Win != value.Win {
		return c.decisiveReason(sol)
	}
	if reason, found := c.setReason(); found {
		return reason, nil
	}
	return c.foldedReason("ends.reason.either_wins", "ends.reason.either_loses", scoreArgs(p, bestTotals(s))), nil
}

// A choice is a move whose reason is being worded.
type choice struct {
	p    *locale.Printer
	s    ends.State
	move games.Move
	wins bool
	name locale.Args
}

// say words one message if the move wins, and another if it loses.
func (c choice) say(winsID, losesID string, args ...locale.Args) kind.Reason {
	id := losesID
	if c.wins {
		id = winsID
	}
	return kind.Reason{Text: c.p.T(id, append(args, c.name)...)}
}

// decisiveReason is for a position in which one end wins and the other loses.
func (c choice) decisiveReason(sol games.Solution) (kind.Reason, error) {
	row := c.s.Row()
	if len(row) == 2 {
		return c.say("ends.reason.two_wins", "ends.reason.two_loses"), nil
	}

	bad := c.move
	if c.wins {
		bad = otherEnd(c.move)
	}
	prize, found, err := findPrize(c.s, bad, sol)
	if err != nil {
		return kind.Reason{}, err
	}
	if found {
		return c.say("ends.reason.covers", "ends.reason.uncovers", number(prize)), nil
	}

	if isSafeLargerEnd(c.s, otherEnd(bad)) {
		return c.say("ends.reason.larger", "ends.reason.smaller"), nil
	}
	if reason, found := c.setReason(); found {
		return reason, nil
	}
	f := fold(row)
	worth := locale.Args{"N": locale.Int(f.end(c.move)), "Other": locale.Int(f.end(otherEnd(c.move)))}
	return c.foldedReason("ends.reason.fold_wins", "ends.reason.fold_loses", worth), nil
}

// isSafeLargerEnd reports whether an end is the larger, and uncovers nothing larger. Such
// an end is always best: a fold only lowers numbers, so none can take it in or pass it.
func isSafeLargerEnd(s ends.State, end games.Move) bool {
	row := rowFrom(s, end)
	return row[0] > row[len(row)-1] && row[0] >= row[1]
}

// setReason names a set that wins for the mover, or for the opponent after the move.
// Where few numbers are left, that plan is harder than the game.
func (c choice) setReason() (reason kind.Reason, found bool) {
	from, starts := c.s, []games.Move{c.move}
	if !c.wins {
		from = after(c.s, c.move)
		starts = from.Moves()
	}
	for _, start := range starts {
		totals, wins := takeSet(from, start)
		if wins && len(from.Row()) > fewNumbers {
			return c.say("ends.reason.set", "ends.reason.their_set", setArgs(from, start), scoreArgs(c.p, totals)), true
		}
	}
	return kind.Reason{}, false
}

// foldedReason is [choice.say], with the folded row as its basis.
func (c choice) foldedReason(winsID, losesID string, args locale.Args) kind.Reason {
	reason := c.say(winsID, losesID, args)
	reason.Basis = discord.Lines(fold(c.s.Row()).result(c.p), discord.Small(c.p.T("ends.fold.how")))
	return reason
}

// bestTotals returns the final totals by seat, after best play from s.
func bestTotals(s ends.State) [2]int64 {
	rest := solved(s.Row()).Totals // the mover's share comes first
	totals := s.Totals()
	totals[s.ToMove()] += rest[0]
	totals[s.ToMove().Other()] += rest[1]
	return totals
}

// scoreArgs fills the placeholder for a score, which it writes as a board does: ● 7 : 5 ◆.
func scoreArgs(p *locale.Printer, totals [2]int64) locale.Args {
	first := kind.SeatMark(p, games.First) + " " + locale.Int(totals[games.First])
	second := locale.Int(totals[games.Second]) + " " + kind.SeatMark(p, games.Second)
	return locale.Args{"Score": first + " : " + second}
}

// Why says what makes one end better than the other.
func (k Kind) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(ends.State)
	row := s.Row()
	best, _, err := games.Best(s, sol)
	switch {
	case err != nil:
		return "", err
	case len(row) == 1:
		return p.T("ends.why.last", number(row[0])), nil
	case len(best) == 2:
		return p.T("ends.why.same"), nil
	case len(row) == 2:
		return p.T("ends.why.last_two"), nil
	}

	good, bad := best[0], otherEnd(best[0])
	prize, found, err := findPrize(s, bad, sol)
	if err != nil {
		return "", err
	}
	if found {
		return p.T("ends.why.uncovers", number(prize),
			locale.Args{"Good": k.MoveName(p, s, good), "Bad": k.MoveName(p, s, bad)}), nil
	}
	if isSafeLargerEnd(s, good) {
		return p.T("ends.why.larger", locale.Args{"Good": k.MoveName(p, s, good)}), nil
	}
	return fold(row).advice(p), nil
}

// A folding is a row beside what [ends.Fold] makes of it.
type folding struct{ row, folded []int64 }

func fold(row []int64) folding { return folding{row: row, folded: ends.Fold(row)} }

func (f folding) hasPeak() bool { return len(f.folded) < len(f.row) }

// end returns the folded row's end on one side.
func (f folding) end(side games.Move) int64 {
	if side == ends.Left {
		return f.folded[0]
	}
	return f.folded[len(f.folded)-1]
}

// args fills the placeholder for the folded row. Of a long one only the ends matter.
func (f folding) args() locale.Args {
	return locale.Args{"Folded": "`" + strings.Join(abridged(f.folded, maxExplainRow), ", ") + "`"}
}

// result says what the row folds to.
func (f folding) result(p *locale.Printer) string {
	if !f.hasPeak() {
		return p.T("ends.fold.no_peak")
	}
	return p.T("ends.fold.result", f.args())
}

// bestSide says which move the folded row calls for.
func (f folding) bestSide(p *locale.Printer) string {
	left, right := f.end(ends.Left), f.end(ends.Right)
	switch {
	case left > right:
		return p.T("ends.fold.left")
	case right > left:
		return p.T("ends.fold.right")
	default:
		return p.T("ends.fold.either")
	}
}

// advice folds the row, and draws the conclusion.
func (f folding) advice(p *locale.Printer) string { return p.Sentences(f.result(p), f.bestSide(p)) }

package ends

import (
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// take returns the state after a move, and the number taken.
func take(s ends.State, m games.Move) (ends.State, int64) {
	next := Must(s.Play(m)).(ends.State)
	return next, next.Totals()[s.ToMove()] - s.Totals()[s.ToMove()]
}

func play(s ends.State, m games.Move) ends.State {
	next, _ := take(s, m)
	return next
}

// margin is the first seat's final lead with perfect play.
func margin(s ends.State) int64 {
	return s.Totals()[0] - s.Totals()[1] + lead(s.Row())*(1-2*int64(s.ToMove()))
}

func wins(s ends.State, m games.Move) bool {
	return (margin(play(s, m)) >= 0) == (s.ToMove() == games.First)
}

// shadow plays m, and from then on takes from the same end as the opponent. It
// returns the numbers taken, sorted, and the result, if every defence gives the same.
func shadow(s ends.State, m games.Move) (taken []int64, o games.Outcome, forced bool) {
	next, n := take(s, m)
	if len(next.Row()) <= 1 {
		if len(next.Row()) == 1 {
			o, forced = play(next, ends.Left).Outcome()
		}
		return []int64{n}, o, forced
	}
	left, o, leftForced := shadow(play(next, ends.Left), ends.Left)
	right, other, rightForced := shadow(play(next, ends.Right), min(ends.Right, games.Move(len(next.Row())-2)))
	return slices.Sorted(slices.Values(append(left, n))), o, leftForced && rightForced && o == other && slices.Equal(left, right)
}

func forcesBoth(s ends.State) bool {
	_, _, left := shadow(s, ends.Left)
	_, _, right := shadow(s, ends.Right)
	return left && right
}

// forces is told a set and the final totals.
func forces(s ends.State, m games.Move, said []int64) bool {
	taken, o, forced := shadow(s, m)
	set, totals := said[:len(said)-2], said[len(said)-2:]
	return forced && o.Winner == s.ToMove() && slices.Equal(taken, slices.Sorted(slices.Values(set))) && slices.Equal(o.Totals[:], totals)
}

// perfect is told a seat and a number for each ply, and then the final totals.
func perfect(s ends.State, said []int64) bool {
	if len(said) == 2 {
		all := s.Totals()[0] + s.Totals()[1]
		for _, n := range s.Row() {
			all += n
		}
		return said[0]-said[1] == margin(s) && said[0]+said[1] == all
	}
	return slices.ContainsFunc(s.Moves(), func(m games.Move) bool {
		next, n := take(s, m)
		return said[0] == int64(s.ToMove()) && said[1] == n && margin(next) == margin(s) && perfect(next, said[2:])
	})
}

// inside returns the number next to an end.
func inside(s ends.State, end games.Move) int64 {
	_, n := take(play(s, end), end)
	return n
}

func TestEveryNudgeInEndsIsTrueAndKeepsTheSecret(t *testing.T) {
	answer := func(s ends.State) string {
		larger := s.Obvious()
		switch {
		case len(larger) > 1 || wins(s, ends.Left) == wins(s, ends.Right):
			return ""
		case wins(s, larger[0]):
			return "the larger end"
		default:
			return "the smaller end"
		}
	}
	kindtest.CheckNudges(t, Kind{}, randomRow, answer, kindtest.Nudges[ends.State]{
		"An even count is left, so you can force every second number, starting from either end. Add up both sets: is one enough, with your points so far? If not, see what each end uncovers.": forcesBoth,
		"Either end leaves an even count, from which your opponent can force every second number. For each end, see what it uncovers, and add up the two sets that it leaves.": func(s ends.State) bool {
			return forcesBoth(play(s, ends.Left)) && forcesBoth(play(s, ends.Right))
		},
	})
}

func TestARowAndItsMirrorImageGetTheSameNudge(t *testing.T) {
	p, k := Must(locale.Load()).English, Kind{}
	for s := range kindtest.Positions(t, k, randomRow) {
		row := s.(ends.State).Row()
		straight := Must(ends.New(row))
		slices.Reverse(row)
		mirrored := Must(ends.New(row))
		if Must(k.Nudge(p, straight, Must(straight.Solve(t.Context())))) != Must(k.Nudge(p, mirrored, Must(mirrored.Solve(t.Context())))) {
			t.Fatalf("the nudge tells the ends of %v apart", row)
		}
	}
}

func TestEveryReasonInEndsIsTrue(t *testing.T) {
	kindtest.CheckReasons(t, Kind{}, randomRow, kindtest.Reasons[ends.State]{
		"M is the last number, and wins: ● # : # ◆.": func(s ends.State, m games.Move, said []int64) bool {
			return len(s.Row()) == 1 && wins(s, m) && perfect(play(s, m), said)
		},
		"M is the last number, and loses: ● # : # ◆.": func(s ends.State, m games.Move, said []int64) bool {
			return len(s.Row()) == 1 && !wins(s, m) && perfect(play(s, m), said)
		},
		"M wins: it starts on every second number (##). Always taking from the end that the opponent just took gets them all, for ● # : # ◆.": forces,
		"M loses: it leaves an even count, so the opponent can force every second number (##), and that is enough: ● # : # ◆.": func(s ends.State, m games.Move, said []int64) bool {
			return forces(play(s, m), ends.Left, said) || forces(play(s, m), ends.Right, said)
		},
		"M wins: it keeps # covered. Best play goes on ## and ends ● # : # ◆.": func(s ends.State, m games.Move, said []int64) bool {
			return wins(s, m) && len(s.Row()) > 3 && inside(s, 1-m) == said[0] && perfect(play(s, m), said[1:])
		},
		"M wins. Best play goes on ## and ends ● # : # ◆.": func(s ends.State, m games.Move, said []int64) bool {
			return wins(s, m) && perfect(play(s, m), said)
		},
		"M loses: it uncovers # for the opponent. Best play goes on ## and ends ● # : # ◆.": func(s ends.State, m games.Move, said []int64) bool {
			return !wins(s, m) && inside(s, m) == said[0] && said[2] == said[0] && perfect(play(s, m), said[1:])
		},
		"M loses. Best play goes on ## and ends ● # : # ◆.": func(s ends.State, m games.Move, said []int64) bool {
			return !wins(s, m) && perfect(play(s, m), said)
		},
	})
}

package ends

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// A subject is the position that a text is about.
type subject struct {
	s         ends.State
	uncovered games.Move // the end that a hint has just warned of
}

type claim = func(about *subject, said []int64) bool

// aboutMove checks the name and the verdict of the move that begins a sentence, and
// leaves the rest of what was said to another check.
func aboutMove(shouldWin bool, rest func(s ends.State, m games.Move, said []int64) bool) claim {
	return func(about *subject, said []int64) bool {
		s, m := about.s, games.Move(said[1])
		return endOf(s.Row(), m) == said[0] && wins(s, m) == shouldWin && rest(s, m, said[2:])
	}
}

// decisive is aboutMove, for a reason that holds only if the other end has the other result.
func decisive(shouldWin bool, rest func(s ends.State, m games.Move, said []int64) bool) claim {
	return aboutMove(shouldWin, func(s ends.State, m games.Move, said []int64) bool {
		return wins(s, 1-m) != shouldWin && rest(s, m, said)
	})
}

func lastNumber(shouldWin bool) claim {
	return func(about *subject, said []int64) bool {
		s := about.s
		return slices.Equal(s.Row(), said[:1]) && wins(s, ends.Left) == shouldWin && play(s, ends.Left).Totals() == [2]int64(said[1:])
	}
}

func eitherEnd(shouldWin bool) claim {
	return aboutMove(shouldWin, func(s ends.State, m games.Move, said []int64) bool {
		return wins(s, 1-m) == shouldWin && foldingEnds(s, said)
	})
}

func foldedSideIsBest(side games.Move) claim {
	return func(about *subject, _ []int64) bool {
		folded := foldAll(about.s.Row())
		return endOf(folded, side) > endOf(folded, 1-side) && isBest(about.s, side)
	}
}

func hasNoPeak(s ends.State) bool { return slices.Equal(foldAll(s.Row()), s.Row()) }

func isLarger(s ends.State, m games.Move) bool { return endOf(s.Row(), m) > endOf(s.Row(), 1-m) }

// isSafe also holds the library to its word that such an end is best.
func isSafe(s ends.State, m games.Move) bool {
	return isLarger(s, m) && endOf(play(s, m).Row(), m) <= endOf(s.Row(), m) && isBest(s, m)
}

func foldedEndsAre(s ends.State, m games.Move, said []int64) bool {
	folded := foldAll(s.Row())
	return endOf(folded, m) == said[0] && endOf(folded, 1-m) == said[1]
}

func reasonClaims() kindtest.Claims[*subject] {
	return kindtest.Claims[*subject]{
		"# is the last number, and wins: ● # : # ◆.":  lastNumber(true),
		"# is the last number, and loses: ● # : # ◆.": lastNumber(false),
		"# (#) wins: it is the larger of the last two.": decisive(true, func(s ends.State, m games.Move, _ []int64) bool {
			return len(s.Row()) == 2 && isLarger(s, m)
		}),
		"# (#) loses: it leaves your opponent the larger of the last two.": decisive(false, func(s ends.State, m games.Move, _ []int64) bool {
			return len(s.Row()) == 2 && isLarger(s, 1-m)
		}),
		"# (#) wins: it keeps # covered, and with best play you get it.": decisive(true, func(s ends.State, m games.Move, said []int64) bool {
			return changesHands(s, 1-m, said[0])
		}),
		"# (#) loses: it uncovers #, and your opponent gets it.": decisive(false, func(s ends.State, m games.Move, said []int64) bool {
			return changesHands(s, m, said[0])
		}),
		"# (#) wins: it is the larger end, and uncovers nothing larger.": decisive(true, func(s ends.State, m games.Move, _ []int64) bool {
			return isSafe(s, m)
		}),
		"# (#) loses: the other end is larger, and is no trap, as it uncovers nothing larger.": decisive(false, func(s ends.State, m games.Move, _ []int64) bool {
			return isSafe(s, 1-m)
		}),
		"# (#) wins: keep taking from the side that your opponent just took, and you get every second number (##), for ● # : # ◆.": aboutMove(true, forces),
		"# (#) loses: it leaves an even count, so your opponent can force every second number (##), for ● # : # ◆.": aboutMove(false, func(s ends.State, m games.Move, said []int64) bool {
			return forces(play(s, m), ends.Left, said) || forces(play(s, m), ends.Right, said)
		}),
		"# (#) wins: on that side the folded row has its larger end, # against #.": decisive(true, func(s ends.State, m games.Move, said []int64) bool {
			return foldedEndsAre(s, m, said) && said[0] > said[1]
		}),
		"# (#) loses: on that side the folded row has its smaller end, # against #.": decisive(false, func(s ends.State, m games.Move, said []int64) bool {
			return foldedEndsAre(s, m, said) && said[0] < said[1]
		}),
		"# (#) wins, as the other end does: if both players always follow the folded row's larger end, it ends ● # : # ◆.":  eitherEnd(true),
		"# (#) loses, as the other end does: if both players always follow the folded row's larger end, it ends ● # : # ◆.": eitherEnd(false),

		"The row folds to ##.":         func(about *subject, said []int64) bool { return slices.Equal(foldAll(about.s.Row()), said) },
		"The row has no peak to fold.": func(about *subject, _ []int64) bool { return hasNoPeak(about.s) },

		"Only # is left.": func(about *subject, said []int64) bool { return slices.Equal(about.s.Row(), said) },
		"Both ends lead to the same final score.": func(about *subject, _ []int64) bool {
			return isBest(about.s, ends.Left) && isBest(about.s, ends.Right)
		},
		"Take the larger of the last two.": func(about *subject, _ []int64) bool {
			row := about.s.Row()
			return len(row) == 2 && row[0] != row[1]
		},
		"This time the larger end is better: # (#) uncovers nothing larger.": func(about *subject, said []int64) bool {
			return isSafe(about.s, games.Move(said[1])) && !isBest(about.s, games.Move(1-said[1]))
		},
		"Taking # (#) uncovers # for your opponent.": func(about *subject, said []int64) bool {
			about.uncovered = games.Move(said[1])
			return endOf(about.s.Row(), about.uncovered) == said[0] && !isBest(about.s, about.uncovered) && changesHands(about.s, about.uncovered, said[2])
		},
		"Take # (#), and with best play # is yours.": func(about *subject, said []int64) bool {
			good := games.Move(said[1])
			return good != about.uncovered && endOf(about.s.Row(), good) == said[0] && changesHands(about.s, about.uncovered, said[2])
		},
		"Its larger end is on the left, so the left is best.":   foldedSideIsBest(ends.Left),
		"Its larger end is on the right, so the right is best.": foldedSideIsBest(ends.Right),
	}
}

// checkPosition checks the hint, and the reason for each move.
func checkPosition(checker *kindtest.Checker[*subject], s ends.State, sol games.Solution) {
	checker.Check(&subject{s: s}, func(p *locale.Printer) string { return Must(Kind{}.Why(p, s, sol)) })
	for _, m := range s.Moves() {
		checker.Check(&subject{s: s}, func(p *locale.Printer) string {
			reason := Must(Kind{}.Reason(p, s, m, sol))
			foldedRow, _, _ := strings.Cut(reason.Basis, "\n") // without the definition that follows
			return discord.Lines(foldedRow, reason.Text)
		})
	}
}

func TestEveryReasonHoldsOnRowsWithTiesAndNegatives(t *testing.T) {
	t.Parallel()
	checker := kindtest.NewChecker(t, reasonClaims())
	for s, sol := range kindtest.Positions(t, Kind{}, randomRow) {
		checkPosition(checker, s.(ends.State), sol)
	}
	checker.CheckAllMet()
}

// defaultDeals returns the starts of the games that /play ends deals.
func defaultDeals(count int) (starts []ends.State) {
	rng := rand.New(rand.NewPCG(21, 21))
	for range count {
		starts = append(starts, Must(ends.New(Must(ends.Deal(defaultLength, rng)))))
	}
	return starts
}

// It follows each deal down a random line. Dealing takes most of the time, so the last
// lesson is tried on the same deals.
func TestOnDefaultDealsEveryReasonHoldsAndFoldingWins(t *testing.T) {
	t.Parallel()
	checker := kindtest.NewChecker(t, reasonClaims())
	rng := rand.New(rand.NewPCG(1, 1))
	for _, s := range defaultDeals(2000) {
		if !beatsPerfect(s, byFolding) {
			t.Fatalf("the last lesson does not win %v", s)
		}
		sol := Must(s.Solve(t.Context()))
		for moves := s.Moves(); len(moves) > 0; moves = s.Moves() {
			checkPosition(checker, s, sol)
			s = play(s, moves[rng.IntN(len(moves))])
		}
	}
}

func TestANumberThatStaysWithItsOwnerIsNoReason(t *testing.T) {
	p := Must(locale.Load()).English
	for _, tt := range []struct{ name, row, want string }{
		{"the mover gets the 15 either way", "12 3 16 15 1", "This time the larger end is better"},
		{"the opponent gets the 11 either way", "6 11 14 5 1 20 16 5 9", "This time the larger end is better"},
		{"the 233 changes hands", "1 5 233 7", "Taking 7 (right) uncovers 233 for your opponent."},
	} {
		s := Must(Kind{}.Start(tt.row))
		if got := Must(Kind{}.Why(p, s, Must(s.Solve(t.Context())))); !strings.HasPrefix(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

package ends

import (
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// A method scores each side of a row of at least two numbers, as a lesson words it.
type method func(row []int64) (left, right int64)

func byLargerEnd(row []int64) (left, right int64) { return row[0], row[len(row)-1] }

func byCountingBoth(row []int64) (left, right int64) {
	last := len(row) - 1
	return row[0] - max(row[1], row[last]), row[last] - max(row[0], row[last-1])
}

func byFoldingOnce(row []int64) (left, right int64) { return byLargerEnd(foldOnce(row)) }

func byFolding(row []int64) (left, right int64) { return byLargerEnd(foldAll(row)) }

// beatsPerfect reports whether a first player who follows a method wins, however either
// side breaks its ties.
func beatsPerfect(s ends.State, follow method) bool {
	if outcome, over := s.Outcome(); over {
		return outcome.Winner == games.First
	}
	mayPlay := func(m games.Move) bool { return isBest(s, m) }
	if s.ToMove() == games.First && len(s.Row()) > 1 {
		left, right := follow(s.Row())
		mayPlay = func(m games.Move) bool { return m == ends.Left && left >= right || m == ends.Right && right >= left }
	}
	return !slices.ContainsFunc(s.Moves(), func(m games.Move) bool { return mayPlay(m) && !beatsPerfect(play(s, m), follow) })
}

func TestEachLessonIsWonByItsOwnMethod(t *testing.T) {
	course := Kind{}.Course(Must(locale.Load()).English)
	methods := []method{byCountingBoth, byCountingBoth, ends.Alternating, byFoldingOnce, byFolding}
	for i, lesson := range course {
		start := Must(Kind{}.Start(lesson.Setup)).(ends.State)
		if !beatsPerfect(start, methods[i]) || beatsPerfect(start, byLargerEnd) {
			t.Errorf("%q is lost by its method, or won by taking the larger end", lesson.Title)
		}
		if i >= 2 && beatsPerfect(start, byCountingBoth) {
			t.Errorf("%q teaches nothing that lesson 2 does not", lesson.Title)
		}
	}
}

// The tests of deals follow byFolding, which is only fair while the lesson says the same.
func TestTheLastLessonSaysHowToFold(t *testing.T) {
	text := Kind{}.Course(Must(locale.Load()).English)[4].Text
	example := "`" + setup(foldingExample()) + "` becomes `" + setup(foldAll(foldingExample())) + "`"
	for _, want := range []string{"at least as large as both neighbours", "add the neighbours, and subtract the peak", "until no peak is left", "every turn", example} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in %q", want, text)
		}
	}
}

func TestNoReasonFoldsBeforeFoldingIsTaught(t *testing.T) {
	p := Must(locale.Load()).English
	course := Kind{}.Course(p)

	var walk func(s ends.State, sol games.Solution)
	walk = func(s ends.State, sol games.Solution) {
		for _, m := range s.Moves() {
			if s.ToMove() == games.Second && isBest(s, m) || s.ToMove() == games.First && wins(s, m) {
				walk(play(s, m), sol)
				continue
			}
			reason := Must(Kind{}.Reason(p, s, m, sol))
			if s.ToMove() == games.First && strings.Contains(reason.Basis+reason.Text, "peak") {
				t.Errorf("in %v, a newcomer is told: %s", s, reason.Text)
			}
		}
	}
	for _, lesson := range course[:3] {
		start := Must(Kind{}.Start(lesson.Setup)).(ends.State)
		walk(start, Must(start.Solve(t.Context())))
	}
}

func TestALessonShowsItsWorking(t *testing.T) {
	course := Kind{}.Course(Must(locale.Load()).English)
	for number, want := range map[int]string{
		2: "Left: you get 6, then Sente up to 9. Right: you get 4, then Sente up to 6.",
		3: "Every other number adds up to 17 from the left, and to 12 from the right.",
		4: "`6 14 11` → `3`\nThe row folds to `5, 1, 3`.",
		5: "`12 15 6` → `3`, `7 14 3` → `-4`\nThe row folds to `3, -4, 1, 5, 8`.",
	} {
		lesson := course[number-1]
		if got := lesson.Working(Must(Kind{}.Start(lesson.Setup))); got != want {
			t.Errorf("lesson %d: got %q, want %q", number, got, want)
		}
	}
}

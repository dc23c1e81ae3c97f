package kindtest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
	"github.com/sente-bot/sente/games"
)

// Nudges maps each English nudge to a check of what it says.
type Nudges[S games.State] map[string]func(s S) bool

// CheckNudges holds every nudge to its claim, and sees that none gives the move
// away: it names no number or side, and comes up with more than one answer.
// Answer says which move wins, in terms that a player could guess by, or "" if
// the choice does not matter.
func CheckNudges[S games.State](t *testing.T, k kind.Teacher, setup Setup, answer func(S) string, all Nudges[S]) {
	p, seen, answers := Must(locale.Load()).English, map[string]int{}, map[string]map[string]bool{}
	namesMove := regexp.MustCompile(`\d|\b([AJQK]|left end|right)\b`)
	for s, sol := range Positions(t, k, setup) {
		text := Must(k.Nudge(p, s, sol))
		if len(s.Moves()) == 1 { // a hint then says only that
			continue
		}
		if holds, known := all[text]; !known || !holds(s.(S)) || namesMove.MatchString(text) {
			t.Fatalf("%q names a move, or is not true of %+v", text, s)
		}
		if seen[text]++; answers[text] == nil {
			answers[text] = map[string]bool{}
		}
		if a := answer(s.(S)); a != "" {
			answers[text][a] = true
		}
	}
	checkAllSeen(t, seen, len(all))
	for text, found := range answers {
		if len(found) < 2 {
			t.Errorf("%q gives the move away: the answer is always %v", text, found)
		}
	}
}

// Reasons maps each English reason to a check of what it says. In a key, the
// move's name is M, a number or card is #, and a run of them is ##. Said holds the
// numbers after the name; one that follows a seat's mark follows its seat.
type Reasons[S games.State] map[string]func(s S, m games.Move, said []int64) bool

// maxReason keeps a reason to a few lines of a phone.
const maxReason = 200

// CheckReasons holds the reason for every move to its claim, and sees that each
// translation gives the same numbers.
func CheckReasons[S games.State](t *testing.T, k kind.Teacher, setup Setup, all Reasons[S]) {
	catalogue, seen := Must(locale.Load()), map[string]int{}
	p, seats := catalogue.English, strings.NewReplacer("● ", "● ", "◆.", "◆.", "●", "0 ", "◆", "1 ") // a score keeps its marks
	run := regexp.MustCompile(`#(,? #)+(,? …)?`)
	for s, sol := range Positions(t, k, setup) {
		for _, m := range s.Moves() {
			text := Must(k.Reason(p, s, m, sol))
			rest, named := strings.CutPrefix(text, k.MoveName(p, s, m)+" ")
			shape, said := extractNumbers(seats.Replace(rest))
			shape = "M " + run.ReplaceAllString(shape, "##")
			if holds, known := all[shape]; !named || !known || !holds(s.(S), m, said) || len([]rune(text)) > maxReason {
				t.Fatalf("%q is too long, or not true of move %d in %+v", text, m, s)
			}
			if seen[shape]++; seen[shape] > 1 {
				continue
			}
			for _, other := range catalogue.Translations {
				if translated := Must(k.Reason(other, s, m, sol)); !sameNumbers(text, translated) {
					t.Errorf("%q does not say %q", translated, text)
				}
			}
		}
	}
	checkAllSeen(t, seen, len(all))
}

func sameNumbers(a, b string) bool {
	x, y := number.FindAllString(a, -1), number.FindAllString(b, -1)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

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

// CheckNudges checks that every nudge is true, and that none gives the move away: it
// names no number or side, and comes up with more than one answer. The answer function
// says which move wins, in terms that a player could guess by, or "" if the choice does
// not matter.
func CheckNudges[S games.State](t *testing.T, k kind.Teacher, setup Setup, answer func(S) string, all Nudges[S]) {
	p := Must(locale.Load()).English
	namesMove := regexp.MustCompile(`\d|\b([AJQK]|left end|right)\b`)
	seen := map[string]int{}
	answers := map[string]map[string]bool{} // by nudge

	for s, sol := range Positions(t, k, setup) {
		text := Must(k.Nudge(p, s, sol))
		if len(s.Moves()) == 1 { // a hint then says only that the move is forced
			continue
		}
		holds, known := all[text]
		if !known || !holds(s.(S)) || namesMove.MatchString(text) {
			t.Fatalf("%q names a move, or is not true of %+v", text, s)
		}

		seen[text]++
		if answers[text] == nil {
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

// Reasons maps each English reason to a check of what it says. In a key, the move's
// name is M, a number or card is #, and a run of them is ##. Said holds the numbers
// after the name. A number that has a seat's mark, as in ◆7, is said as its seat and
// then itself: 1, 7.
type Reasons[S games.State] map[string]func(s S, m games.Move, said []int64) bool

// maxReason keeps a reason to a few lines of a phone.
const maxReason = 200

// CheckReasons checks that the reason for every move is true, and that each
// translation gives the same numbers.
func CheckReasons[S games.State](t *testing.T, k kind.Teacher, setup Setup, all Reasons[S]) {
	catalogue := Must(locale.Load())
	p := catalogue.English
	// The first two pairs match the marks around a score, and so keep them as they are.
	marksToSeats := strings.NewReplacer("● ", "● ", "◆.", "◆.", "●", "0 ", "◆", "1 ")
	run := regexp.MustCompile(`#(,? #)+(,? …)?`)
	seen := map[string]int{}

	for s, sol := range Positions(t, k, setup) {
		for _, m := range s.Moves() {
			text := Must(k.Reason(p, s, m, sol))
			rest, named := strings.CutPrefix(text, k.MoveName(p, s, m)+" ")
			shape, said := extractNumbers(marksToSeats.Replace(rest))
			shape = "M " + run.ReplaceAllString(shape, "##")

			holds, known := all[shape]
			isTrue := named && known && holds(s.(S), m, said)
			if !isTrue || len([]rune(text)) > maxReason {
				t.Fatalf("%q is too long, or not true of move %d in %+v", text, m, s)
			}

			seen[shape]++
			if seen[shape] > 1 { // its translations have been checked
				continue
			}
			for _, other := range catalogue.Translations {
				translated := Must(k.Reason(other, s, m, sol))
				if !sameNumbers(text, translated) {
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

package cards

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func randomGame(rng *rand.Rand) cards.State {
	var pack cards.Pack
	total, lowest := 0, cards.MaxRanks
	for _, i := range rng.Perm(5 + rng.IntN(9))[:2+rng.IntN(3)] {
		pack[i+1] = uint8(1 + rng.IntN(4))
		total, lowest = total+(i+1)*int(pack[i+1]), min(lowest, i+1)
	}
	return Must(pack.Start(lowest + rng.IntN(total-lowest)))
}

// A reader follows a rule from its English text alone.
type reader struct {
	t       *testing.T
	text    string
	choices int
}

// card returns the card that a pattern's group names in the text, or 0.
func (r *reader) card(pattern string) games.Move {
	if found := regexp.MustCompile(pattern).FindStringSubmatch(r.text); found != nil {
		return games.Move(slices.Index(strings.Fields("- A 2 3 4 5 6 7 8 9 10 J Q K"), found[1]))
	}
	return 0
}

// defences counts the games that the rule wins from s, and fails on any other.
func (r *reader) defences(s cards.State, totals []int, fallback games.Move) (n int) {
	for _, reply := range s.Moves() {
		mine, card := after(s, reply), fallback
		making := slices.DeleteFunc(mine.Moves(), func(c games.Move) bool { return !slices.Contains(totals, mine.Total()+int(c)) })
		if at := "position " + mine.Code(); strings.Contains(r.text, at) {
			card = r.card(at + `.*take (\w+)`)
		} else if len(making) > 0 {
			card = slices.Max(making)
			r.choices += len(making) - 1
		}
		if !slices.Contains(mine.Moves(), card) || r.choices > 0 && !strings.Contains(r.text, "take the highest") {
			r.t.Fatalf("at %v this rule has no card, or several:\n%s", mine, r.text)
		}
		n += r.defences(after(mine, card), totals, fallback)
	}
	return max(n, 1)
}

func TestTheRuleWinsAsWorded(t *testing.T) {
	rng, english := rand.New(rand.NewPCG(1, 2)), Must(locale.Load()).English
	met := map[string]int{}
	for range 400 {
		s := randomGame(rng)
		r := reader{t: t, text: Must(Rule(t.Context(), english, s, Must(s.Table(t.Context()))))}
		if strings.Contains(r.text, "no winning rule") {
			continue
		}
		if opening := r.card(`Open with (\w+)`); opening != 0 {
			s = after(s, opening)
		}
		if n := r.defences(s, numbersAfter(r.text, "Make "), r.card(`Otherwise take an? (\w+)`)); !strings.Contains(r.text, "("+strconv.Itoa(n)+" in all)") {
			t.Fatalf("%d defences, but:\n%s", n, r.text)
		}
		met["choices"] += min(1, r.choices)
		met["exceptions"] += min(1, strings.Count(r.text, "At position"))
		if strings.Contains(r.text, "Make") && strings.LastIndex(r.text, "At position") > strings.Index(r.text, "Make") {
			t.Fatalf("an exception follows the step that it overrides:\n%s", r.text)
		}
		met["spans"] += min(1, strings.Count(r.text, "–"))
	}
	if min(met["choices"], met["exceptions"], met["spans"]) < 20 {
		t.Errorf("too few rules had each feature: %v", met)
	}
}

func TestASetUpReadsBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		if s := randomGame(rng); Must(Kind{}.Start(setupFor(s))) != s {
			t.Fatalf("%q is not %v", setupFor(s), s)
		}
	}
	for setup, code := range map[string]string{"6 4 31": "444444", "2x4 3x2 5x1 to 10": "04201"} {
		if s := Must(parseSetup(setup)); s.Code() != code || setupFor(s) != setup {
			t.Errorf("%q reads as %v, which is stored as %q", setup, s, setupFor(s))
		}
	}
}

package cards

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// numbersAfter returns the numbers that follow a phrase on its line, with "7–9" written out.
func numbersAfter(text, phrase string) (numbers []int) {
	_, rest, _ := strings.Cut(text, phrase)
	line, _, _ := strings.Cut(rest, "\n")
	for _, span := range regexp.MustCompile(`(\d+)(?:–(\d+))?`).FindAllStringSubmatch(line, -1) {
		low := Must(strconv.Atoi(span[1]))
		high, _ := strconv.Atoi(span[2])
		for n := low; n <= max(low, high); n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// keysAsWorded reads from an English rule alone which totals it says to make.
func keysAsWorded(text string, limit int) func(total int) bool {
	listed := numbersAfter(text, "making a key total:")
	multiple := numbersAfter(text, "a multiple of")
	division := numbersAfter(text, "left to go by") // the divisor, and then the remainders
	early := numbersAfter(text, "leaves less than") // the bound, and then what may be left
	return func(total int) bool {
		toGo := limit - total
		switch {
		case early != nil && toGo < early[0]:
			return slices.Contains(early[1:], toGo)
		case division != nil:
			return slices.Contains(division[1:], toGo%division[0])
		case multiple != nil:
			return toGo%multiple[0] == 0
		default:
			return slices.Contains(listed, total)
		}
	}
}

func TestAnEndlessRuleWinsAsWorded(t *testing.T) {
	p := Must(locale.Load()).English
	rng := rand.New(rand.NewPCG(2, 1))
	for range 400 {
		var pack cards.Pack
		for range 1 + rng.IntN(6) {
			pack[1+rng.IntN(3+rng.IntN(cards.MaxRanks-2))] = 1
		}
		start := Must(pack.StartEndless(cards.MaxRanks + rng.IntN(400)))
		text := Must(Rule(t.Context(), p, start, Must(start.Table(t.Context()))))
		isKey := keysAsWorded(text, start.Limit())

		// left holds the totals that the rule may leave the opponent. None may leave it without an answer.
		left := map[int]bool{}
		opening := slices.IndexFunc(start.Moves(), func(card games.Move) bool { return strings.Contains(text, "Open with "+cards.Name(card)+".") })
		if opening >= 0 {
			left[int(start.Moves()[opening])] = true
		} else {
			left[0] = true
		}
		for total := range start.Limit() {
			for _, theirs := range start.Cards() {
				from := total + int(theirs)
				if !left[total] || from > start.Limit() {
					continue
				}
				answered := false
				for _, mine := range start.Cards() {
					next := from + int(mine)
					if next <= start.Limit() && isKey(next) {
						left[next], answered = true, true
					}
				}
				if !answered {
					t.Fatalf("no answer at %d by:\n%s", from, text)
				}
			}
		}
		if (opening >= 0) != strings.Contains(text, "First player wins") || !discord.Fits(text) {
			t.Fatalf("the wrong winner, or too long:\n%s", text)
		}
	}
}

func TestTheLongestEndlessBoardIsTwoLinesOfCards(t *testing.T) {
	renderer := kind.Renderer{Printer: Must(locale.Load()).English}
	start := Must(Kind{}.Start("A 10 endless to 1000"))
	for _, plies := range []int{0, 25, 26, 41, 999, 1000} {
		drawing := Kind{}.Draw(renderer.Printer, start, slices.Repeat([]games.Move{1}, plies))
		if len(drawing.Strip) != min(plies+1, maxEndlessStrip) || len(drawing.Digits) > 150 {
			t.Errorf("after %d plies: %d tiles, and %s", plies, len(drawing.Strip), drawing.Digits)
		}
		_, strip, _ := strings.Cut(renderer.Position(drawing), "```")
		for line := range strings.SplitSeq(strip, "\n") {
			if len([]rune(line)) > discord.PhoneWidth {
				t.Errorf("after %d plies, a line is too wide: %s", plies, line)
			}
		}
	}
}

func TestAnEndlessDeckHasOneSetup(t *testing.T) {
	const want = "A 2 3 endless to 31"
	for _, options := range []map[string]string{{"ranks": "3"}, {"deck": `"3, 1, 2"`}, {"deck": `"A ×∞ 2 ×∞ 3 ×∞"`, "limit": "31"}} {
		options["endless"] = "true"
		plan := Must(Kind{}.Plan(nil, discord.OptionsOf(options)))
		if plan.Text != want || !plan.Custom || setupFor(Must(parseSetup(plan.Text))) != want {
			t.Errorf("%v: got %+v", options, plan)
		}
	}
}

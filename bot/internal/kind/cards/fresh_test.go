package cards

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func TestTheFreshOption(t *testing.T) {
	p := Must(locale.Load()).English
	tests := []struct {
		name    string
		options map[string]string
		want    kind.Plan
	}{
		{"true is dealt, and so not custom", map[string]string{"fresh": "true"}, kind.Plan{Text: "fresh"}},
		{"false is the classic game", map[string]string{"fresh": "false"}, kind.Plan{Text: "6 4 31"}},
		{"false goes with a set-up", map[string]string{"fresh": "false", "limit": "40"}, kind.Plan{Text: "6 4 40", Custom: true}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := Must(Kind{}.Plan(p, discord.OptionsOf(test.options))); got != test.want {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}

func TestFreshGoesWithNoOtherSetUpOption(t *testing.T) {
	p := Must(locale.Load()).English
	names := []string{"played"}
	for _, option := range (Kind{}).About(p).Options {
		if option.Name != endlessOption { // which has a refusal of its own
			names = append(names, option.Name)
		}
	}
	for _, name := range names {
		_, err := Kind{}.Plan(p, discord.OptionsOf(map[string]string{"fresh": "true", name: "4"}))
		want := locale.Refuse("refuse.either_or", locale.Args{"A": "fresh", "B": name})
		if !reflect.DeepEqual(err, want) {
			t.Errorf("with %s: got %#v", name, err)
		}
	}
}

func TestEveryPlanIsDescribedAndDealt(t *testing.T) {
	p, rng := Must(locale.Load()).English, rand.New(rand.NewPCG(1, 2))
	tests := []struct {
		plan, says string
		varies     bool
	}{
		{"fresh", "one to four of each", true},
		{"6 4 31", "4 of each, to a limit of 31", false},
		{"2x4 Kx1 to 10", "K ×1", false},
	}
	for _, test := range tests {
		if got := (Kind{}).Describe(kind.Renderer{Printer: p}, test.plan); !strings.Contains(got, test.says) {
			t.Errorf("%q reads %q", test.plan, got)
		}
		setups := map[string]bool{}
		for range 20 {
			setup := Must(Kind{}.Deal(test.plan, rng))
			Must(Kind{}.Start(setup))
			setups[setup] = true
		}
		if varies := len(setups) > 1; varies != test.varies {
			t.Errorf("%q dealt %v", test.plan, setups)
		}
	}
}

func TestOnlyTheClassicGameOffersANewDeal(t *testing.T) {
	for plan, want := range map[string]string{"6 4 31": "fresh", "6 4 32": "", "fresh": ""} {
		got, ok := Kind{}.FreshPlan(plan)
		if got != want || ok != (want != "") {
			t.Errorf("%q gave %q, %t", plan, got, ok)
		}
	}
}

// keyMove makes a key total if it can, and else plays at random. With no more room
// than sight, it first looks for a card that wins.
func keyMove(s cards.State, sol games.Solution, sight int, rng *rand.Rand) games.Move {
	moves := s.Obvious()
	if s.Limit()-s.Total() <= sight {
		best, value, _ := games.Best(s, sol)
		if value.Win {
			moves = best
		}
	}
	if len(moves) == 0 {
		moves = s.Moves()
	}
	return moves[rng.IntN(len(moves))]
}

// simulateMatches returns how many matches the player who sees the end wins no, one
// and both games of, against one who only makes key totals.
func simulateMatches(t *testing.T, plan string, matches int) (byGamesWon [3]int) {
	rng := rand.New(rand.NewPCG(6, 31))
	for range matches {
		start := Must(parseSetup(Must(Kind{}.Deal(plan, rng))))
		sol := Must(start.Solve(t.Context()))
		won := 0
		for _, better := range []games.Seat{games.First, games.Second} {
			var sight [2]int
			sight[better] = 13
			s := start
			for len(s.Moves()) > 0 {
				s = after(s, keyMove(s, sol, sight[s.ToMove()], rng))
			}
			if s.ToMove() != better {
				won++
			}
		}
		byGamesWon[won]++
	}
	return byGamesWon
}

func TestRatedMatchesSeparateSkill(t *testing.T) {
	t.Parallel()
	const matches = 4000
	plan := Kind{}.RatedPlan()
	results := simulateMatches(t, plan, matches)
	percent := func(gamesWon int) float64 { return 100 * float64(results[gamesWon]) / matches }
	t.Logf("%s: %.0f%% wins, %.0f%% draws, %.0f%% losses", plan, percent(2), percent(1), percent(0))
	if percent(2) < 50 {
		t.Error("the better player wins under half of the rated matches")
	}
}

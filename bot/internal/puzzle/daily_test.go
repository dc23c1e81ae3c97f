package puzzle

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// A daily is one day's puzzle, ready to be played.
type daily struct {
	attempt
	day int
}

// A group is the dailies of one game and tier.
type group struct {
	game string
	tier Tier
}

func (t Tier) String() string { return [...]string{"gentle", "medium", "tough"}[t] }

var figures = flag.Bool("figures", false, "run the simulations at the size that docs/performance.md reports, which takes minutes")

// TestDailies goes through a whole cycle of lots, which is 504 days of each game. The weekends of Ends
// are slow to make, so without -figures it takes only the first eight.
func TestDailies(t *testing.T) {
	t.Parallel()
	groups, seen := map[group][]daily{}, map[string]int{}
	first := dayOf("2027-01-01")
	for day := first; day < first+7*cycleWeeks; day++ {
		if !*figures && day > first+56 && TierOn(day) == Tough && KindOn(bothKinds(), day).Name() == "ends" {
			continue
		}
		m, k := Must(ForDay(t.Context(), bothKinds(), day)), KindOn(bothKinds(), day)
		d := daily{newAttempt(t, k, match.Position{Setup: m.Setup, Moves: m.Moves}, m.Seed), day}
		_, value, _ := games.Best(d.start, d.solution)
		if m.Kind != k.Name() || m.ToMove() != d.start.ToMove() || !value.Win {
			t.Fatalf("day %d: its player cannot win %s %q after %v", day, m.Kind, m.Setup, m.Moves)
		}

		game := gameLeft(d.start)
		if earlier, repeated := seen[game]; repeated {
			t.Errorf("day %d repeats day %d", day, earlier)
		}
		seen[game] = day

		g := group{m.Kind, TierOn(day)}
		groups[g] = append(groups[g], d)
	}

	for _, k := range puzzlers() {
		for _, tier := range tiers() {
			days := groups[group{k.Name(), tier}]
			t.Run(k.Name()+"/"+tier.String(), func(t *testing.T) {
				if len(days) < 8 {
					t.Fatalf("there are only %d days", len(days))
				}
				if k.Name() == "cards" || tier == Gentle {
					checkLearner(t, tier, days)
					checkGuesser(t, tier, days)
				}
				if k.Name() == "ends" {
					checkCheapRules(t, tier, days)
				}
				checkTraps(t, tier, days)
				for _, d := range days {
					checkRecipes(t, tier, d)
					checkLook(t, tier, d)
				}
			})
		}
	}
}

// Only chance keeps rows apart, and the shortest are the fewest, so they get a longer trial.
func TestNoGentleRowRepeatsWithin1000DaysIn50Years(t *testing.T) {
	t.Parallel()
	lastSeen := map[string]int{}
	for day, end := dayOf("2026-01-01"), dayOf("2076-01-01"); day < end; day++ {
		if TierOn(day) != Gentle || KindOn(bothKinds(), day).Name() != "ends" {
			continue
		}
		game := gameLeft(Must(bothKinds()[0].Start(Must(ForDay(t.Context(), bothKinds(), day)).Setup)))
		if earlier, seen := lastSeen[game]; seen && day-earlier <= 1000 {
			t.Errorf("day %d repeats day %d", day, earlier)
		}
		lastSeen[game] = day
	}
}

// simulate returns the percentages of attempts that are solved, and solved with no life lost.
func simulate(days []daily, ruleFor func(daily) rule) (solved, clean int) {
	const playersPerDay = 30
	rng := rand.New(rand.NewPCG(7, 7))
	for _, d := range days {
		for range playersPerDay {
			lost := d.livesLost(ruleFor(d), rng)
			if lost < 3 {
				solved++
			}
			if lost == 0 {
				clean++
			}
		}
	}
	attempts := playersPerDay * len(days)
	return 100 * solved / attempts, 100 * clean / attempts
}

func checkLearner(t *testing.T, tier Tier, days []daily) {
	const margin = 8 // points inside each of the promised bounds
	want := map[Tier]struct{ minSolved, minClean, maxClean int }{
		Gentle: {minSolved: 90 + margin, minClean: 60 + margin, maxClean: 100},
		Medium: {minSolved: 50 + margin, minClean: 15 + margin, maxClean: 60 - margin},
		Tough:  {minSolved: 25 + margin, minClean: 0, maxClean: 35 - margin},
	}[tier]
	solved, clean := simulate(days, func(d daily) rule { return d.learner })
	t.Logf("%d days; a learner solves %d%%, and %d%% with no life lost", len(days), solved, clean)
	if solved < want.minSolved || clean < want.minClean || clean > want.maxClean {
		t.Errorf("the learner is outside %+v", want)
	}
}

func checkGuesser(t *testing.T, tier Tier, days []daily) {
	maxSolved := map[Tier]int{Gentle: 90, Medium: 37, Tough: 25}[tier]
	const maxClean = 15
	solved, clean := simulate(days, func(daily) rule { return guesser })
	t.Logf("a blind guesser solves %d%%, and %d%% with no life lost", solved, clean)
	if solved > maxSolved || clean > maxClean {
		t.Errorf("want at most %d%% and %d%%", maxSolved, maxClean)
	}
}

func checkTraps(t *testing.T, tier Tier, days []daily) {
	daysByTraps := map[int]int{}
	for _, d := range days {
		daysByTraps[d.fewestTraps(d.start, d.plies)]++
	}
	t.Logf("days by traps: %v", daysByTraps)
	if daysByTraps[0] > 0 {
		t.Error("some days have no trap")
	}
	for traps, count := range daysByTraps {
		if tier != Gentle && days[0].kind.Name() == "cards" && 3*count > 2*len(days) {
			t.Errorf("over two days in three have %d traps", traps)
		}
	}
}

// checkRecipes also shows that some turn of Ends needs the larger end, since taking the
// smaller costs a life.
func checkRecipes(t *testing.T, tier Tier, d daily) {
	recipes := map[string]rule{"the obvious move": d.obvious}
	if tier != Gentle {
		recipes["the first button"] = firstButton
		recipes["the last button"] = lastButton
		recipes["the largest"] = largest
		recipes["the smallest"] = smallest
	}
	for name, recipe := range recipes {
		rng := rand.New(rand.NewPCG(8, 8))
		for range 4 { // a recipe breaks its ties at random
			if d.livesLost(recipe, rng) == 0 {
				t.Fatalf("day %d falls to %s: %v", d.day, name, d.start)
			}
		}
	}
}

func checkLook(t *testing.T, tier Tier, d daily) {
	switch s := d.start.(type) {
	case cards.State:
		rooms := map[Tier][]int{Gentle: {10, 11, 12, 13}, Medium: {16, 17, 18, 19}, Tough: {22, 23, 24, 25, 26}}[tier]
		isFamiliar := s.Limit() == 31 && slices.Equal(s.Cards(), []games.Move{1, 2, 3, 4, 5, 6})
		if !isFamiliar || !slices.Contains(rooms, s.Limit()-s.Total()) || d.plies > 6 {
			t.Errorf("day %d is %v, after %d cards of %v", d.day, s, d.plies, s.Pack())
		}
	case ends.State:
		length := map[Tier]int{Gentle: 9, Medium: 13, Tough: 17}[tier]
		if free := freeTurns(d); free > 2 && tier != Tough || len(s.Row()) != length {
			t.Errorf("day %d is %v, where either end wins on %d turns", d.day, s, free)
		}
	}
}

// freeTurns counts the choices that do not matter, on one way to win a row.
func freeTurns(d daily) (free int) {
	for s, ply := d.start, d.plies; len(s.Moves()) > 1; ply += 2 {
		winning := d.perfect(s, s.Moves())
		if len(winning) == len(s.Moves()) {
			free++
		}
		s = d.afterReply(s, winning[0], ply)
	}
	return free
}

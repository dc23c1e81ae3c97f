package puzzle

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/kind/cards"
	"github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
)

// play returns whether a player wins a puzzle against the bot.
func play(m match.Match, sol games.Solution, choose func(s games.State) games.Move) bool {
	s := m.State()
	for ply := len(m.Moves); len(s.Moves()) > 0; ply++ {
		if s.ToMove() == m.Host {
			s = Must(s.Play(choose(s)))
		} else {
			s = Must(s.Play(Must(m.Level.Choose(s, sol, match.Dice(m.Seed, ply)))))
		}
	}
	outcome, _ := s.Outcome()
	return outcome.Winner == m.Host
}

func TestAThousandPuzzlesAreWonButNotByTheObviousPlay(t *testing.T) {
	kinds := kind.Set{ends.Kind{}, cards.Kind{}}
	first := Day(time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
	distinct := map[string]map[string]bool{"ends": {}, "cards": {}}
	for day := first; day < first+1000; day++ {
		m := Must(ForDay(t.Context(), kinds, day))
		k := kinds[day%2].(kind.Puzzler)
		sol := Must(m.State().Solve(t.Context()))
		distinct[k.Name()][fmt.Sprintf("%s %d", m.Setup, slices.Sorted(slices.Values(m.Moves)))] = true

		missed := 0
		perfect := func(s games.State) games.Move {
			best, _, _ := games.Best(s, sol)
			if obvious := k.Obvious(s); len(obvious) > 0 && !Must(sol.Value(s, obvious[0])).Win {
				missed++
			}
			return best[0]
		}
		// Where the rule of thumb is silent, this player even gets perfect help.
		obvious := func(s games.State) games.Move {
			best, _, _ := games.Best(s, sol)
			return append(k.Obvious(s), best...)[0]
		}
		if m.Kind != k.Name() || !play(m, sol, perfect) || missed < MinTraps || play(m, sol, obvious) {
			t.Fatalf("day %d: %s %q after %v, with %d traps", day, m.Kind, m.Setup, m.Moves, missed)
		}
	}
	t.Logf("distinct: %d of 500 in ends, %d of 500 in cards", len(distinct["ends"]), len(distinct["cards"]))
}

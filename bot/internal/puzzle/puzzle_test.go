package puzzle

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

const maxTable = 256 << 10

func bothKinds() kind.Set { return kind.Set{endskind.Kind{}, cardskind.Kind{}} }

func dayOf(date string) int { return Day(Must(time.Parse(time.DateOnly, date))) }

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

// gameLeft is the same for two positions that leave the same game to play.
func gameLeft(s games.State) string {
	c, ok := s.(cards.State)
	if !ok {
		return fmt.Sprint(s.(ends.State).Row())
	}
	room := c.Limit() - c.Total()
	var playable [cards.MaxRanks + 1]int
	for rank := 1; rank <= cards.MaxRanks; rank++ {
		playable[rank] = min(c.Left(games.Move(rank)), room/rank)
	}
	return fmt.Sprint(room, playable)
}

// Ends is tried for 1,000 days, and cards until it has been through its whole cycle.
func TestDailiesNeverRepeatAndAreWonButNotByTheObviousPlay(t *testing.T) {
	t.Parallel()
	kinds, first, seen := bothKinds(), dayOf("2027-01-01"), map[string]int{}
	rng := rand.New(rand.NewPCG(1, 2))
	for day := first; day < first+2018; day++ {
		k := kinds[day%2].(kind.Puzzler)
		if k.Name() == "ends" && day >= first+1000 {
			continue
		}
		m := Must(ForDay(t.Context(), kinds, day))
		sol := Must(m.State().Solve(t.Context()))
		if earlier, repeated := seen[gameLeft(m.State())]; repeated {
			t.Fatalf("day %d repeats day %d", day, earlier)
		}
		seen[gameLeft(m.State())] = day
		if size := Must(k.Start(m.Setup)).SolveBytes(); size > maxTable {
			t.Fatalf("day %d: %q needs %d bytes", day, m.Setup, size)
		}
		if s, ok := m.State().(ends.State); ok && (len(s.Row()) != 11 && len(s.Row()) != 13 || fallsToARule(s, sol, rng)) {
			t.Fatalf("day %d: %q has the wrong length, or falls to a rule", day, m.Setup)
		}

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
}

// A change here changes everyone's puzzle, so it must go out at midnight UTC.
func TestTheseDatesKeepTheirPuzzles(t *testing.T) {
	for date, want := range map[string]string{
		"2027-01-01": "cards 8 4 59 [1 5 3 7]",
		"2027-01-02": "ends 14 20 10 1 7 15 11 6 10 10 9 []",
		"2028-02-29": "cards 7 3 56 [7 2 3 6]",
		"2030-07-15": "ends 10 19 10 7 14 2 2 18 12 4 9 []",
		"2030-07-16": "cards 7 4 59 [1 3 7 3 1 2 5]",
	} {
		m := Must(ForDay(t.Context(), bothKinds(), dayOf(date)))
		if got := fmt.Sprintf("%s %s %v", m.Kind, m.Setup, m.Moves); got != want {
			t.Errorf("%s: got %q, want %q", date, got, want)
		}
	}
}

func BenchmarkForDay(b *testing.B) {
	for _, k := range puzzlers() {
		b.Run(k.Name(), func(b *testing.B) {
			var worst time.Duration
			for day := dayOf("2027-01-01"); b.Loop(); day++ {
				start := time.Now()
				Must(ForDay(b.Context(), kind.Set{k}, day))
				worst = max(worst, time.Since(start))
			}
			b.ReportMetric(worst.Seconds()*1e3, "worst-ms")
		})
	}
}

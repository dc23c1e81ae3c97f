// Package puzzle makes the daily puzzle and the puzzles of a run. A day's puzzle
// is a pure function of the day, so it is the same in every process and after
// every restart.
package puzzle

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// MinTraps is the least number of traps on any way to a daily puzzle's win. A trap is
// a turn with only one winning move, on which the obvious play is another.
const MinTraps = 3

// maxCandidates ends the search in a game whose candidates never qualify.
const maxCandidates = 100_000

const secondsPerDay = 24 * 60 * 60

// Day returns the number of the UTC day that t falls in.
func Day(t time.Time) int { return int(t.Unix() / secondsPerDay) }

// Date returns the moment at which a day starts.
func Date(day int) time.Time { return time.Unix(int64(day)*secondsPerDay, 0).UTC() }

// KindOn returns the game of a day's puzzle.
func KindOn(kinds kind.Set, day int) kind.Puzzler {
	puzzlers := kind.Only[kind.Puzzler](kinds)
	return puzzlers[day%len(puzzlers)]
}

// ForDay returns a day's puzzle as a match that lacks only its player, who
// takes the Host seat.
func ForDay(ctx context.Context, kinds kind.Set, day int) (match.Match, error) {
	k := KindOn(kinds, day)
	seed := int64(day)
	rng := rand.New(rand.NewPCG(uint64(day), 31))

	for range maxCandidates {
		c, err := k.DailyCandidate(day, MinTraps, rng)
		if err != nil {
			return match.Match{}, err
		}
		g, err := newGrader(ctx, k, c, seededReply(seed))
		if err != nil {
			return match.Match{}, err
		}
		hardEnough, err := g.hasTraps(MinTraps)
		if err != nil {
			return match.Match{}, err
		}
		if !hardEnough {
			continue
		}

		m := match.Match{
			Kind:  k.Name(),
			Mode:  match.Daily,
			Level: games.Perfect,
			Day:   day,
			Seed:  seed,
			Plan:  c.Setup,
			Setup: c.Setup,
			Moves: c.Given,
			Host:  g.root.ToMove(),
		}
		return m.ReplayedFrom(g.start)
	}
	return match.Match{}, fmt.Errorf("no %s puzzle was found for day %d", k.Name(), day)
}

// seededReply gives the one reply that the bot makes in a match with this seed.
func seededReply(seed int64) replyPolicy {
	return func(s games.State, sol games.Solution, ply int) ([]games.Move, error) {
		m, err := games.Perfect.Choose(s, sol, match.Dice(seed, ply))
		return []games.Move{m}, err
	}
}

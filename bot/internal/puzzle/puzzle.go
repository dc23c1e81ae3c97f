// Package puzzle makes the daily puzzle. A day's puzzle is a pure function of
// the day, so it is the same in every process and after every restart.
package puzzle

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// MinTraps is how many times, on any way to the win, there is only one winning
// move and the obvious play is another.
const MinTraps = 3

const secondsPerDay = 24 * 60 * 60

// Day returns the number of the UTC day that t falls in.
func Day(t time.Time) int { return int(t.Unix() / secondsPerDay) }

// Date returns the moment at which a day starts.
func Date(day int) time.Time { return time.Unix(int64(day)*secondsPerDay, 0).UTC() }

// ForDay returns a day's puzzle as a match that lacks only its player, who
// takes the Host seat.
func ForDay(ctx context.Context, kinds kind.Set, day int) (match.Match, error) {
	puzzlers := kind.Only[kind.Puzzler](kinds)
	k := puzzlers[day%len(puzzlers)]
	rng := rand.New(rand.NewPCG(uint64(day), 31))
	for range 100_000 {
		m := match.Match{Kind: k.Name(), Mode: match.Daily, Level: games.Perfect, Day: day, Seed: int64(day)}
		m.Setup, m.Moves = k.Candidate(rng)
		m.Plan = m.Setup
		start, err := k.Start(m.Setup)
		if err != nil {
			return m, err
		}
		if m, err = m.From(start); err != nil {
			return m, err
		}
		sol, err := m.State().Solve(ctx)
		if err != nil {
			return m, err
		}
		m.Host = m.State().ToMove()
		if _, value, err := games.Best(m.State(), sol); err != nil || !value.Win {
			continue
		}
		if ok, err := hasTraps(k, sol, m.State(), m.Seed, len(m.Moves), MinTraps); ok || err != nil {
			return m, err
		}
	}
	return match.Match{}, fmt.Errorf("no %s puzzle was found for day %d", k.Name(), day)
}

// hasTraps reports whether every way to win from s, a won state at the given
// ply, meets at least need traps against the bot's replies.
func hasTraps(k kind.Puzzler, sol games.Solution, s games.State, seed int64, ply, need int) (bool, error) {
	var winning []games.Move
	for _, m := range s.Moves() {
		if v, err := sol.Value(s, m); err != nil {
			return false, err
		} else if v.Win {
			winning = append(winning, m)
		}
	}
	if obvious := k.Obvious(s); len(winning) == 1 && len(obvious) > 0 && !slices.Contains(obvious, winning[0]) {
		need--
	}
	if need == 0 || len(winning) == 0 {
		return need == 0, nil
	}
	for _, m := range winning {
		next, err := s.Play(m)
		if err != nil || len(next.Moves()) == 0 {
			return false, err
		}
		reply, err := games.Perfect.Choose(next, sol, match.Dice(seed, ply+1))
		if err != nil {
			return false, err
		}
		if next, err = next.Play(reply); err != nil {
			return false, err
		}
		if ok, err := hasTraps(k, sol, next, seed, ply+2, need); !ok {
			return false, err
		}
	}
	return true, nil
}

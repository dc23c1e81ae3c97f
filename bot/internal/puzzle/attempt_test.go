package puzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// An attempt plays a puzzle move by move as the bot does, apart from the generator's odds.
type attempt struct {
	kind     kind.Kind
	start    games.State
	plies    int // before start
	solution games.Solution
	seed     int64
	reply    *games.Move // the bot's last, or noReply
}

const noReply games.Move = 9

func newAttempt(t *testing.T, k kind.Kind, p match.Position, seed int64) attempt {
	start := Must(games.Replay(Must(k.Start(p.Setup)), p.Moves))
	return attempt{kind: k, start: start, plies: len(p.Moves), solution: Must(start.Solve(t.Context())), seed: seed, reply: new(noReply)}
}

// A rule returns those of the enabled moves that a player picks from at random.
type rule func(s games.State, enabled []games.Move) []games.Move

// livesLost plays one attempt. Three lives lost are a miss.
func (a attempt) livesLost(pick rule, rng *rand.Rand) (lost int) {
	s, ply := a.start, a.plies
	enabled := s.Moves()
	*a.reply = noReply
	for len(enabled) > 0 && lost < 3 {
		moves := pick(s, enabled)
		m := moves[rng.IntN(len(moves))]
		if !a.wins(s, m) {
			lost++
			enabled = slices.DeleteFunc(enabled, func(other games.Move) bool { return other == m })
			continue
		}
		s, ply = a.afterReply(s, m, ply), ply+2
		enabled = s.Moves()
	}
	return lost
}

func (a attempt) wins(s games.State, m games.Move) bool { return Must(a.solution.Value(s, m)).Win }

// afterReply plays m after ply moves, and then the bot's reply if there is one.
func (a attempt) afterReply(s games.State, m games.Move, ply int) games.State {
	s = Must(s.Play(m))
	if len(s.Moves()) == 0 {
		return s
	}
	reply := Must(games.Perfect.Choose(s, a.solution, match.Dice(a.seed, ply+1)))
	*a.reply = reply
	return Must(s.Play(reply))
}

// fewestTraps counts the traps on the easiest win from s.
func (a attempt) fewestTraps(s games.State, ply int) int {
	if len(s.Moves()) == 0 {
		return 0
	}
	winning, obvious := a.perfect(s, s.Moves()), a.kind.Obvious(s)
	var later []int
	for _, m := range winning {
		later = append(later, a.fewestTraps(a.afterReply(s, m, ply), ply+2))
	}
	if len(winning) == 1 && len(obvious) > 0 && !slices.Contains(obvious, winning[0]) {
		return 1 + slices.Min(later)
	}
	return slices.Min(later)
}

// highestScoring returns the moves with the greatest score.
func highestScoring(moves []games.Move, score func(games.Move) int64) (best []games.Move) {
	var top int64
	for _, m := range moves {
		points := score(m)
		switch {
		case best == nil || points > top:
			best, top = []games.Move{m}, points
		case points == top:
			best = append(best, m)
		}
	}
	return best
}

// preferring returns the moves that suit, or all of them if none does.
func preferring(moves []games.Move, suits func(games.Move) bool) []games.Move {
	return highestScoring(moves, func(m games.Move) int64 {
		if suits(m) {
			return 1
		}
		return 0
	})
}

func (a attempt) perfect(s games.State, enabled []games.Move) []games.Move {
	return preferring(enabled, func(m games.Move) bool { return a.wins(s, m) })
}

// learner looks two plies ahead in Ends. In cards it makes a key total if it can, and
// is perfect once 13 or less is left.
func (a attempt) learner(s games.State, enabled []games.Move) []games.Move {
	c, isCards := s.(cards.State)
	if !isCards {
		return highestScoring(enabled, func(m games.Move) int64 {
			next := Must(s.Play(m))
			return worth(s, m) - max(worth(next, ends.Left), worth(next, ends.Right))
		})
	}
	room := c.Limit() - c.Total()
	if room <= 13 {
		return a.perfect(s, enabled)
	}
	return preferring(enabled, func(card games.Move) bool { return (room-int(card))%7 == 0 })
}

// worth returns the number that a move takes, in either game.
func worth(s games.State, m games.Move) int64 {
	e, isEnds := s.(ends.State)
	if !isEnds {
		return int64(m)
	}
	switch row := e.Row(); {
	case len(row) == 0:
		return 0
	case m == ends.Left:
		return row[0]
	default:
		return row[len(row)-1]
	}
}

func guesser(_ games.State, enabled []games.Move) []games.Move { return enabled }

func firstButton(_ games.State, enabled []games.Move) []games.Move { return enabled[:1] }

func lastButton(_ games.State, enabled []games.Move) []games.Move { return enabled[len(enabled)-1:] }

func largest(s games.State, enabled []games.Move) []games.Move {
	return highestScoring(enabled, func(m games.Move) int64 { return worth(s, m) })
}

func smallest(s games.State, enabled []games.Move) []games.Move {
	return highestScoring(enabled, func(m games.Move) int64 { return -worth(s, m) })
}

func (a attempt) obvious(s games.State, enabled []games.Move) []games.Move {
	return preferring(enabled, func(m games.Move) bool { return slices.Contains(a.kind.Obvious(s), m) })
}

// gameLeft is the same for two positions that leave the same game to play: a row and
// its mirror image, or decks that differ only in cards that cannot fit.
func gameLeft(s games.State) string {
	c, isCards := s.(cards.State)
	if !isCards {
		row := s.(ends.State).Row()
		forwards := fmt.Sprint(row)
		slices.Reverse(row)
		return min(forwards, fmt.Sprint(row))
	}
	room := c.Limit() - c.Total()
	var playable [cards.MaxRanks + 1]int
	for rank := 1; rank <= cards.MaxRanks; rank++ {
		playable[rank] = min(c.Left(games.Move(rank)), room/rank)
	}
	return fmt.Sprint(room, playable)
}

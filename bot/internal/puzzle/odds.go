package puzzle

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// lives is how many losing moves end an attempt at a daily or an exercise.
const lives = match.PuzzleLives

// A chance is a probability in whole parts. Floating point may round differently on
// another processor, which could then pick another puzzle for the day.
type chance int64

const (
	percent chance = 60 * 60 * 60 * 60 * 60 * 60 // so that guesses among up to six moves divide it evenly
	certain        = 100 * percent
)

// A span is the chances from low to high, both included.
type span struct{ low, high chance }

func atLeast(low chance) span { return span{low, certain} }
func atMost(high chance) span { return span{0, high} }

func (s span) has(c chance) bool { return s.low <= c && c <= s.high }

// odds holds a player's chance to solve a puzzle, by the lives that they have.
type odds [lives + 1]chance

func (o odds) clean() chance  { return o[1] }
func (o odds) solves() chance { return o[lives] }

// A habit gives the moves that a player tries first, at random. Once those are all
// disabled, or if there are none, the player guesses among the rest.
type habit func(*turn) []games.Move

// oddsOf returns the exact odds of a player from this turn on.
func (t *turn) oddsOf(player habit) (o odds) {
	if t == nil {
		for left := 1; left <= lives; left++ {
			o[left] = certain
		}
		return o
	}

	c := choice{winning: t.winning, favourites: player(t)}
	for _, next := range t.next {
		c.after = append(c.after, next.oddsOf(player))
	}
	for left := 1; left <= lives; left++ {
		o[left] = c.chanceWith(left, t.state.Moves())
	}
	return o
}

// fallsTo reports whether a recipe can solve the puzzle with no life lost, given luck.
func (t *turn) fallsTo(recipe kind.Recipe) bool {
	return t.oddsOf(func(t *turn) []games.Move { return recipe(t.state) }).clean() > 0
}

// A choice is one turn as one player meets it.
type choice struct {
	favourites []games.Move
	winning    []games.Move
	after      []odds // for each winning move
}

// chanceWith returns the chance to solve, with so many lives left and these moves enabled.
func (c choice) chanceWith(left int, enabled []games.Move) chance {
	if left == 0 {
		return 0
	}
	hasFavourite := slices.ContainsFunc(enabled, c.isFavourite)

	var sum, tried chance
	for i, m := range enabled {
		if hasFavourite && !c.isFavourite(m) {
			continue
		}
		tried++
		if win := slices.Index(c.winning, m); win >= 0 {
			sum += c.after[win][left]
		} else {
			sum += c.chanceWith(left-1, slices.Concat(enabled[:i], enabled[i+1:]))
		}
	}
	return sum / tried
}

func (c choice) isFavourite(m games.Move) bool { return slices.Contains(c.favourites, m) }

// byGuesses returns the chance that guesses win from this turn with one life. It may be too small for a [chance].
func (t *turn) byGuesses() (sum float64) {
	if t == nil {
		return 1
	}
	for _, next := range t.next {
		sum += next.byGuesses()
	}
	return sum / float64(len(t.state.Moves()))
}

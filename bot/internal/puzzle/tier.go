package puzzle

import (
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/kind"
)

// A Tier is how hard a daily puzzle or a dealt exercise is.
type Tier uint8

// The tiers, easiest first.
const (
	Gentle Tier = iota // Monday and Tuesday
	Medium             // Wednesday to Friday
	Tough              // Saturday and Sunday
)

func (t Tier) size() kind.Size {
	switch t {
	case Gentle:
		return kind.Short
	case Medium:
		return kind.Middling
	default:
		return kind.Long
	}
}

// drawGrades returns the grade to aim at, and then those to settle for. Each is the
// one before it with a demand dropped. The aim is drawn, so that a tier's puzzles differ.
func (t Tier) drawGrades(rng *rand.Rand) []grade {
	aim := t.drawAim(rng)

	fewerTraps := aim
	fewerTraps.minTraps = 1

	cleanOrNot := fewerTraps
	cleanOrNot.play.learnerClean = atMost(certain)

	deeper := cleanOrNot
	deeper.play.maxTrapDepth = maxDepth

	last := deeper
	last.play.learnerSolves = atMost(certain)
	last.play.guesserClean = atMost(certain)
	last.play.guesserSolves = atMost(certain)
	return []grade{aim, fewerTraps, cleanOrNot, deeper, last}
}

// drawAim keeps a blind guesser's odds low, which in Ends means that nearly every turn
// counts. Only some days of a tier cost the learner a life, so that is drawn.
func (t Tier) drawAim(rng *rand.Rand) grade {
	switch t {
	case Gentle:
		return grade{minTraps: 1, maxTraps: 2, play: playGrade{
			learnerClean:  drawLearnerClean(80*percent, rng),
			learnerSolves: atLeast(certain),
			guesserClean:  atMost(13 * percent),
			guesserSolves: atMost(certain),
			maxTrapDepth:  4,
		}}
	case Medium:
		return grade{minTraps: 1 + rng.IntN(2), maxTraps: 3, play: playGrade{
			learnerClean:  drawLearnerClean(40*percent, rng),
			learnerSolves: atLeast(45 * percent),
			guesserClean:  atMost(certain),
			guesserSolves: atMost(35 * percent),
			beatsRecipes:  true,
			maxTrapDepth:  4,
		}}
	default:
		return grade{minTraps: 2 + rng.IntN(2), maxTraps: 4, play: playGrade{
			learnerClean:  atMost(25 * percent),
			learnerSolves: atLeast(25 * percent),
			guesserClean:  atMost(certain),
			guesserSolves: atMost(25 * percent),
			beatsRecipes:  true,
			maxTrapDepth:  5,
		}}
	}
}

// drawLearnerClean asks, with the given chance, for a puzzle on which the learner is
// likely to keep every life, and otherwise for one that is likely to cost one.
func drawLearnerClean(share chance, rng *rand.Rand) span {
	if chance(rng.Int64N(int64(certain))) < share {
		return atLeast(75 * percent)
	}
	return atMost(25 * percent)
}

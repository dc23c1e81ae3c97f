package ends

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// Rows on which every cheap rule fails are far too rare to draw, so they are found by annealing.

const (
	maxNumber = 20
	maxSteps  = 20_000 // a search that is stuck is better begun again
	// temperature lets about one step in six through that makes a row one point worse.
	temperature = 0.55
)

// A climb is a row that the first player wins, as it is being tweaked.
type climb struct {
	row      []int64
	mostCost int                                       // that the next step may have, past which there is no need to count
	lead     [ends.MaxDeal + 1][ends.MaxDeal + 1]int64 // of the mover, by a stretch's start and its width
}

// A spot is a turn of the first player's.
type spot struct {
	start, width int
	ahead        int64
	reply        games.Move // the last one, or noReply
}

// anneal looks for a row whose cost is 0, and returns the best that it has met. Its sum is odd, so that no game is a tie.
func anneal(length int, rng *rand.Rand, cost func(*climb) int) (best []int64, found bool) {
	c := &climb{row: make([]int64, length), mostCost: math.MaxInt}
	for c.solve() <= 0 || c.lead[0][length]%2 == 0 {
		for i := range c.row {
			c.row[i] = 1 + rng.Int64N(maxNumber)
		}
	}

	current := cost(c)
	best, least := slices.Clone(c.row), current
	for step := 0; least > 0 && step < maxSteps; step++ {
		i, j := rng.IntN(length), rng.IntN(length)
		oldI, oldJ := c.row[i], c.row[j]
		c.row[i] = 1 + rng.Int64N(maxNumber)
		if (c.row[i]-oldI)%2 != 0 { // another number keeps the sum odd
			c.row[j] = (c.row[j] - 1) ^ 1 + 1
		}

		next := math.MaxInt
		c.mostCost = current + int(rng.ExpFloat64()*temperature)
		if c.solve() > 0 {
			next = cost(c)
		}
		if next > c.mostCost {
			c.row[j], c.row[i] = oldJ, oldI
			continue
		}
		if current = next; current < least {
			least = current
			copy(best, c.row)
		}
	}
	return best, least == 0
}

// solve fills the interval table, and returns the first player's margin.
func (c *climb) solve() int64 {
	for width := 1; width <= len(c.row); width++ {
		for start := 0; start+width <= len(c.row); start++ {
			c.lead[start][width] = max(c.row[start]-c.lead[start+1][width-1], c.row[start+width-1]-c.lead[start][width-1])
		}
	}
	return c.lead[0][len(c.row)]
}

// take returns the number at an end of a stretch, and where the rest starts.
func (c *climb) take(start, width int, end games.Move) (number int64, rest int) {
	if end == ends.Left {
		return c.row[start], start + 1
	}
	return c.row[start+width-1], start
}

func (c *climb) worth(start, width int, end games.Move) int64 {
	number, rest := c.take(start, width, end)
	return number - c.lead[rest][width-1]
}

func (c *climb) start() spot { return spot{width: len(c.row), reply: noReply} }

func (c *climb) wins(at spot, end games.Move) bool {
	return at.ahead+c.worth(at.start, at.width, end) > 0
}

// after returns the turn that follows a move and a reply, and whether perfect play may make that reply.
func (c *climb) after(at spot, end, reply games.Move) (next spot, isBest bool) {
	mine, start := c.take(at.start, at.width, end)
	theirs, rest := c.take(start, at.width-1, reply)
	isBest = c.worth(start, at.width-1, reply) == c.lead[start][at.width-1]
	return spot{start: rest, width: at.width - 2, ahead: at.ahead + mine - theirs, reply: reply}, isBest
}

// byGuesses returns the chance that guesses win from a turn, and the fewest traps on the way.
func (c *climb) byGuesses(at spot) (chance float64, traps int) {
	if at.width == 1 {
		return 1, 0
	}
	traps = at.width
	for _, end := range bothEnds() {
		next, isBest := c.after(at, end, ends.Left)
		if !isBest {
			next, _ = c.after(at, end, ends.Right)
		}
		if c.wins(at, end) {
			later, laterTraps := c.byGuesses(next)
			chance += later / 2
			traps = min(traps, laterTraps)
		}
	}
	if left, right := largerEnd(c.row[at.start:][:at.width], at.reply); left != right && !c.wins(at, better(left, right)) {
		traps++
	}
	return chance, traps
}

// tensionShort adds up by how many the easiest win falls short of passing so many traps, and by
// how much guesses fare better than if either end won on only one turn.
func (c *climb) tensionShort(leastTraps int) int {
	const mostFreeTurns = 1
	chance, traps := c.byGuesses(c.start())
	_, exponent := math.Frexp(chance)
	freeTurns := len(c.row)/2 + exponent - 1
	return max(0, leastTraps-traps) + max(0, freeTurns-mostFreeTurns)
}

// livesShort adds up by how many each of the rules falls short of losing so many lives.
func (c *climb) livesShort(rules []cheapRule, lives int) (short int) {
	for _, rule := range rules {
		short += lives - c.livesLost(rule, c.start(), lives)
		if short > c.mostCost {
			break
		}
	}
	return short
}

// livesLost counts, up to most, those that a rule loses from a turn with all the luck in its ties and in Sente's.
func (c *climb) livesLost(rule cheapRule, at spot, most int) int {
	if at.width == 1 || most <= 0 {
		return 0
	}
	left, right := rule(c.row[at.start:][:at.width], at.reply)
	for _, end := range bothEnds() {
		lost := 0
		if left != right && end != better(left, right) {
			lost = 1
		}
		if !c.wins(at, end) || lost == 1 && c.wins(at, otherEnd(end)) {
			continue
		}
		for _, reply := range bothEnds() {
			if next, isBest := c.after(at, end, reply); isBest {
				most = min(most, lost+c.livesLost(rule, next, most-lost))
			}
		}
	}
	return most
}

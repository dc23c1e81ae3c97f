package ends

import "math/rand/v2"

// The lengths that [Deal] accepts.
const (
	MinDeal = 4
	MaxDeal = 24
)

const (
	// maxDealt keeps the sums easy to do in one's head.
	maxDealt = 20
	// minTrickless is the shortest odd length at which a deal beats every rule.
	minTrickless = 7
)

// Deal returns a random row worth playing: its sum is odd, so there is no tie;
// the first player can win it; and [LargerEnd] loses it against perfect play,
// however either side breaks its ties. If the length is odd and at least 7, so
// does every other [Rule]. The numbers are from 1 to 20.
func Deal(length int, rng *rand.Rand) ([]int64, error) {
	if length < MinDeal || length > MaxDeal {
		return nil, badLength(length)
	}
	rules := rulesBeaten(length)
	// Most rows that beat the rules do so on the first move, which would make
	// "open with the smaller end" the new trick. So half of the deals punish that,
	// except at the shortest length, where such rows are too rare.
	spoilSmaller := length%2 == 1 && length > minTrickless && rng.IntN(2) == 0
	d := dealer{row: make([]int64, length)}
	for {
		d.drawWon(rng)
		if spoilSmaller && d.smallerEndWins() {
			continue
		}
		if d.beats(rules) {
			return d.row, nil
		}
	}
}

func rulesBeaten(length int) []Rule {
	if length%2 == 0 || length < minTrickless {
		return []Rule{LargerEnd}
	}
	return Rules()
}

// A dealer tries rows in place, since hundreds are rejected for each one kept.
type dealer struct {
	row  []int64
	lead [MaxDeal + 1][MaxDeal + 1]int64 // as in [Table]
}

// draw fills the row afresh, and returns its sum.
func (d *dealer) draw(rng *rand.Rand) (sum int64) {
	for i := range d.row {
		d.row[i] = 1 + rng.Int64N(maxDealt)
		sum += d.row[i]
	}
	return sum
}

// drawWon draws and solves a row with an odd sum that the first player can win.
func (d *dealer) drawWon(rng *rand.Rand) {
	for {
		sum := d.draw(rng)
		if sum%2 == 1 && d.solve() > 0 {
			return
		}
	}
}

// solve fills lead as [State.Table] does, and returns the first player's margin.
func (d *dealer) solve() int64 {
	n := len(d.row)
	for w := 1; w <= n; w++ {
		for i := range n - w + 1 {
			d.lead[w][i] = max(d.values(i, w))
		}
	}
	return d.lead[n][0]
}

// values returns the mover's lead after each end of the w numbers from i.
func (d *dealer) values(i, w int) (left, right int64) {
	return d.row[i] - d.lead[w-1][i+1], d.row[i+w-1] - d.lead[w-1][i]
}

func (d *dealer) smallerEndWins() bool {
	first, last := d.row[0], d.row[len(d.row)-1]
	left, right := d.values(0, len(d.row))
	return first <= last && left > 0 || last <= first && right > 0
}

func (d *dealer) beats(rules []Rule) bool {
	for _, r := range rules {
		if d.canWin(r, 0, len(d.row), 0) {
			return false
		}
	}
	return true
}

// canWin reports whether some first player who follows r, and is ahead by
// margin with the w numbers from i left, beats some perfect second player.
func (d *dealer) canWin(r Rule, i, w int, margin int64) bool {
	sign := int64(1 - (len(d.row)-w)%2*2) // +1 on the first player's turn
	if won := margin+sign*d.lead[w][i] > 0; !won || w < 2 {
		return won
	}
	left, right := d.values(i, w)
	if sign > 0 {
		left, right = r.Scores(d.row[i : i+w])
	}
	return left >= right && d.canWin(r, i+1, w-1, margin+sign*d.row[i]) ||
		right >= left && d.canWin(r, i, w-1, margin+sign*d.row[i+w-1])
}

package match

import (
	"math"
	"testing"
	"time"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.after([]score{
		{Rating{Value: 1400, Deviation: 30}, 1}, {Rating{Value: 1550, Deviation: 100}, 0}, {Rating{Value: 1700, Deviation: 300}, 0},
	})
	// His figures come from rounded intermediate steps.
	if math.Abs(got.Value-1464.06) > 0.02 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 1e-5 {
		t.Errorf("got %+v", got)
	}
	t.Logf("%.3f (%.3f)", got.Value, got.Deviation)
}

func TestARatingSettlesWithPlayAndWidensWithout(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	ratings, draw := [2]Rating{NewRating(), NewRating()}, Match{PreviousWinner: 0, Winner: 1, Updated: now}
	for ratings[0].Provisional(now) && ratings[0].Matches < 100 {
		after := draw.Rate(ratings).newRatings
		ratings = [2]Rating{after[0].Rating, after[1].Rating}
	}
	if r := ratings[0]; r.Matches < 5 || r.Matches > 20 || r.Rounded() != 1500 || !r.Provisional(now.AddDate(1, 0, 0)) {
		t.Errorf("got %+v", r)
	}
}

func TestAnIdleOpponentsRatingCountsForLess(t *testing.T) {
	now := time.Date(2027, time.March, 1, 0, 0, 0, 0, time.UTC)
	gain := func(opponentIdle time.Duration) float64 {
		steady := Rating{Value: 1500, Deviation: 60, Volatility: 0.06, Updated: now}
		opponent := steady
		opponent.Updated = now.Add(-opponentIdle)
		won := Match{Updated: now} // the first seat took both games
		return won.Rate([2]Rating{steady, opponent}).newRatings[0].Value - steady.Value
	}
	if fresh, stale := gain(0), gain(200*idlePeriod); stale >= fresh || stale <= 0 {
		t.Errorf("a win gains %v, and against somebody long away %v", fresh, stale)
	}
}

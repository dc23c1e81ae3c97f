package puzzle

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

const maxTable = 256 << 10

func bothKinds() kind.Set { return kind.Set{endskind.Kind{}, cardskind.Kind{}} }

func tiers() []Tier { return []Tier{Gentle, Medium, Tough} }

func dayOf(date string) int { return Day(Must(time.Parse(time.DateOnly, date))) }

// A change here changes everyone's puzzle, so it must go out at midnight UTC.
func TestTheseDatesKeepTheirPuzzles(t *testing.T) {
	for date, want := range map[string]string{
		"2027-01-01": "cards Ax3 2x3 3x4 4x1 5x4 6x1 to 31 [2 3 5 1 2]",
		"2027-01-02": "ends 20 7 6 14 1 9 19 9 18 18 19 18 4 13 17 8 17 []",
		"2027-01-03": "cards Ax4 2x4 3x2 4x3 5x4 6x2 to 31 [3 3]",
		"2027-01-06": "ends 12 14 10 6 13 16 1 6 3 6 18 4 12 20 12 []",
		"2028-02-29": "cards Ax4 2x1 3x1 4x2 5x3 6x2 to 31 [6 5 5 2]",
		"2030-07-15": "ends 13 12 2 10 19 8 14 20 3 []",
		"2030-07-16": "cards Ax4 2x4 3x4 4x1 5x1 6x1 to 31 [6 4 3 5]",
	} {
		m := Must(ForDay(t.Context(), bothKinds(), dayOf(date)))
		if got := fmt.Sprintf("%s %s %v", m.Kind, m.Setup, m.Moves); got != want {
			t.Errorf("%s: got %q, want %q", date, got, want)
		}
	}
}

func TestADealIsWonAndFollowsItsSeed(t *testing.T) {
	t.Parallel()
	for _, k := range puzzlers() {
		for _, tier := range tiers() {
			seen := map[string]bool{}
			for _, seed := range []int64{math.MinInt64, -1, 0, 1, math.MaxInt64} {
				p := Must(Deal(t.Context(), k, tier, seed))
				if again := Must(Deal(t.Context(), k, tier, seed)); !reflect.DeepEqual(p, again) {
					t.Errorf("seed %d dealt %v, and then %v", seed, p, again)
				}

				a := newAttempt(t, k, p, seed)
				if lost := a.livesLost(a.perfect, rand.New(rand.NewPCG(1, 1))); lost > 0 {
					t.Errorf("%v %s: %v cannot be won", tier, k.Name(), p)
				}
				if a.fewestTraps(a.start, a.plies) == 0 {
					t.Errorf("%v %s: %v has no trap", tier, k.Name(), p)
				}
				seen[gameLeft(a.start)] = true
			}
			if len(seen) < 5 {
				t.Errorf("%v %s: five seeds dealt %d games", tier, k.Name(), len(seen))
			}
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for _, k := range puzzlers() {
		for _, tier := range tiers() {
			b.Run(k.Name()+"/"+tier.String(), func(b *testing.B) {
				for seed := int64(0); b.Loop(); seed++ {
					Must(Deal(b.Context(), k, tier, seed))
				}
			})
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

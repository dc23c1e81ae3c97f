package puzzle

import (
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

func bothKinds() kind.Set { return kind.Set{endskind.Kind{}, cardskind.Kind{}} }

func tiers() []Tier { return []Tier{Gentle, Medium, Tough} }

func dayOf(date string) int { return Day(Must(time.Parse(time.DateOnly, date))) }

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

func puzzlers() []kind.Kind { return bothKinds() }

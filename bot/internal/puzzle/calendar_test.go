package puzzle

import (
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
)

func TestTheWeekGetsHarder(t *testing.T) {
	monday := dayOf("2027-01-04")
	for i, want := range []Tier{Gentle, Gentle, Medium, Medium, Medium, Tough, Tough, Gentle} {
		if got := TierOn(monday + i); got != want {
			t.Errorf("%v is %v, want %v", Date(monday+i).Weekday(), got, want)
		}
	}
}

func TestAGameDoesNotMeetALotTwiceIn1000Days(t *testing.T) {
	type slot struct {
		group
		lot kind.Lot
	}
	lastUsed, counts := map[slot]int{}, map[Tier]int{}
	for day := range 30_000 {
		tier, lot := TierOn(day), lotOn(day)
		if counts[tier] == 0 {
			counts[tier] = lot.Count
		}
		if lot.Index < 0 || lot.Index >= lot.Count || lot.Count != counts[tier] {
			t.Fatalf("day %d has lot %+v", day, lot)
		}

		s := slot{group{KindOn(bothKinds(), day).Name(), tier}, lot}
		if earlier, used := lastUsed[s]; used && day-earlier <= 1000 {
			t.Fatalf("days %d and %d share %+v", earlier, day, s)
		}
		lastUsed[s] = day
	}
}

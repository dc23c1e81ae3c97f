package cards

import (
	"testing"

	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestTheWorkedExampleOfLanes(t *testing.T) {
	rules := newLaneRules[uint32](newLayout(Must(Pack{1: 2, 2: 1}.Start(3))))
	open := rules.fits[3]
	if open != 0b11111 {
		t.Fatalf("lanes %b fit", open)
	}
	if won := rules.beats[0][open]; won != 0b01010 {
		t.Errorf("lanes %b are won", won)
	}
	if lost := rules.settle(open); lost != 0b10101 {
		t.Errorf("lanes %b are lost", lost)
	}
}

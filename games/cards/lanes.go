package cards

// groupLanes is how many lanes one look-up settles. Larger groups are no faster
// on a full pack, and their tables cost a small game more than its solve.
const groupLanes = 5

// laneRules is the part of the game that is played within a word: the cards of
// the lane ranks. It is the same for every word of a table.
//
// Take two aces and one 2 as the lane ranks. A lane's number is the aces played
// plus three for the 2, so an ace leads one lane up, and the 2 three lanes up:
//
//	lane      0    1    2    3    4    5
//	played    -    A    AA   2    A2   AA2
//	sum       0    1    2    2    3    4
//	leads to  1,3  2,4  5    4    5    -
//	group     0    0    0    0    0    1
//
// With room for 3, fits[3] is lanes 0 to 4. Say that no higher rank wins any of
// them, so that all five are open. Group 1 has no open lane, and closes nothing.
// In group 0, the highest open lane, 4, is lost, so lanes 1 and 3 win by moving
// to it. The next that is still open, 2, is lost too, and so is lane 0, whose
// cards both lead to won lanes. So beats[0][0b11111] is lanes 1 and 3, and
// settle leaves lanes 0, 2 and 4 as the lost ones.
type laneRules[W word] struct {
	// fits[room] is the lanes whose cards add up to no more.
	fits []W
	// beats[g][open] is the lanes that win by a card into group g, where open is
	// the group's lanes that no card out of the group wins.
	beats [][1 << groupLanes]W
}

func newLaneRules[W word](l *layout) laneRules[W] {
	fits := make([]W, l.room+1)
	beats := make([][1 << groupLanes]W, (l.lanes+groupLanes-1)/groupLanes)
	for lane := range l.lanes {
		var before W // the lanes that are one card short of this one
		sum := 0
		for r := 1; r <= l.lastLane; r++ {
			if n := l.digit(lane, r); n > 0 {
				before |= 1 << (lane - l.stride[r])
				sum += n * r
			}
		}
		if sum <= l.room {
			fits[sum] |= 1 << lane
		}
		// Where this is the highest open lane of its group, it is lost. That
		// closes those before it, and what stays open has an earlier entry.
		group, place := &beats[lane/groupLanes], lane%groupLanes
		bit, closed := 1<<place, int(before>>(lane-place))
		for lower := range bit {
			group[bit|lower] = before | group[lower&^closed]
		}
	}
	for room := range l.room {
		fits[room+1] |= fits[room]
	}
	return laneRules[W]{fits: fits, beats: beats}
}

// settle returns which of the open lanes, those that no higher rank wins, are
// lost. Every card leads to a higher lane, so from the top group down, each
// finds the lanes that a card out of it wins already closed.
// Cost: a look-up for each group, and no branch that depends on the lanes.
func (r *laneRules[W]) settle(open W) W {
	for g := len(r.beats) - 1; g >= 0; g-- {
		group := uint64(open) >> (g * groupLanes & 63) // in this form, a bare shift
		open &^= r.beats[g][group%(1<<groupLanes)]
	}
	return open
}

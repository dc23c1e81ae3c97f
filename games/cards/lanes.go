package cards

// groupLanes is how many lanes one look-up settles. Larger groups are no faster
// on a full pack, and their tables cost a small game more than its solve.
const groupLanes = 5

// laneRules is the part of the game that is played within a word: the cards of
// the lane ranks. It is the same for every word of a table.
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
	return laneRules[W]{fits, beats}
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

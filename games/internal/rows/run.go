package rows

import "github.com/sente-bot/sente/games"

// A run is a stretch of items with only separators between them. One of a
// text's runs is the row.
type run struct {
	span
	numbers []int64 // a part of the splitter's
	count   int
	fault   games.Cause // of the first item or gap that is wrong
	faultAt span

	before, after           token // the nearest that are no separators
	commaBefore, commaAfter bool
	depth                   int
	firstLine, lastLine     int
	leadWords               int // before it on its line
	wordsBefore             int // before it in the whole text

	gaps           [gapKinds]gapUse
	lines          int  // not counting those that only continue the one above
	firstPair      span // the first two items that share a line
	misaligned     span // two items, one above the other, that are in different columns
	firstLineCount int  // how many items the first line has, if there are more lines
	bullets        int
	indent         int // how many empty cells stand before its first item

	quotes      int  // double quotation marks between its items
	quotedComma span // the first two items that share one pair of them
}

// The ways to separate two items on one line.
const (
	tightComma = iota // 1,2
	looseComma        // 1, 2
	oneSpace
	spaces
	column // a tab, ; or |
	gapKinds
)

// A gapUse records how a run uses one kind of gap.
type gapUse struct {
	used  bool
	first span // the two items around its first use
	// plain is set once it is followed by anything but three digits, which
	// shows that it does not group thousands.
	plain bool
}

func (r *run) bracketed() bool { return r.before.kind == opener && r.after.kind == closer }

func (r *run) hasCommas() bool { return r.gaps[tightComma].used || r.gaps[looseComma].used }

func (r *run) fail(cause games.Cause, at span) {
	if r.fault == "" {
		r.fault, r.faultAt = cause, at
	}
}

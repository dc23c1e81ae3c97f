package rows

import "github.com/sente-bot/sente/games"

// A run is a stretch of items with only separators between them. In
// "player 1 has [8, 15, 3]" the runs are "1" and "8, 15, 3", and one is the row.
type run struct {
	span
	numbers []int64     // a part of the splitter's, set once the piece is split
	count   int         // of items so far
	fault   games.Cause // of the first item or separator that is wrong
	faultAt span

	// What stands around it.
	before, after           token // the nearest tokens that are no separators
	commaBefore, commaAfter bool  // a comma parts it from that token
	depth                   int   // of the brackets that are open at its start
	firstLine, lastLine     int
	leadWords               int // words before it on its line
	wordsBefore             int // words before it in the whole piece

	// How it is laid out.
	gaps           [gapKinds]gapUse
	lines          int  // not counting those that only continue the one above
	firstLineCount int  // items on its first line, if there are more lines
	firstPair      span // the first two items that share a line
	misaligned     span // two items, one above the other, that are in different columns
	bullets        int  // items that follow a "- "
	indent         int  // empty cells before its first item

	quotes      int  // double quotation marks between its items
	quotedComma span // the first two items that share one pair of them
}

// A gapKind is a way to separate two items on one line.
type gapKind int

const (
	tightComma gapKind = iota // 1,2
	looseComma                // 1, 2
	oneSpace
	spaces
	cellMark // a tab, ; or |
	gapKinds // how many kinds there are
)

// A gapUse records how a run uses one kind of gap.
type gapUse struct {
	used  bool
	first span // the two items around its first use
	// onlySeparates is set once it is followed by anything but three digits,
	// which shows that it does not group thousands.
	onlySeparates bool
}

func (u gapUse) mayGroupThousands() bool { return u.used && !u.onlySeparates }

func (r *run) bracketed() bool { return r.before.kind == opener && r.after.kind == closer }

func (r *run) hasCommas() bool { return r.gaps[tightComma].used || r.gaps[looseComma].used }

// isLone reports whether it has a single item.
func (r *run) isLone() bool { return len(r.numbers) == 1 }

// isOneALine reports whether no two of its items share a line.
func (r *run) isOneALine() bool { return r.firstPair.isEmpty() }

// startsWithLoneLine reports whether it is two lines, the first of a single item.
func (r *run) startsWithLoneLine() bool { return r.lines == 2 && r.firstLineCount == 1 }

// hasWordAfter reports whether a word follows it on its last line.
func (r *run) hasWordAfter() bool { return r.after.isWord() && r.after.line == r.lastLine }

// withBrackets returns the span of a bracketed run, from its opener to its closer.
func (r *run) withBrackets() span { return span{r.before.start, r.after.end} }

// claim returns what the run explains of the text if it is a row, and in what role.
func (r *run) claim() (span, role) {
	switch {
	case r.bracketed():
		return r.withBrackets(), closed
	case r.isOneALine():
		return r.span, bareColumn
	case r.gaps[cellMark].used:
		return r.span, rowOfCells
	default:
		return r.span, bareRow
	}
}

// fail records a fault, unless there is an earlier one.
func (r *run) fail(cause games.Cause, at span) {
	if r.fault == "" {
		r.fault, r.faultAt = cause, at
	}
}

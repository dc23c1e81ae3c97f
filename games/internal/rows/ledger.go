package rows

import "slices"

// A ledger records what the steps did with each part of a text, so that the last
// step can find the parts that none of them explained.
type ledger struct {
	claims    []claim
	omissions []omission // up to maxOmissions
	unlisted  int        // the omissions beyond those
}

// maxOmissions bounds the memory that a text of remarks can take.
const maxOmissions = 1000

// A claim is a part of the text that a step has explained.
type claim struct {
	span
	role role
}

// A role says whether the text beside a claim could be one more of its numbers.
type role uint8

const (
	// closed is a list in brackets, a table, a count, a heading or a sample's output.
	// What stands beside it is no part of it.
	closed     role = iota
	bareRow         // numbers with spaces or commas between them
	rowOfCells      // numbers with tabs, ; or | between them
	bareColumn      // one number to a line
)

// An omission is something that was left out, and that the note must name.
type omission struct {
	span
	quote string // if the span itself is not what to quote
}

func (l *ledger) claim(at span, r role) { l.claims = append(l.claims, claim{at, r}) }

// leaveOut explains a part of the text by naming it in the note.
func (l *ledger) leaveOut(at span) {
	l.claim(at, closed)
	l.mention(omission{span: at})
}

// mention names something in the note. By itself, it is for what lies inside a claim.
func (l *ledger) mention(o omission) {
	if l.isFull() {
		l.unlisted++
		return
	}
	l.omissions = append(l.omissions, o)
}

// isFull reports whether a further omission would only be counted, and not quoted.
func (l *ledger) isFull() bool { return len(l.omissions) >= maxOmissions }

// mentionsWithin reports whether the note names any part of a span.
func (l *ledger) mentionsWithin(at span) bool {
	return slices.ContainsFunc(l.omissions, func(o omission) bool { return at.contains(o.start) })
}

func (l *ledger) merge(other ledger) {
	l.claims = append(l.claims, other.claims...)
	for _, o := range other.omissions {
		l.mention(o)
	}
	l.unlisted += other.unlisted
}

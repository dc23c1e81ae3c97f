package ends

import (
	"fmt"

	"github.com/sente-bot/sente/games"
)

// String returns the numbers left, the totals by seat, and the turn or the winner:
// "[5 233 7] 1:0, second to move".
func (s State) String() string {
	if o, over := s.Outcome(); over {
		return "[] " + o.String()
	}
	return fmt.Sprintf("%d %d:%d, %v to move", s.row[s.lo:s.hi], s.totals[games.First], s.totals[games.Second], s.ToMove())
}

// String returns the outcome and the line: "first wins, 7 to 2; line RL".
// Without it, an Answer would print as just the Outcome that it embeds.
func (a Answer) String() string {
	line := make([]byte, 0, len(a.Line))
	for _, m := range a.Line {
		line = append(line, Name(m)...)
	}
	return fmt.Sprintf("%v; line %s", a.Outcome, line)
}

// String says what was solved, and leaves out the cells.
func (t *Table) String() string {
	return fmt.Sprintf("table of %d", t.row[t.offset:][:max(0, len(t.lead)-1)])
}

package ends

import (
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// Course implements [kind.Kind]. Each row is won by its lesson's method, and lost by
// taking the larger end.
func (Kind) Course(p *locale.Printer) [kind.CourseLength]kind.Lesson {
	working := func(word func(*locale.Printer, []int64) string) func(games.State) string {
		return func(s games.State) string { return word(p, s.(ends.State).Row()) }
	}
	return [...]kind.Lesson{
		{Title: p.T("ends.course.trap_title"), Text: p.T("ends.course.trap"), Setup: "4 9 1 3"},
		{Title: p.T("ends.course.count_title"), Text: p.T("ends.course.count"), Setup: "6 9 5 1 4", Working: working(nextMoves)},
		{Title: p.T("ends.course.sets_title"), Text: p.T("ends.course.sets"), Setup: "1 2 7 4 9 6", Working: working(setSums)},
		{Title: p.T("ends.course.peak_title"), Text: p.T("ends.course.peak"), Setup: "5 1 6 14 11", Working: working(foldSteps)},
		{Title: p.T("ends.course.fold_title"), Text: p.T("ends.course.fold"),
			Setup: "12 15 6 7 14 3 1 5 8", Working: working(foldSteps)},
	}
}

// nextMoves sets each end of a row beside the most that the opponent could take next.
// A move can be refused only where there are two, so the row has at least two numbers.
func nextMoves(p *locale.Printer, row []int64) string {
	last := len(row) - 1
	return p.T("ends.course.next_moves", locale.Args{
		"Left":       locale.Int(row[0]),
		"AfterLeft":  locale.Int(max(row[1], row[last])),
		"Right":      locale.Int(row[last]),
		"AfterRight": locale.Int(max(row[0], row[last-1])),
	})
}

// setSums adds up every second number from each end of a row of even length.
func setSums(p *locale.Printer, row []int64) string {
	left, right := ends.Alternating(row)
	return p.T("ends.course.sums", locale.Args{"Left": locale.Int(left), "Right": locale.Int(right)})
}

// foldSteps shows each fold, leftmost peak first, and then the folded row.
func foldSteps(p *locale.Printer, row []int64) string {
	var steps []string
	rest := row
	for i := 1; i < len(rest)-1; i++ {
		three := rest[i-1 : i+2]
		folded := ends.Fold(three)
		if len(folded) == 1 {
			steps = append(steps, "`"+setup(three)+"` → `"+setup(folded)+"`")
			rest = slices.Concat(rest[:i-1], folded, rest[i+2:])
			i = 0 // the new number may have made a peak further left
		}
	}
	return discord.Lines(strings.Join(steps, ", "), fold(row).result(p))
}

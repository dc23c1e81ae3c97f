package ends

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// totals is plain minimax, for the mover and then the other.
func totals(row []int64) (mine, theirs int64) {
	if len(row) == 0 {
		return 0, 0
	}
	leftTop, leftBottom := totals(row[1:])
	rightTop, rightBottom := totals(row[:len(row)-1])
	if row[0]+leftBottom >= row[len(row)-1]+rightBottom {
		return row[0] + leftBottom, leftTop
	}
	return row[len(row)-1] + rightBottom, rightTop
}

func TestEveryFigureOfAnExplanationIsTrue(t *testing.T) {
	p, rng := Must(locale.Load()).English, rand.New(rand.NewPCG(4, 4))
	for range 300 {
		row := make([]int64, 2+rng.IntN(8))
		for i := range row {
			row[i] = rng.Int64N(25) - 8
		}
		var want []int64
		last := len(row) - 1
		want = append(want, row...)
		for i := range row {
			want = append(want, row[i])
			for j := i; j <= last; j++ {
				top, bottom := totals(row[i : j+1])
				want = append(want, top, bottom)
			}
		}
		a, b := row[0], row[last]
		aTop, aBottom := totals(row[1:])
		bTop, bBottom := totals(row[:last])
		top, bottom := totals(row)
		want = append(want, a, aTop, aBottom, a, aBottom, a+aBottom, b, bTop, bBottom, b, bBottom, b+bBottom,
			max(a+aBottom, b+bBottom), bottom, a, aTop-aBottom, b, bTop-bBottom, max(a-aTop+aBottom, b-bTop+bBottom))
		if sums := [2]int64{}; len(row)%2 == 0 {
			for i, x := range row {
				sums[i%2] += x
			}
			want = append(want, sums[:]...)
		}
		if folded := foldAll(row); len(folded) < len(row) {
			want = append(want, folded...)
		}
		text := Must(Explanation(t.Context(), p, row))
		if got := regexp.MustCompile(`-?\d+`).FindAllString(text, -1); fmt.Sprint(got) != fmt.Sprint(want) || top != max(a+aBottom, b+bBottom) {
			t.Fatalf("want the figures %v in:\n%s", want, text)
		}
	}
}

func TestTheLessonsRowsShowWhatItSays(t *testing.T) {
	text := Must(Lesson(t.Context(), Must(locale.Load()).English, func(row []int64) string { return fmt.Sprint(row) }))
	even, odd := lessonRows()
	top, bottom := totals(even)
	for _, want := range []string{
		"[3 2 2 3 1 2]\nThe odd positions add up to 6 and the even ones to 7. Take 2 (right)", "you win 7 to 6",
		fmt.Sprintf("wins this one %d to %d", top, bottom),
		"5 9 6 becomes 5 + 6 − 9 = 2. The row folds to `4, 1, 2`.", "folds to `10, 0, -12, 3, 20`",
		fmt.Sprintf("picks 6 (right), which loses by %d. 4 (left) wins by %d.", lead(odd[:4])-6, 4-lead(odd[1:])),
	} {
		if !strings.Contains(text, want) || top <= 7 || lead(odd[:4]) <= 6 || lead(odd[1:]) >= 4 {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/picture"
)

// The ladder chart's layout, in pixels.
const (
	courseWidth, courseHeight = 900.0, 460.0
	courseLeft, courseRight   = 110.0, courseWidth - 40
	courseTop, courseBottom   = 80.0, courseHeight - 70

	courseShown = 200 // puzzles, the latest
)

// ladderChart draws the course of somebody's puzzle ratings, with a line for each game. There is none until it has a shape.
func ladderChart(p *locale.Printer, kinds kind.Set, ladders []match.Ladder) ([]discord.File, error) {
	courses := make([][]int, len(kinds))
	longest := 0
	for _, l := range ladders {
		if i := slices.IndexFunc(kinds, func(k kind.Kind) bool { return k.Name() == l.Kind }); i >= 0 {
			course := append([]int{match.FirstLadderRating}, l.Course...)
			courses[i] = course[max(0, len(course)-1-courseShown):]
			longest = max(longest, len(courses[i])-1)
		}
	}
	if longest < 2 {
		return nil, nil
	}
	face, err := picture.Face(28)
	if err != nil {
		return nil, err
	}

	all := slices.Concat(courses...)
	step := 100 * (1 + (slices.Max(all)-slices.Min(all))/500)
	low, high := slices.Min(all)/step*step, (slices.Max(all)/step+1)*step
	x := func(puzzle int) float64 {
		return courseLeft + (courseRight-courseLeft)*float64(puzzle)/float64(longest)
	}
	y := func(rating int) float64 {
		return courseBottom - (courseBottom-courseTop)*float64(rating-low)/float64(high-low)
	}

	c := picture.New(courseWidth, courseHeight, face)
	for rating := low; rating <= high; rating += step {
		c.Box(picture.Translucent(picture.Grey), courseLeft, y(rating)-0.5, courseRight-courseLeft, 1)
		c.Text(locale.Int(rating), picture.Grey, courseLeft-16, y(rating), picture.AlignRight)
	}
	for puzzle := 0; puzzle <= longest; puzzle += picture.LabelInterval(x(1)-x(0), 90) {
		c.Text(locale.Int(puzzle), picture.Grey, x(puzzle), courseBottom+36, picture.AlignCentre)
	}

	// The picture's font has no Japanese, so a line is named as its command is. Each has a shape as well as a colour.
	for i, course := range courses {
		colour, mark := picture.Blue, c.Disc
		if i%2 == 1 {
			colour, mark = picture.Orange, c.Diamond
		}
		for puzzle := 1; puzzle < len(course); puzzle++ {
			c.Line(colour, x(puzzle-1), y(course[puzzle-1]), x(puzzle), y(course[puzzle]))
		}
		if last := len(course) - 1; last > 0 {
			mark(colour, x(last), y(course[last]), 10)
			left := courseLeft + 260*float64(i)
			mark(colour, left+10, 36, 10)
			c.Text(kinds[i].Name()+" "+locale.Int(course[last]), colour, left+110, 36, picture.AlignCentre)
		}
	}
	png, err := c.PNG()
	return []discord.File{{Name: "ladder.png", Description: p.T("stats.ladder_alt"), Data: png}}, err
}

package ends

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// intervalPicture draws the DP's triangle. The cell in row i and column j is
// the stretch from number i to number j, so the whole game is at the top right;
// taking the left end moves down, and taking the right end moves left.
func intervalPicture(row []int64, table *ends.Table, line []games.Move) ([]byte, error) {
	face, err := picture.Face(24)
	if err != nil {
		return nil, err
	}
	n, labels := len(row), digits(row)
	widest := picture.TextWidth(face, labels...)
	for i := range n {
		for j := i; j < n; j++ {
			totals := table.Totals(i, j+1)
			widest = max(widest, picture.TextWidth(face, digits(totals[:])...))
		}
	}
	const height, gap, margin, header = 68.0, 16.0, 20.0, 40.0
	width := max(height, widest+20)
	left := margin + picture.TextWidth(face, labels...) + gap
	corner := func(i, j int) (x, y float64) {
		return left + float64(j)*(width+gap), margin + header + float64(i)*(height+gap)
	}
	right, bottom := corner(n, n)
	c := picture.New(right-gap+margin, bottom-gap+margin, face)

	onPath := map[[2]int]bool{}
	for i, j, ply := 0, n-1, 0; i <= j; ply++ {
		onPath[[2]int{i, j}] = true
		x, y := corner(i, j)
		if line[ply] == ends.Left {
			if i++; i <= j {
				arrow(c, x+width/2, y+height, 0, gap-2)
			}
		} else {
			j--
			arrow(c, x, y+height/2, 2-gap, 0)
		}
	}
	for i, label := range labels {
		x, y := corner(i, i)
		c.Text(label, picture.Ink, x+width/2, margin+header/2-6, 0.5)
		c.Text(label, picture.Ink, x-gap, y+height/2, 1)
		for j := i; j < n; j++ {
			x, _ := corner(i, j)
			fill := picture.PaleGrey
			if onPath[[2]int{i, j}] {
				fill = picture.PaleBlue
				c.Box(picture.Ink, x-3, y-3, width+6, height+6)
			}
			c.Box(fill, x, y, width, height)
			totals := table.Totals(i, j+1)
			c.Text(locale.Int(totals[0]), picture.Blue, x+width/2, y+height*0.29, 0.5)
			c.Text(locale.Int(totals[1]), picture.Orange, x+width/2, y+height*0.71, 0.5)
		}
	}
	return c.PNG()
}

// arrow draws a triangle whose base is centred on x, y and whose tip is dx, dy away.
func arrow(c picture.Canvas, x, y, dx, dy float64) {
	c.SetHexColor(picture.Ink)
	c.MoveTo(x-dy, y-dx)
	c.LineTo(x+dx, y+dy)
	c.LineTo(x+dy, y+dx)
	c.Fill()
}

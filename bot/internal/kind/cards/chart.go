package cards

import (
	"slices"

	"golang.org/x/image/font"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// The chart's layout, from the top: a row of ×, the plot, the band of who is
// winning, and the move numbers.
const (
	chartWidth, chartHeight = 900.0, 680.0
	chartMargin             = 24.0
	plotTop, plotBottom     = 84.0, 540.0
	bandTop, bandHeight     = 572.0, 44.0
	labelHeight             = 34.0
)

// A game on an endless deck can have a thousand plies. Where these would stand closer
// than minSpacing, the chart leaves out the plies' marks, or most of the key totals.
const (
	minSpacing      = 9.0
	minCrossSpacing = 30.0 // between the crosses that it then keeps
)

// Chart draws the running total against the key totals.
func (Kind) Chart(p *locale.Printer, plies []games.Ply, given int, _ kind.Reader) (kind.Chart, error) {
	face, err := picture.Face(28)
	if err != nil {
		return kind.Chart{}, err
	}

	c := newChart(face, plies)
	c.drawKeyTotals()
	c.drawWinners()
	c.drawMoveNumbers(given)
	c.drawTotals()
	png, err := c.PNG()
	if err != nil {
		return kind.Chart{}, err
	}

	span := locale.Args{"From": locale.Int(c.totals[0]), "To": locale.Int(c.totals[len(plies)])}
	caption := p.T("cards.chart.caption")
	if c.pliesAreCrowded() || c.keysAreCrowded() {
		caption = p.T("endless.chart_caption")
	}
	return kind.Chart{PNG: png, Caption: caption, Alt: p.T("cards.chart.alt", span)}, nil
}

// A chart has a column for the start, and one for each ply.
type chart struct {
	picture.Canvas
	face      font.Face
	plies     []games.Ply
	totals    []int   // by column
	keys      []int   // the key totals that are on the chart
	low, high int     // the totals at the bottom and the top
	left      float64 // where the plot begins
	step      float64 // the width of a column
}

func newChart(face font.Face, plies []games.Ply) chart {
	start := plies[0].State.(cards.State)
	totals := []int{start.Total()}
	for i, ply := range plies {
		totals = append(totals, totals[i]+int(ply.Move))
	}

	// A game that stopped early is drawn only as far as the next key total. There
	// always is one, since the limit is a key total.
	keys := start.KeyTotals()
	first, _ := slices.BinarySearch(keys, start.Total())
	last, _ := slices.BinarySearch(keys, totals[len(plies)])

	left := chartMargin + picture.TextWidth(face, locale.Int(keys[last])) + 12
	return chart{
		Canvas: picture.New(chartWidth, chartHeight, face),
		face:   face,
		plies:  plies,
		totals: totals,
		keys:   keys[first : last+1],
		low:    start.Total(),
		high:   keys[last],
		left:   left,
		step:   (chartWidth - chartMargin - left) / float64(len(totals)),
	}
}

func (c chart) x(column int) float64 { return c.left + (float64(column)+0.5)*c.step }

func (c chart) y(total int) float64 {
	return plotBottom - float64(total-c.low)/float64(c.high-c.low)*(plotBottom-plotTop)
}

func (c chart) pliesAreCrowded() bool { return c.step < minSpacing }

func (c chart) keysAreCrowded() bool { return float64(len(c.keys))*minSpacing > plotBottom-plotTop }

// drawKeyTotals draws a line at each, and labels as many as have room, from the highest
// down. If they are crowded, only those with a label get a line.
func (c chart) drawKeyTotals() {
	freeFrom := 0.0 // the highest place that the next label may have
	for _, key := range slices.Backward(c.keys) {
		y := c.y(key)
		hasLabel := y >= freeFrom
		if hasLabel || !c.keysAreCrowded() {
			c.Box(picture.Translucent(picture.Grey), c.left, y-1, chartWidth-chartMargin-c.left, 2)
		}
		if hasLabel {
			c.Text(locale.Int(key), picture.Ink, c.left-12, y, picture.AlignRight)
			freeFrom = y + labelHeight
		}
	}
}

// drawWinners draws the band that shows who was winning, and a × over each ply that changed it.
func (c chart) drawWinners() {
	var changes []float64 // the x of each ply that threw the win away
	for i, ply := range c.plies {
		if ply.Mark == games.ThrewWin {
			changes = append(changes, c.x(i+1))
		}
	}

	winner := c.plies[0].State.ToMove()
	if !c.plies[0].Before.Win {
		winner = winner.Other()
	}
	from := c.left
	for _, x := range changes {
		c.drawBand(winner, from, x)
		winner = winner.Other()
		from = x
	}
	c.drawBand(winner, from, chartWidth-chartMargin)

	c.drawCrosses(changes)
}

// drawCrosses draws a × at each of these places. Among crowded plies it draws as many as
// have room, from the last one back, since that decided the game.
func (c chart) drawCrosses(places []float64) {
	const fullSize = 11
	size, spacing := min(fullSize, c.step*0.35), 0.0
	if c.pliesAreCrowded() {
		size, spacing = fullSize, minCrossSpacing
	}

	freeUpTo := chartWidth
	for _, x := range slices.Backward(places) {
		if x <= freeUpTo {
			c.Dashes(picture.Ink, x, chartMargin+26, x, bandTop+bandHeight)
			c.Cross(picture.Ink, x, chartMargin+8, size)
			freeUpTo = x - spacing
		}
	}
}

// drawBand draws the stretch of the band in which one seat was winning.
func (c chart) drawBand(winner games.Seat, from, to float64) {
	colour := picture.PaleBlue
	if winner == games.Second {
		colour = picture.PaleOrange
	}
	c.Box(colour, from, bandTop, to-from, bandHeight)
	c.drawMark(winner, (from+to)/2, bandTop+bandHeight/2, min(12, (to-from)*0.3), true)
}

func (c chart) drawMoveNumbers(given int) {
	widest := picture.TextWidth(c.face, locale.Int(given+len(c.plies)))
	every := picture.LabelInterval(c.step, widest+16)
	for column := range c.totals {
		if number := given + column; number%every == 0 {
			c.Text(locale.Int(number), picture.Grey, c.x(column), bandTop+bandHeight+28, picture.AlignCentre)
		}
	}
}

// drawTotals joins the totals, and marks each with the shape of whoever made it. The
// shape is filled on a key total.
func (c chart) drawTotals() {
	for i := range c.plies {
		c.Line(picture.Grey, c.x(i), c.y(c.totals[i]), c.x(i+1), c.y(c.totals[i+1]))
	}
	if c.pliesAreCrowded() {
		return
	}

	radius := min(14, c.step*0.42)
	roomForLabels := c.step >= picture.TextWidth(c.face, locale.Int(c.high))+20
	for i, ply := range c.plies {
		total := c.totals[i+1]
		x, y := c.x(i+1), c.y(total)
		if roomForLabels {
			label := locale.Int(total)
			width := picture.TextWidth(c.face, label)
			c.Box(picture.Paper, x-width-12, y-42, width+6, 28)
			c.Text(label, picture.Ink, x-9, y-28, picture.AlignRight)
		}
		c.drawMark(ply.State.ToMove(), x, y, radius, slices.Contains(c.keys, total))
	}
}

// drawMark draws a seat's shape, as on a board.
func (c chart) drawMark(seat games.Seat, x, y, radius float64, filled bool) {
	shape, colour := c.Disc, picture.Blue
	if seat == games.Second {
		shape, colour = c.Diamond, picture.Orange
	}
	shape(colour, x, y, radius)
	if !filled {
		shape(picture.Paper, x, y, radius*0.66)
	}
}

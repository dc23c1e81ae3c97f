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

// Chart draws the running total against the key totals.
func (Kind) Chart(p *locale.Printer, plies []games.Ply, given int) (kind.Chart, error) {
	face, err := picture.Face(28)
	if err != nil {
		return kind.Chart{}, err
	}
	c := newChart(face, plies)
	c.keyLines()
	c.winners()
	c.moveNumbers(given)
	c.climb()
	png, err := c.PNG()
	span := locale.Args{"From": locale.Int(c.totals[0]), "To": locale.Int(c.totals[len(plies)])}
	return kind.Chart{PNG: png, Caption: p.T("cards.chart.caption"), Alt: p.T("cards.chart.alt", span)}, err
}

// A chart has a column for the start, and one for each ply.
type chart struct {
	picture.Canvas
	face       font.Face
	plies      []games.Ply
	totals     []int // by column
	keys       []int // those in sight
	low, high  int   // the totals at the bottom and the top
	left, step float64
}

func newChart(face font.Face, plies []games.Ply) chart {
	start := plies[0].State.(cards.State)
	c := chart{Canvas: picture.New(chartWidth, chartHeight, face), face: face, plies: plies, totals: []int{start.Total()}}
	for i, ply := range plies {
		c.totals = append(c.totals, c.totals[i]+int(ply.Move))
	}
	// A game that stopped early is drawn only as far as the next key total.
	keys := start.KeyTotals()
	first, _ := slices.BinarySearch(keys, start.Total())
	last, _ := slices.BinarySearch(keys, c.totals[len(plies)])
	c.keys = keys[first : last+1] // the limit is a key total
	c.low, c.high = start.Total(), keys[last]
	c.left = chartMargin + picture.TextWidth(face, locale.Int(c.high)) + 12
	c.step = (chartWidth - chartMargin - c.left) / float64(len(c.totals))
	return c
}

func (c chart) x(column int) float64 { return c.left + (float64(column)+0.5)*c.step }

func (c chart) y(total int) float64 {
	return plotBottom - float64(total-c.low)/float64(c.high-c.low)*(plotBottom-plotTop)
}

// keyLines labels as many as have room, from the highest down.
func (c chart) keyLines() {
	free := 0.0
	for _, key := range slices.Backward(c.keys) {
		y := c.y(key)
		c.Box(picture.Grey+"70", c.left, y-1, chartWidth-chartMargin-c.left, 2)
		if y >= free {
			c.Text(locale.Int(key), picture.Ink, c.left-12, y, 1)
			free = y + labelHeight
		}
	}
}

// winners draws a stretch of the band for each spell of one seat's winning, and
// a × over the ply that ended it.
func (c chart) winners() {
	winner, since := c.plies[0].State.ToMove(), c.left
	if !c.plies[0].Before.Win {
		winner = winner.Other()
	}
	spell := func(until float64) {
		c.Box([...]string{picture.PaleBlue, picture.PaleOrange}[winner], since, bandTop, until-since, bandHeight)
		c.mark(winner, (since+until)/2, bandTop+bandHeight/2, min(12, (until-since)*0.3), true)
		winner, since = winner.Other(), until
	}
	var changes []float64
	for i, ply := range c.plies {
		if ply.Mark == games.ThrewWin {
			changes = append(changes, c.x(i+1))
			spell(c.x(i + 1))
		}
	}
	spell(chartWidth - chartMargin)
	for _, x := range changes {
		c.Dashes(picture.Ink, x, chartMargin+26, x, bandTop+bandHeight)
		c.Cross(picture.Ink, x, chartMargin+8, min(11, c.step*0.35))
	}
}

func (c chart) moveNumbers(given int) {
	every := picture.LabelInterval(c.step, picture.TextWidth(c.face, locale.Int(given+len(c.plies)))+16)
	for column := range c.totals {
		if (given+column)%every == 0 {
			c.Text(locale.Int(given+column), picture.Grey, c.x(column), bandTop+bandHeight+28, 0.5)
		}
	}
}

// climb joins the totals, and marks each with the shape of whoever made it.
func (c chart) climb() {
	for i := range c.plies {
		c.Line(picture.Grey, c.x(i), c.y(c.totals[i]), c.x(i+1), c.y(c.totals[i+1]))
	}
	radius := min(14, c.step*0.42)
	for i, ply := range c.plies {
		total := c.totals[i+1]
		x, y, label := c.x(i+1), c.y(total), locale.Int(total)
		if width := picture.TextWidth(c.face, locale.Int(c.high)); c.step >= width+20 {
			width = picture.TextWidth(c.face, label)
			c.Box(picture.Paper, x-width-12, y-42, width+6, 28)
			c.Text(label, picture.Ink, x-9, y-28, 1)
		}
		c.mark(ply.State.ToMove(), x, y, radius, slices.Contains(c.keys, total))
	}
}

// mark draws a seat's shape, as on a board.
func (c chart) mark(seat games.Seat, x, y, radius float64, filled bool) {
	shape, colour := c.Disc, picture.Blue
	if seat == games.Second {
		shape, colour = c.Diamond, picture.Orange
	}
	shape(colour, x, y, radius)
	if !filled {
		shape(picture.Paper, x, y, radius*0.66)
	}
}

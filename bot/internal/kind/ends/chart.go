package ends

import (
	"math"

	"golang.org/x/image/font"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/games"
)

// The lead chart's layout, in pixels.
const (
	leadWidth, leadHeight = 900.0, 520.0
	leadMargin            = 24.0
	leadRight             = leadWidth - leadMargin
	leadMarkRoom          = 44.0 // beyond a bar's end, for its × or ?
	leadAxisRoom          = 40.0 // for the move numbers
	leadStub              = 10.0 // the least length of a bar, which keeps a tie or a small lead in sight

	// The bars stay between these two.
	leadCeiling = leadMargin + leadMarkRoom
	leadFloor   = leadHeight - leadMargin - leadAxisRoom - leadMarkRoom
)

// Chart draws a bar for the start and one after each ply. A bar points up while
// the reader is winning, and down while they are losing. Its length is the margin.
func (Kind) Chart(p *locale.Printer, plies []games.Ply, given int, reader kind.Reader) (kind.Chart, error) {
	face, err := picture.Face(30)
	if err != nil {
		return kind.Chart{}, err
	}

	values := leads(plies, reader.Seat)
	c := newLeadPlot(face, values)
	c.drawBackground()

	step := (leadRight - c.left) / float64(len(values))
	widestNumber := picture.TextWidth(face, locale.Int(given+len(plies)))
	every := picture.LabelInterval(step, widestNumber+16)
	for i, value := range values {
		x := c.left + (float64(i)+0.5)*step
		mark := games.BestMove // the start has no mark
		if i > 0 {
			mark = plies[i-1].Mark
		}
		c.drawBar(x, step, value, mark)

		if number := given + i; number%every == 0 {
			c.Text(locale.Int(number), picture.Grey, x, leadHeight-leadMargin-14, picture.AlignCentre)
		}
	}

	c.Box(picture.Ink, c.left, c.zero-1.5, leadRight-c.left, 3) // the axis
	png, err := c.PNG()
	caption := p.T("review.chart", locale.Args{"Name": reader.Name})
	return kind.Chart{PNG: png, Caption: caption, Alt: p.T("review.alt")}, err
}

// A leadPlot is a lead chart's canvas, with its scale.
type leadPlot struct {
	picture.Canvas
	high, low           int64 // the best and the worst margin
	highLabel, lowLabel string
	left                float64 // where the bars begin
	zero                float64 // the y of the axis
	pixelsPerPoint      float64
}

func newLeadPlot(face font.Face, values []games.Value) leadPlot {
	c := leadPlot{Canvas: picture.New(leadWidth, leadHeight, face)}
	for _, value := range values {
		c.high = max(c.high, value.Margin)
		c.low = min(c.low, value.Margin)
	}
	c.highLabel = discord.When(c.high > 0, "+"+locale.Int(c.high))
	c.lowLabel = discord.When(c.low < 0, locale.Int(c.low))

	c.left = leadMargin + picture.TextWidth(face, c.highLabel, c.lowLabel, "0") + 14
	c.zero = (leadCeiling + leadFloor) / 2
	if c.high > c.low {
		c.pixelsPerPoint = (leadFloor - leadCeiling - 2*leadStub) / (float64(c.high) - float64(c.low))
		c.zero = leadCeiling + leadStub + float64(c.high)*c.pixelsPerPoint
	}
	return c
}

// barEnd returns the y at which a value's bar ends.
func (c leadPlot) barEnd(value games.Value) float64 {
	length := leadStub + math.Abs(float64(value.Margin))*c.pixelsPerPoint
	if value.Win {
		return c.zero - length
	}
	return c.zero + length
}

// drawBackground tints the winning and the losing side, and labels the scale.
func (c leadPlot) drawBackground() {
	width := leadRight - c.left
	c.Box(picture.Translucent(picture.PaleBlue), c.left, leadMargin, width, c.zero-leadMargin)
	c.Box(picture.Translucent(picture.PaleOrange), c.left, c.zero, width, leadFloor+leadMarkRoom-c.zero)

	highest := c.barEnd(games.Value{Win: true, Margin: c.high})
	lowest := c.barEnd(games.Value{Margin: c.low})
	x := c.left - 12
	c.Text(c.highLabel, picture.Blue, x, min(highest, c.zero-30), picture.AlignRight)
	c.Text(c.lowLabel, picture.Orange, x, max(lowest, c.zero+30), picture.AlignRight)
	c.Text("0", picture.Grey, x, c.zero, picture.AlignRight)
}

// drawBar draws a bar in the middle of a column, and marks the ply if it was a mistake.
func (c leadPlot) drawBar(x, columnWidth float64, value games.Value, mark games.Mark) {
	end := c.barEnd(value)
	colour := picture.Orange
	markY := end + leadMarkRoom/2
	if value.Win {
		colour = picture.Blue
		markY = end - leadMarkRoom/2
	}
	width := min(columnWidth*0.76, 90)
	c.Box(colour, x-width/2, min(c.zero, end), width, math.Abs(end-c.zero))

	// Where bars are narrow, only a thrown win has room for its mark.
	switch {
	case mark == games.ThrewWin:
		c.Text("×", picture.Ink, x, markY, picture.AlignCentre)
	case mark == games.GavePoints && columnWidth >= 14:
		c.Text("?", picture.Grey, x, markY, picture.AlignCentre)
	}
}

// leads returns the value for one seat at the start and after each ply.
func leads(plies []games.Ply, seat games.Seat) []games.Value {
	forSeat := func(ply games.Ply, v games.Value) games.Value {
		if ply.State.ToMove() != seat {
			return v.Opposite()
		}
		return v
	}
	values := []games.Value{forSeat(plies[0], plies[0].Before)}
	for _, ply := range plies {
		values = append(values, forSeat(ply, ply.After))
	}
	return values
}

// Package picture draws the charts that go with answers and reviews, and the tiles of boards.
package picture

import (
	"bytes"
	"image/png"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
)

// Pictures bring their own paper, so they read the same in dark and light
// themes. Blue and orange stay apart under every common colour blindness, and
// no fact rests on colour alone. They hold only digits and symbols, so one font
// serves every language.
const (
	Paper      = "#FFFFFF"
	Ink        = "#1F2328"
	Grey       = "#656D76"
	PaleGrey   = "#EEF0F3"
	Blue       = "#0B62B0"
	PaleBlue   = "#CFE4F7"
	Orange     = "#B8520A"
	PaleOrange = "#FBDDBF"
)

// Translucent returns a colour that lets what is under it show through.
func Translucent(colour string) string { return colour + "70" } // the alpha, in hex

// An Align says which part of a text stands at the x that is given for it.
type Align float64

// The alignments, as fractions of the text's width.
const (
	AlignCentre Align = 0.5
	AlignRight  Align = 1
)

// Face returns a new font face. Each picture needs its own, as goroutines cannot share one.
func Face(size float64) (font.Face, error) {
	parsed, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
}

// TextWidth returns the width of the widest text.
func TextWidth(face font.Face, texts ...string) float64 {
	widest := 0
	for _, text := range texts {
		widest = max(widest, font.MeasureString(face, text).Ceil())
	}
	return float64(widest)
}

// A Canvas is a picture being drawn.
type Canvas struct {
	*gg.Context
	digitHeight float64
}

// New returns blank paper.
func New(width, height float64, face font.Face) Canvas {
	digit, _, _ := face.GlyphBounds('1')
	c := Canvas{
		Context:     gg.NewContext(int(width), int(height)),
		digitHeight: float64(-digit.Min.Y.Round()), // y is negative above the baseline
	}
	c.SetHexColor(Paper)
	c.Clear()
	c.SetFontFace(face)
	return c
}

// Text writes s with the middle of its digits' height at y.
func (c Canvas) Text(s, colour string, x, y float64, align Align) {
	c.SetHexColor(colour)
	c.DrawStringAnchored(s, x, y+c.digitHeight/2, float64(align), 0)
}

// Box fills a rectangle.
func (c Canvas) Box(colour string, x, y, width, height float64) {
	c.SetHexColor(colour)
	c.DrawRectangle(x, y, width, height)
	c.Fill()
}

// PNG encodes the picture.
func (c Canvas) PNG() ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, c.Image())
	return out.Bytes(), err
}

// LabelInterval returns how many steps apart an axis's labels go: the least round
// number that gives each label its room.
func LabelInterval(step, room float64) int {
	for _, every := range []int{1, 2, 5, 10, 20, 50, 100} {
		if float64(every)*step >= room {
			return every
		}
	}
	return 200
}

// Disc fills a circle.
func (c Canvas) Disc(colour string, x, y, radius float64) {
	c.SetHexColor(colour)
	c.DrawCircle(x, y, radius)
	c.Fill()
}

// Diamond fills a square on its corner that looks as large as a disc of this radius.
func (c Canvas) Diamond(colour string, x, y, radius float64) {
	reach := radius * 1.25
	c.SetHexColor(colour)
	c.MoveTo(x, y-reach)
	c.LineTo(x+reach, y)
	c.LineTo(x, y+reach)
	c.LineTo(x-reach, y)
	c.Fill()
}

// Cross draws a ×.
func (c Canvas) Cross(colour string, x, y, reach float64) {
	c.stroke(colour, 2+reach/3, x-reach, y-reach, x+reach, y+reach)
	c.stroke(colour, 2+reach/3, x-reach, y+reach, x+reach, y-reach)
}

// Line joins two points.
func (c Canvas) Line(colour string, x1, y1, x2, y2 float64) { c.stroke(colour, 3, x1, y1, x2, y2) }

// Dashes joins two points with a thin broken line.
func (c Canvas) Dashes(colour string, x1, y1, x2, y2 float64) {
	c.SetDash(7, 8)
	c.stroke(colour, 2, x1, y1, x2, y2)
	c.SetDash()
}

func (c Canvas) stroke(colour string, width, x1, y1, x2, y2 float64) {
	c.SetHexColor(colour)
	c.SetLineWidth(width)
	c.DrawLine(x1, y1, x2, y2)
	c.Stroke()
}

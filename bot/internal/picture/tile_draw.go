package picture

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"strings"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
)

// A tile is drawn at 128 pixels and mostly seen at 22. So whatever carries meaning
// is about 12 pixels thick, which is two on the screen.
const (
	side   = 128
	middle = side / 2
)

// Every outer edge shows on both of Discord's themes. The circle is dark with
// light digits and the diamond light with dark ones, so they differ in grey too.
const (
	slate = "#6D7380"
	green = "#0A8A40"
	lime  = "#D4FFB8"
	blue  = "#2474F5"
	amber = "#FFB13B"
	rust  = "#EB8A0E"
	pink  = "#FF5C8D"
	white = "#FFFFFF"
	black = "#111214"
)

func (t Tile) png() ([]byte, error) {
	drawn, err := t.draw()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, drawn)
	return out.Bytes(), err
}

func (t Tile) draw() (image.Image, error) {
	c := gg.NewContext(side, side)
	if t.Look == FirstLast || t.Look == SecondLast {
		markLastMove(c)
	}

	var err error
	switch t.Look {
	case Plain:
		square(c, slate, 108, 14)
		err = drawFace(c, t.Face, white, 86, 86)
	case Open:
		square(c, green, 128, 24)
		square(c, lime, 106, 14)
		err = drawFace(c, t.Face, black, 96, 88)
	case First, FirstLast:
		c.DrawCircle(middle, middle, 58)
		fill(c, blue)
		err = drawFace(c, t.Face, white, 82, 82)
	case Second, SecondLast:
		diamond(c, rust, 104, 23)
		diamond(c, amber, 96, 19)
		err = drawFace(c, t.Face, black, 78, 78)
	}
	return c.Image(), err
}

func fill(c *gg.Context, colour string) {
	c.SetHexColor(colour)
	c.Fill()
}

func square(c *gg.Context, colour string, length, radius float64) {
	c.DrawRoundedRectangle(middle-length/2, middle-length/2, length, length, radius)
	fill(c, colour)
}

// diamond has rounded tips, which let it be larger than the tile would hold.
func diamond(c *gg.Context, colour string, length, radius float64) {
	c.Push()
	defer c.Pop()
	c.RotateAbout(math.Pi/4, middle, middle)
	square(c, colour, length, radius)
}

// markLastMove draws a bracket in each corner. Both shapes leave the corners free, so
// the digits need not shrink.
func markLastMove(c *gg.Context) {
	const arm, thickness = 32, 13
	c.Push()
	defer c.Pop()
	for range 4 {
		c.DrawRoundedRectangle(0, 0, arm, thickness, 4)
		c.DrawRoundedRectangle(0, 0, thickness, arm, 4)
		fill(c, pink)
		c.RotateAbout(math.Pi/2, middle, middle)
	}
}

// drawFace writes a tile's number or letter in its middle, at a font size and within a
// width. Two digits are narrowed to fit and not shrunk, as their height makes them legible.
func drawFace(c *gg.Context, text, colour string, size, maxWidth float64) error {
	if text == "" {
		return nil
	}
	text = strings.ReplaceAll(text, "0", "O") // the font's slashed zero blurs into an 8
	face, err := Face(size)
	if err != nil {
		return err
	}

	const unitsPerPixel = 64 // in a font's measurements
	ink, _ := font.BoundString(face, text)
	left, right := float64(ink.Min.X)/unitsPerPixel, float64(ink.Max.X)/unitsPerPixel
	digit, _ := font.BoundString(face, "1")
	digitHeight := -float64(digit.Min.Y) / unitsPerPixel

	c.ScaleAbout(min(1, maxWidth/(right-left)), 1, middle, middle)
	c.SetFontFace(face)
	c.SetHexColor(colour)
	c.DrawString(text, middle-(left+right)/2, middle+digitHeight/2)
	return nil
}

package view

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
	paper      = "#FFFFFF"
	ink        = "#1F2328"
	grey       = "#656D76"
	paleGrey   = "#EEF0F3"
	blue       = "#0B62B0"
	paleBlue   = "#CFE4F7"
	orange     = "#B8520A"
	paleOrange = "#FBDDBF"
)

// newFace returns a face of its own for each picture, as faces cannot be shared.
func newFace(size float64) (font.Face, error) {
	parsed, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
}

func textWidth(face font.Face, texts ...string) float64 {
	widest := 0
	for _, text := range texts {
		widest = max(widest, font.MeasureString(face, text).Ceil())
	}
	return float64(widest)
}

type canvas struct {
	*gg.Context
	digitHeight float64
}

func newCanvas(width, height float64, face font.Face) canvas {
	digit, _, _ := face.GlyphBounds('1')
	c := canvas{gg.NewContext(int(width), int(height)), float64(-digit.Min.Y.Round())}
	c.SetHexColor(paper)
	c.Clear()
	c.SetFontFace(face)
	return c
}

// text writes s with its middle at y. Align is 0 for left, 0.5 for centre, 1 for right.
func (c canvas) text(s, colour string, x, y, align float64) {
	c.SetHexColor(colour)
	c.DrawStringAnchored(s, x, y+c.digitHeight/2, align, 0)
}

func (c canvas) box(colour string, x, y, width, height float64) {
	c.SetHexColor(colour)
	c.DrawRectangle(x, y, width, height)
	c.Fill()
}

func (c canvas) png() ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, c.Image())
	return out.Bytes(), err
}

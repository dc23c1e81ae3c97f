package picture

import (
	"flag"
	"image"
	"testing"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// To see every tile at 22 and 48 pixels, and to redraw the manual's picture, run this from
// the top folder:
//
//	go test ./bot/internal/picture -run TestWrite -sheet "$PWD/sheet.png" -sample "$PWD/docs/tiles.png"
var (
	sheetFile  = flag.String("sheet", "", "write a PNG of every tile, on both themes and in grey, to this file")
	sampleFile = flag.String("sample", "", "write a PNG of a row in mid-game to this file")
)

func themes() []string { return []string{"#313338", "#FFFFFF"} }

// midGame is a row after four moves, or after three.
func midGame() [][]Tile {
	return [][]Tile{
		{{"7", First}, {"18", Second}, {"3", Open}, {"20", Plain}, {"9", Plain}, {"14", Plain}, {"11", Open}, {"16", SecondLast}, {"12", First}},
		{{"7", First}, {"18", Second}, {"3", Open}, {"20", Plain}, {"9", Plain}, {"14", Plain}, {"11", Plain}, {"16", Open}, {"12", FirstLast}},
	}
}

// panel draws rows of tiles at each size in turn, scaled as a browser would.
func panel(background string, rows [][]Tile, sizes ...int) image.Image {
	const margin, gap = 10, 3
	width, height := 0, 2*margin-gap
	for _, size := range sizes {
		for _, row := range rows {
			width, height = max(width, 2*margin-gap+len(row)*(size+gap)), height+size+gap
		}
	}
	c, y := gg.NewContext(width, height), margin
	c.SetHexColor(background)
	c.Clear()
	for _, size := range sizes {
		for _, row := range rows {
			for i, t := range row {
				drawn, x := Must(t.draw()), margin+i*(size+gap)
				draw.BiLinear.Scale(c.Image().(draw.Image), image.Rect(x, y, x+size, y+size), drawn, drawn.Bounds(), draw.Over, nil)
			}
			y += size + gap
		}
	}
	return c.Image()
}

func grey(colour image.Image) image.Image {
	out := image.NewGray(colour.Bounds())
	draw.Draw(out, out.Bounds(), colour, image.Point{}, draw.Src)
	return out
}

func stack(panels ...image.Image) image.Image {
	size := panels[0].Bounds().Size()
	c := gg.NewContext(size.X, size.Y*len(panels))
	for i, p := range panels {
		c.DrawImage(p, 0, i*size.Y)
	}
	return c.Image()
}

func TestWriteSheet(t *testing.T) {
	if *sheetFile == "" {
		t.Skip("this needs -sheet")
	}
	rows := make([][]Tile, SecondLast+1)
	for _, tile := range append(all()[2:], all()[:2]...) { // the blanks last, to keep the columns
		rows[tile.Look] = append(rows[tile.Look], tile)
	}
	rows = append(rows, append(midGame()[0], midGame()[1]...))
	dark, light := panel(themes()[0], rows, 22, 48), panel(themes()[1], rows, 22, 48)
	Must(0, gg.SavePNG(*sheetFile, stack(dark, light, grey(dark), grey(light))))
}

func TestWriteSample(t *testing.T) {
	if *sampleFile == "" {
		t.Skip("this needs -sample")
	}
	row := midGame()[:1]
	Must(0, gg.SavePNG(*sampleFile, stack(panel(themes()[0], row, 48), panel(themes()[1], row, 48))))
}

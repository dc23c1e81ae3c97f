package kind

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/tile"
	"github.com/sente-bot/sente/games"
)

// A Drawing is a position, ready to be shown.
type Drawing struct {
	Goal string // what to press and how to win
	Head string // Markdown above the strip, at most [markup.Width] columns wide
	// Strip is the numbers or cards on the table, and Most a bound on them
	// that holds to the end of the game.
	Strip []tile.Tile
	Most  int
	// Digits says what matters of the strip in plain text, for pasting and for
	// screen readers.
	Digits  string
	Scored  bool
	Totals  [2]int64
	Choices []Choice
}

// A Choice is a move's button.
type Choice struct {
	Move  games.Move
	Label string
}

// Taken returns the look of what a seat has taken.
func Taken(by games.Seat, last bool) tile.Look {
	if last {
		return [...]tile.Look{tile.FirstLast, tile.SecondLast}[by]
	}
	return [...]tile.Look{tile.First, tile.Second}[by]
}

// A Renderer words messages and draws positions.
type Renderer struct {
	*locale.Printer
	Tiles *tile.Set
}

const (
	// maxTiles leaves 800 of a message's characters for all else on a board.
	maxTiles = 1200 / tile.MaxText
	// tilesPerLine is what a narrow phone shows.
	tilesPerLine = 13
	// maxCell is the widest number that has its mark below it, and not beside it.
	maxCell = 6
)

// Position draws a position's head and strip.
func (p Renderer) Position(d Drawing) string {
	if len(d.Strip) == 0 {
		return d.Head
	}
	if !p.usesTiles(d) {
		return markup.Lines(d.Head, "```\n"+p.stripAsText(d)+"\n```")
	}
	lines := []string{d.Head}
	for tiles := range d.stripLines(tilesPerLine) {
		var line strings.Builder
		for _, t := range tiles {
			text, _ := p.Tiles.Text(t)
			line.WriteString(cmp.Or(text, t.Face+" ")) // in case they went just now
		}
		lines = append(lines, line.String())
	}
	return markup.Lines(lines...)
}

// Whole draws a position with its digits, for a message that is no board.
func (p Renderer) Whole(d Drawing) string { return markup.Lines(p.Position(d), markup.Small(d.Digits)) }

// Mark returns what stands for a seat in a drawing.
func (p Renderer) Mark(d Drawing, seat games.Seat) string {
	if text, ok := p.Tiles.Text(tile.Tile{Look: Taken(seat, false)}); ok && p.usesTiles(d) {
		return text
	}
	return p.T("mark." + seat.String())
}

// stripLines cuts the strip up: evenly, unless it may grow.
func (d Drawing) stripLines(most int) iter.Seq[[]tile.Tile] {
	if count := (d.Most + most - 1) / most; len(d.Strip) == d.Most {
		most = (d.Most + count - 1) / count
	}
	return slices.Chunk(d.Strip, most)
}

// usesTiles does not depend on the moves made, so a board keeps its form.
func (p Renderer) usesTiles(d Drawing) bool {
	return d.Most <= maxTiles && !slices.ContainsFunc(d.Strip, func(t tile.Tile) bool {
		_, ok := p.Tiles.Text(t)
		return !ok
	})
}

// stripAsText draws each face with a mark that says its look.
func (p Renderer) stripAsText(d Drawing) string {
	first, second := p.T("mark.first"), p.T("mark.second")
	marks := [...]string{
		tile.Plain: "   ", tile.Open: " " + p.T("mark.open") + " ", tile.First: " " + first + " ", tile.Second: " " + second + " ",
		tile.FirstLast: "[" + first + "]", tile.SecondLast: "[" + second + "]",
	}
	width := 2
	for _, t := range d.Strip {
		width = max(width, len(t.Face))
	}
	var lines []string
	if width > maxCell {
		for _, t := range d.Strip {
			lines = append(lines, fmt.Sprintf("%s %*s", marks[t.Look], width, t.Face))
		}
		return strings.Join(lines, "\n")
	}
	for tiles := range d.stripLines(markup.Width / (width + 1)) {
		var faces, below string
		for _, t := range tiles {
			faces += fmt.Sprintf("%*s ", width, cmp.Or(t.Face, "_"))
			below += strings.Repeat(" ", width-2) + marks[t.Look]
		}
		lines = append(lines, strings.TrimRight(faces, " "), strings.TrimRight(below, " "))
	}
	return strings.Join(lines, "\n")
}

package kind

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/games"
)

// A Drawing is a position, ready to be shown.
type Drawing struct {
	Goal string // what to press and how to win
	Head string // Markdown above the strip, at most [discord.PhoneWidth] columns wide
	// Strip is the numbers or cards on show. It has at most MaxStrip of them, from
	// now to the end of the game.
	Strip    []picture.Tile
	MaxStrip int
	// Digits says what matters of the strip in plain text, for pasting and for
	// screen readers.
	Digits string
	// Deck is what the game began with, if the strip does not show that.
	Deck string
	// Stock is what can be played, if only the Choices show it, for a message that has none.
	Stock   string
	Scored  bool     // the game has points
	Totals  [2]int64 // the points so far, by seat
	Choices []Choice
}

// A Choice is a move's button.
type Choice struct {
	Move  games.Move
	Label string
}

// TakenLook returns the look of what a seat has taken, on the last move or an earlier one.
func TakenLook(by games.Seat, last bool) picture.Look {
	switch {
	case by == games.First && last:
		return picture.FirstLast
	case by == games.First:
		return picture.First
	case last:
		return picture.SecondLast
	default:
		return picture.Second
	}
}

// A Renderer words messages and draws positions.
type Renderer struct {
	*locale.Printer
	Tiles *picture.TileSet
}

const (
	// maxTiles leaves 800 of a message's characters for all else on a board.
	maxTiles = 1200 / picture.MaxTileText
	// tilesPerLine is what a narrow phone shows.
	tilesPerLine = 13
	// maxCell is the widest number that has its mark below it. Wider ones take a line each.
	maxCell = 6
)

// WithoutTiles returns a renderer that draws positions in text, which takes less of a message.
func (p Renderer) WithoutTiles() Renderer { return Renderer{Printer: p.Printer} }

// Position draws a position's head and strip.
func (p Renderer) Position(d Drawing) string {
	if len(d.Strip) == 0 {
		return d.Head
	}
	if !p.usesTiles(d) {
		return discord.Lines(d.Head, "```\n"+p.stripAsText(d)+"\n```")
	}
	lines := []string{d.Head}
	for tiles := range d.stripLines(tilesPerLine) {
		var line strings.Builder
		for _, t := range tiles {
			text, _ := p.Tiles.Text(t)
			line.WriteString(cmp.Or(text, t.Face+" ")) // the tiles may have been lost since usesTiles looked
		}
		lines = append(lines, line.String())
	}
	return discord.Lines(lines...)
}

// PositionWithDigits draws a position and then its digits, for a message other than a board.
func (p Renderer) PositionWithDigits(d Drawing) string {
	return discord.Lines(p.Position(d), discord.Small(d.Digits))
}

// Mark returns what stands for a seat in a drawing: a blank tile, or a character.
func (p Renderer) Mark(d Drawing, seat games.Seat) string {
	blank, ok := p.Tiles.Text(picture.Tile{Look: TakenLook(seat, false)})
	if ok && p.usesTiles(d) {
		return blank
	}
	return SeatMark(p.Printer, seat)
}

// stripLines cuts the strip into lines of at most perLine tiles. A strip that cannot
// grow is shared evenly among its lines; one that can fills each line in turn.
func (d Drawing) stripLines(perLine int) iter.Seq[[]picture.Tile] {
	if len(d.Strip) == d.MaxStrip {
		lines := divideRoundingUp(d.MaxStrip, perLine)
		perLine = divideRoundingUp(d.MaxStrip, lines)
	}
	return slices.Chunk(d.Strip, perLine)
}

func divideRoundingUp(a, b int) int { return (a + b - 1) / b }

// usesTiles reports whether a strip is drawn in emojis. It goes by the longest that
// the strip can get, so that a board does not change its form during a game.
func (p Renderer) usesTiles(d Drawing) bool {
	if d.MaxStrip > maxTiles {
		return false
	}
	for _, t := range d.Strip {
		if _, ok := p.Tiles.Text(t); !ok {
			return false
		}
	}
	return true
}

// stripAsText draws a strip for a code block: each face, with a mark for its look.
func (p Renderer) stripAsText(d Drawing) string {
	first, second := p.T("mark.first"), p.T("mark.second")
	marks := [...]string{ // each is three columns wide
		picture.Plain:      "   ",
		picture.Open:       " " + p.T("mark.open") + " ",
		picture.First:      " " + first + " ",
		picture.Second:     " " + second + " ",
		picture.FirstLast:  "[" + first + "]",
		picture.SecondLast: "[" + second + "]",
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

	for tiles := range d.stripLines(discord.PhoneWidth / (width + 1)) {
		var faces, below string
		for _, t := range tiles {
			faces += fmt.Sprintf("%*s ", width, cmp.Or(t.Face, "_"))
			below += strings.Repeat(" ", width-2) + marks[t.Look]
		}
		lines = append(lines, strings.TrimRight(faces, " "), strings.TrimRight(below, " "))
	}
	return strings.Join(lines, "\n")
}

// LevelName names one of the bot's levels. It is empty for a game that has none.
func LevelName(p *locale.Printer, level games.Level) string {
	switch level {
	case games.Easy:
		return p.T("level.easy")
	case games.Normal:
		return p.T("level.normal")
	case games.Hard:
		return p.T("level.hard")
	case games.Perfect:
		return p.T("level.perfect")
	default:
		return ""
	}
}

// SeatName names a seat: First or Second.
func SeatName(p *locale.Printer, seat games.Seat) string {
	if seat == games.First {
		return p.T("seat.first")
	}
	return p.T("seat.second")
}

// SeatMark returns the character that stands for a seat in text: ● or ◆.
func SeatMark(p *locale.Printer, seat games.Seat) string {
	if seat == games.First {
		return p.T("mark.first")
	}
	return p.T("mark.second")
}

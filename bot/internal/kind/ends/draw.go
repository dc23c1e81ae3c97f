package ends

import (
	"strings"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/tile"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// Draw keeps the whole row in place, whatever has been taken.
func (Kind) Draw(p *locale.Printer, start games.State, moves []games.Move) kind.Drawing {
	row := start.(ends.State).Row()
	d := kind.Drawing{Goal: p.T("ends.goal"), Scored: true, Strip: make([]tile.Tile, len(row)), Most: len(row)}
	if odd, even := ends.Alternating(row); (odd+even)%2 == 0 {
		d.Goal += "\n" + p.T("ends.tie")
	}
	for i, face := range digits(row) {
		d.Strip[i].Face = face
	}
	lo, hi := 0, len(row)-1
	for ply, move := range moves {
		taken, seat := lo, games.Seat(ply%2)
		if move == ends.Left {
			lo++
		} else {
			taken, hi = hi, hi-1
		}
		d.Strip[taken].Look = kind.Taken(seat, ply == len(moves)-1)
		d.Totals[seat] += row[taken]
	}
	if lo > hi {
		d.Digits = list(digits(row))
		return d
	}
	d.Strip[lo].Look, d.Strip[hi].Look = tile.Open, tile.Open
	d.Digits = list(digits(row[lo : hi+1]))
	d.Choices = []kind.Choice{{Move: ends.Left, Label: p.T("label.left", number(row[lo]))}, {Move: ends.Right, Label: p.T("label.right", number(row[hi]))}}
	if lo == hi {
		d.Choices = []kind.Choice{{Move: ends.Left, Label: p.T("label.take", number(row[lo]))}}
	}
	return d
}

// list writes a row so that it can be pasted back.
func list(numbers []string) string { return "[" + strings.Join(numbers, ", ") + "]" }

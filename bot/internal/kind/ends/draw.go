package ends

import (
	"strings"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// Draw keeps the whole row in place, whatever has been taken.
func (Kind) Draw(p *locale.Printer, start games.State, moves []games.Move) kind.Drawing {
	row := start.(ends.State).Row()
	d := kind.Drawing{Goal: p.T("ends.goal"), Scored: true, Strip: make([]picture.Tile, len(row)), MaxStrip: len(row)}
	for i, face := range digits(row) {
		d.Strip[i].Face = face
	}

	odd, even := ends.Alternating(row)
	canTie := (odd+even)%2 == 0
	if canTie {
		d.Goal += "\n" + p.T("ends.tie")
	}

	left, right := 0, len(row)-1 // the ends of what remains
	for ply, move := range moves {
		var taken int
		if move == ends.Left {
			taken = left
			left++
		} else {
			taken = right
			right--
		}
		seat := games.Seat(ply % 2)
		d.Strip[taken].Look = kind.TakenLook(seat, ply == len(moves)-1)
		d.Totals[seat] += row[taken]
	}

	remaining := row[left : right+1]
	if len(remaining) == 0 {
		d.Digits = rowText(digits(row))
		return d
	}
	d.Strip[left].Look = picture.Open
	d.Strip[right].Look = picture.Open
	d.Digits = rowText(digits(remaining))
	d.Choices = endChoices(p, remaining)
	return d
}

// endChoices returns a button for each end of a row, or one for a lone number.
func endChoices(p *locale.Printer, row []int64) []kind.Choice {
	if len(row) == 1 {
		return []kind.Choice{{Move: ends.Left, Label: p.T("label.take", number(row[0]))}}
	}
	return []kind.Choice{
		{Move: ends.Left, Label: p.T("label.left", number(row[0]))},
		{Move: ends.Right, Label: p.T("label.right", number(row[len(row)-1]))},
	}
}

// rowText writes a row so that it can be pasted back.
func rowText(numbers []string) string { return "[" + strings.Join(numbers, ", ") + "]" }

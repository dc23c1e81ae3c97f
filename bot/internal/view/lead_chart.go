package view

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/games"
)

// leadChart draws a bar for the start and one after each ply: up while the seat
// up is winning, down while it is losing, and in a scored game as long as the
// margin. Plies are numbered from given+1.
func leadChart(plies []games.Ply, given int, up games.Seat, scored bool) ([]byte, error) {
	face, err := picture.Face(30)
	if err != nil {
		return nil, err
	}
	values := leads(plies, up)
	var high, low int64
	for _, v := range values {
		high, low = max(high, v.Margin), min(low, v.Margin)
	}
	top, bottom := "+", "−"
	if scored {
		top, bottom = markup.When(high > 0, signed(high)), markup.When(low < 0, locale.Int(low))
	}

	const width, height, margin, markRoom, stub = 900.0, 520.0, 24.0, 44.0, 10.0
	c := picture.New(width, height, face)
	left, right := margin+picture.TextWidth(face, top, bottom, "0")+14, width-margin
	ceiling, floor := margin+markRoom, height-margin-40-markRoom
	zero, scale := (ceiling+floor)/2, 0.0
	if high > low {
		scale = (floor - ceiling - 2*stub) / (float64(high) - float64(low))
		zero = ceiling + stub + float64(high)*scale
	}
	// reach is where a bar ends. A stub keeps a tie, or a small lead, in sight.
	reach := func(v games.Value) float64 {
		length := stub + float64(max(v.Margin, -v.Margin))*scale
		if !scored {
			length = zero - ceiling
		}
		if v.Win {
			return zero - length
		}
		return zero + length
	}
	c.Box(picture.PaleBlue+"70", left, margin, right-left, zero-margin)
	c.Box(picture.PaleOrange+"70", left, zero, right-left, floor+markRoom-zero)
	highest, lowest := reach(games.Value{Win: true, Margin: high}), reach(games.Value{Margin: low})
	c.Text(top, picture.Blue, left-12, min(highest, zero-30), 1)
	c.Text(bottom, picture.Orange, left-12, max(lowest, zero+30), 1)
	c.Text(markup.When(scored, "0"), picture.Grey, left-12, zero, 1)

	step := (right - left) / float64(len(values))
	every := picture.LabelInterval(step, picture.TextWidth(face, locale.Int(given+len(plies)))+16)
	bar := min(step*0.76, 90)
	for i, v := range values {
		x, end := left+(float64(i)+0.5)*step, reach(v)
		colour, beyond := picture.Orange, markRoom/2
		if v.Win {
			colour, beyond = picture.Blue, -markRoom/2
		}
		c.Box(colour, x-bar/2, min(zero, end), bar, max(zero-end, end-zero))
		if (given+i)%every == 0 {
			c.Text(locale.Int(given+i), picture.Grey, x, height-margin-14, 0.5)
		}
		// Where bars are narrow, only a thrown win has room for its mark.
		if i > 0 && plies[i-1].Mark == games.ThrewWin {
			c.Text("×", picture.Ink, x, end+beyond, 0.5)
		} else if i > 0 && plies[i-1].Mark == games.GavePoints && step >= 14 {
			c.Text("?", picture.Grey, x, end+beyond, 0.5)
		}
	}
	c.Box(picture.Ink, left, zero-1.5, right-left, 3)
	return c.PNG()
}

// leads returns the value for one seat at the start and after each ply.
func leads(plies []games.Ply, seat games.Seat) []games.Value {
	from := func(ply games.Ply, v games.Value) games.Value {
		if ply.State.ToMove() != seat {
			return v.Opposite()
		}
		return v
	}
	values := []games.Value{from(plies[0], plies[0].Before)}
	for _, ply := range plies {
		values = append(values, from(ply, ply.After))
	}
	return values
}

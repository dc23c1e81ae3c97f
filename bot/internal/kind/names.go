package kind

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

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

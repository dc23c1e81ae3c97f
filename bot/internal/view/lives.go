package view

import (
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/games"
)

// hearts shows so many lives left of those that there were.
func hearts(left, all int) string {
	return strings.Repeat("❤️", left) + strings.Repeat("🖤", max(0, all-left))
}

// tierName says which kind of day a puzzle's is.
func tierName(p *locale.Printer, day int) string {
	switch puzzle.TierOn(day) {
	case puzzle.Gentle:
		return p.T("daily.gentle")
	case puzzle.Medium:
		return p.T("daily.medium")
	default:
		return p.T("daily.tough")
	}
}

// livesLine goes under a heading, in a game that has lives.
func livesLine(p *locale.Printer, m match.Match) string {
	if m.Lives == 0 {
		return ""
	}
	return discord.Join(" · ", hearts(m.LivesLeft(), m.Lives), discord.When(m.Day != 0, tierName(p, m.Day)))
}

// slip says which move has just cost a life, if one has.
func (b board) slip() string {
	move, slipped := b.m.JustSlipped()
	if !slipped || b.m.Lives == 0 {
		return ""
	}
	return b.p.T("board.slip", locale.Args{"Move": b.k.MoveName(b.p, b.m.State(), move)})
}

// pressSquares has a square for each press of an attempt with lives, and names no move.
func pressSquares(m match.Match) (squares string) {
	for ply := m.Given; ply <= len(m.Moves); ply++ {
		for _, slip := range m.Slips {
			if slip.Ply == ply {
				squares += "🟥"
			}
		}
		if ply < len(m.Moves) && games.Seat(ply%2) == m.Host {
			squares += "🟩"
		}
	}
	return squares
}

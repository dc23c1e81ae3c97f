package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// TurnPing tells the player to move in a slow game that it is their turn.
func TurnPing(p *locale.Printer, m match.Match, isReminder bool) discord.Message {
	id := "games.ping"
	if isReminder {
		id = "games.reminder"
	}
	facts := Link(m.Guild, m)
	facts["Name"] = Player(p, m.ToMove())
	text := discord.Lines(p.T(id, facts, Moment(m.Deadline)), discord.Small(p.T("games.ping_help")))
	return discord.Message{Text: text, Pings: []snowflake.ID{m.ToMove()}}
}

// Games lists a player's games in progress, in as many messages as that takes and Discord allows.
func Games(p *locale.Printer, kinds kind.Set, player snowflake.ID, live []match.Match) []discord.Message {
	const perMessage, messages = 8, 5
	var entries []string
	for _, m := range live {
		if k, err := kinds.Named(m.Kind); err == nil {
			entries = append(entries, discord.Lines(heading(p, k, m), discord.Small(turnIn(p, m, player)+" · "+wayTo(p, m))))
		}
	}
	if len(entries) == 0 {
		return []discord.Message{Notice(p, "games.none")}
	}
	if shown := perMessage*messages - 1; len(entries) > shown+1 {
		entries = append(entries[:shown], p.T("games.more", locale.Args{"N": locale.Int(len(entries) - shown)}))
	}

	var list []discord.Message
	for part := range slices.Chunk(entries, perMessage) {
		list = append(list, discord.Message{Text: discord.Lines(part...)})
	}
	return list
}

func turnIn(p *locale.Printer, m match.Match, player snowflake.ID) string {
	seat, _ := m.SeatOf(player)
	opponent := named(p, m.Players[seat.Other()])
	if m.ToMove() == player {
		return p.T("games.your_turn", opponent, Moment(m.Deadline))
	}
	return p.T("games.their_turn", opponent)
}

// wayTo says how to get to a game's board.
func wayTo(p *locale.Printer, m match.Match) string {
	switch {
	case !m.Private && m.Board != 0 && !m.Detached:
		return discord.Link(m.Guild, m.Channel, m.Board)
	case m.Rules().TableKind != match.NoTable:
		return p.T("games.by_board", locale.Args{"Channel": channelMention(m.Channel)})
	case m.Mode == match.Daily:
		return p.T("games.by_daily", date(m.Day))
	case m.Mode == match.Puzzle:
		return p.T("games.by_puzzle")
	case m.Mode == match.Exercise:
		return p.T("games.by_exercise")
	case m.Mode == match.Lesson:
		return p.T("games.by_lesson", locale.Args{"Game": m.Kind, "Round": locale.Int(m.Round)})
	default:
		return p.T("games.by_retry")
	}
}

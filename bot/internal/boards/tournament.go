package boards

import (
	"context"
	"reflect"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

// PostFirst posts the first board of a game that no interaction began. It returns what
// [discord.Client.Post] does.
func (b *Boards) PostFirst(ctx context.Context, m match.Match, nonce string, ping bool) (snowflake.ID, error) {
	m.Deadline = b.Clock.Now().Add(m.Clock) // its clock starts when this arrives
	board := b.draw(m, "")
	for _, player := range m.Players {
		if ping && player != match.Erased {
			board.Pings = append(board.Pings, player)
		}
	}
	message, err := b.Discord.Post(ctx, m.Channel, nonce, board)
	if message != 0 && b.checkBoard(ctx, m, message) != nil {
		b.request(boardRedraw(m, message))
	}
	return message, err
}

// Lobby returns a tournament's lobby.
func (b *Boards) Lobby(t *tournament.Tournament) discord.Message {
	p := b.Catalogue.For(t.Locale)
	k, err := b.Kinds.Named(t.Kind)
	if err != nil {
		return view.Notice(p, "ending.damaged")
	}
	return view.Lobby(p, k, t)
}

// AfterLobbyReply follows up a reply that was to show a tournament in a message.
func (b *Boards) AfterLobbyReply(
	ctx context.Context, drawn *tournament.Tournament, message snowflake.ID, receipt discord.Receipt,
) {
	upToDate := receipt.Err == nil && b.checkLobby(ctx, drawn, message) == nil
	b.redrawAfterReply(lobbyRedraw(drawn, message), receipt, upToDate)
}

// RedrawLobby redraws the message that is t's lobby, or was.
func (b *Boards) RedrawLobby(t *tournament.Tournament) { b.request(lobbyRedraw(t, t.Lobby)) }

func lobbyRedraw(t *tournament.Tournament, message snowflake.ID) redraw {
	return redraw{channel: t.Channel, message: message, subject: aTournament, shows: t.ID, locale: t.Locale}
}

// checkLobby returns nil if a message that now shows drawn is up to date.
func (b *Boards) checkLobby(ctx context.Context, drawn *tournament.Tournament, message snowflake.ID) error {
	t, err := b.Store.Tournament(ctx, drawn.ID)
	if err != nil {
		return err
	}
	if t.Lobby > message || !reflect.DeepEqual(b.Lobby(t), b.Lobby(drawn)) {
		return errOutdated
	}
	return nil
}

func (b *Boards) redrawLobby(ctx context.Context, job redraw) error {
	t, err := b.Store.Tournament(ctx, job.shows)
	if err != nil {
		return err
	}
	if t.Lobby > job.message {
		return b.retire(ctx, job, "board.moved", discord.Link(t.Guild, t.Channel, t.Lobby))
	}
	if err := b.edit(ctx, job, b.Lobby(t)); err != nil {
		return err
	}
	return b.checkLobby(ctx, t, job.message)
}

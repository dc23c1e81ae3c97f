package boards

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

// Announce posts a message that never changes.
func (b *Boards) Announce(ctx context.Context, channel snowflake.ID, nonce string, m discord.Message) error {
	_, err := b.with.Discord.Post(ctx, channel, nonce, m)
	return err
}

// Introduce posts the first board of a match that no interaction began.
func (b *Boards) Introduce(ctx context.Context, m match.Match, nonce string, ping bool) error {
	board := b.draw(m, "")
	if ping {
		board.Pings = slices.DeleteFunc(slices.Clone(m.Players[:]), func(id snowflake.ID) bool { return id <= 0 })
	}
	b.with.Clocks.Excuse(m.ID)
	message, err := b.with.Discord.Post(ctx, m.Channel, nonce, board)
	if err == nil && !b.current(ctx, m, message) || message != 0 && b.with.Clock.Since(m.Updated) > time.Second {
		b.redraw(m, message, nil) // if only for the clock, which starts now
	}
	return err
}

// Lobby returns a tournament's lobby.
func (b *Boards) Lobby(t *tournament.Tournament) discord.Message {
	k, err := b.with.Kinds.Named(t.Kind)
	if p := b.with.Catalogue.For(t.Locale); err == nil {
		return view.Lobby(p, k, t)
	}
	return view.Notice(b.with.Catalogue.For(t.Locale), "ending.damaged")
}

// CheckLobby redraws a lobby that now shows drawn, if its tournament has moved on.
func (b *Boards) CheckLobby(ctx context.Context, drawn *tournament.Tournament, receipt discord.Receipt) {
	if receipt.Err != nil || !b.lobbyCurrent(ctx, drawn) {
		b.RedrawLobby(drawn)
	}
}

// RedrawLobby redraws a tournament's lobby.
func (b *Boards) RedrawLobby(t *tournament.Tournament) {
	b.enqueue(job{t.ID, t.Channel, t.Lobby, t.Locale, true}, nil)
}

func (b *Boards) lobbyCurrent(ctx context.Context, drawn *tournament.Tournament) bool {
	t, err := b.with.Tournament(ctx, drawn.ID)
	return err == nil && t.Lobby == drawn.Lobby && reflect.DeepEqual(b.Lobby(t), b.Lobby(drawn))
}

func (b *Boards) tryLobby(ctx context.Context, j job, edit editor) error {
	switch t, err := b.with.Tournament(ctx, j.match); {
	case err != nil:
		return err
	case t.Lobby > j.message:
		return edit(ctx, view.Notice(b.with.Catalogue.For(j.locale), "board.moved", locale.Args{"Link": discord.Link(t.Guild, t.Channel, t.Lobby)}))
	default:
		if err := edit(ctx, b.Lobby(t)); err != nil || b.lobbyCurrent(ctx, t) {
			return err
		}
		return errBehind
	}
}

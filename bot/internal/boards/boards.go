// Package boards keeps every public board equal to its match. After any post or
// edit, however late it lands, it looks at the match again, and draws again if
// that has moved on. It is the one user of the bot's token for posts and edits.
package boards

import (
	"context"
	"errors"
	"log/slog"
	"reflect"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tile"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

// Config is what [Boards] work with.
type Config struct {
	Referee    *referee.Referee
	Clocks     *referee.Clocks
	Revision   func(context.Context, match.ID) (int, error)
	Tournament func(context.Context, match.ID) (*tournament.Tournament, error)
	Discord    *discord.Client
	Kinds      kind.Set
	Catalogue  *locale.Catalogue
	Tiles      *tile.Set
	Clock      clockwork.Clock
	Log        *slog.Logger
}

// Boards draws matches. Goroutines may share it.
type Boards struct {
	with  Config
	queue *redraws
}

// New returns boards, whose redraws are made while [Boards.Run] runs.
func New(config Config) *Boards { return &Boards{config, newRedraws(config.Clock)} }

// draw keeps a public board in the language of whoever started it. A private one
// follows its reader.
func (b *Boards) draw(m match.Match, readerLocale string) discord.Message {
	if !m.Private {
		readerLocale = m.Locale
	}
	p := b.with.Catalogue.For(readerLocale)
	k, err := b.with.Kinds.Named(m.Kind)
	if err != nil || m.Damaged() || m.Ending == match.Damaged {
		return view.Notice(p, "ending.damaged")
	}
	return view.Board(kind.Renderer{Printer: p, Tiles: b.with.Tiles}, k, m)
}

// Post returns the reply that shows a match in a new message.
func (b *Boards) Post(m match.Match, in *discord.Interaction) discord.Reply {
	reply := discord.Reply{Message: b.draw(m, in.Locale)}
	if m.Private {
		return reply
	}
	reply.Place, reply.Sent = discord.Public, func(ctx context.Context, receipt discord.Receipt) {
		switch {
		case receipt.Hidden:
			if out, err := b.with.Referee.Apply(ctx, m.ID, match.Action{Verb: match.Hide}); err != nil || !out.Match.Private {
				_ = receipt.Amend(ctx, view.Notice(b.with.Catalogue.For(in.Locale), "board.hidden"))
			}
		case receipt.Message != 0:
			b.check(ctx, m, receipt.Message, receipt)
		case receipt.Unseen() && m.Status == match.Live:
			_, _ = b.with.Referee.Apply(ctx, m.ID, match.Action{Verb: match.Abandon}) // or it soon gives way
		}
	}
	return reply
}

// Update returns the reply that shows a match in the message that was pressed.
func (b *Boards) Update(m match.Match, in *discord.Interaction) discord.Reply {
	reply := discord.Reply{Place: discord.InPlace, Message: b.draw(m, in.Locale)}
	if m.Private {
		return reply
	}
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if receipt.Err != nil {
			b.with.Clocks.Excuse(m.ID) // nobody can see whose turn it is
		}
		b.check(ctx, m, in.Message, receipt)
	}
	return reply
}

// WithTokenFallback returns a public reply that is posted with the bot's token if the
// interaction's has died.
func (b *Boards) WithTokenFallback(reply discord.Reply, channel snowflake.ID) discord.Reply {
	sent := reply.Sent
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if errors.Is(receipt.Err, discord.ErrExpired) {
			receipt.Message, receipt.Err = b.with.Discord.Post(ctx, channel, "", reply.Message)
			receipt.Unsure = discord.IsTemporary(receipt.Err)
		}
		if sent != nil {
			sent(ctx, receipt)
		}
	}
	return reply
}

// Changed redraws the boards that a change has outdated, but for one that a reply
// is about to update.
func (b *Boards) Changed(c match.Change, except snowflake.ID) {
	for _, m := range c {
		was := m.Was()
		if was.Board != m.Board {
			b.redraw(m, was.Board, nil)
		} else if m.Board != except && (was.Version != m.Version || !reflect.DeepEqual(b.draw(was, ""), b.draw(m, ""))) {
			b.redraw(m, m.Board, nil)
		}
	}
}

// Moved returns what is left of a board that was posted again.
func (b *Boards) Moved(m match.Match) discord.Message {
	return view.Moved(b.with.Catalogue.For(m.Locale), m)
}

// Redraw redraws these matches' boards, whatever they show.
func (b *Boards) Redraw(matches ...match.Match) {
	for _, m := range matches {
		b.redraw(m, m.Board, nil)
	}
}

func (b *Boards) check(ctx context.Context, drawn match.Match, message snowflake.ID, receipt discord.Receipt) {
	if receipt.Err != nil || !b.current(ctx, drawn, message) {
		b.redraw(drawn, message, receipt.Amend)
	}
}

// current reports whether a message that now shows drawn is up to date. A new
// message becomes the match's board, and retires the old one.
func (b *Boards) current(ctx context.Context, drawn match.Match, message snowflake.ID) bool {
	if message == drawn.Board {
		revision, err := b.with.Revision(ctx, drawn.ID)
		return err == nil && revision == drawn.Revision
	}
	out, err := b.with.Referee.Apply(ctx, drawn.ID, match.Action{On: match.Place{Channel: drawn.Channel, Message: message}})
	b.Changed(out.Changed, message)
	return err == nil && len(out.Changed) == 1 && out.Match.Revision == drawn.Revision+1
}

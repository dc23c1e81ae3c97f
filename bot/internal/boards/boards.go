// Package boards keeps every public board equal to its match, every lobby to its
// tournament, and every exercise's post to its results. It also posts the daily invitation.
//
// A message is written by the reply to a press, or else by a redraw, which waits for the
// rate limit, then reads the match, then sends. After either, however late it lands,
// the match is looked at again, and the message is drawn again if that has moved on.
package boards

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// Config is what [Boards] work with.
type Config struct {
	Referee   *referee.Referee
	Clocks    *referee.Clocks
	Store     *store.Store
	Discord   *discord.Client
	Kinds     kind.Set
	Catalogue *locale.Catalogue
	Tiles     *picture.TileSet
	Clock     clockwork.Clock
	Log       *slog.Logger
	// ChannelGone is told when an edit finds that its channel has been deleted, which
	// the gateway does not report if it happened while the bot was away.
	ChannelGone func(ctx context.Context, channel snowflake.ID) error
}

// Boards draws matches, lobbies and exercises. Goroutines may share it.
type Boards struct {
	Config
	redraws *jobs.Scheduler[redraw]
}

// New returns boards, whose redraws are made while [Boards.Run] runs.
func New(config Config) *Boards {
	return &Boards{Config: config, redraws: jobs.NewScheduler[redraw](config.Clock)}
}

// draw keeps a public board in the language of whoever started it. A private one
// follows its reader.
func (b *Boards) draw(m match.Match, readerLocale string) discord.Message {
	p := b.Catalogue.For(m.Locale)
	if m.Private {
		p = b.Catalogue.For(readerLocale)
	}
	k, err := b.Kinds.Named(m.Kind)
	if err != nil || m.Damaged() || m.Ending == match.Damaged {
		return view.Notice(p, "ending.damaged")
	}
	return view.Board(kind.Renderer{Printer: p, Tiles: b.Tiles}, k, m)
}

// Post returns the reply that shows a match in a new message.
func (b *Boards) Post(m match.Match, in *discord.Interaction) discord.Reply {
	reply := discord.Reply{Message: b.draw(m, in.Locale)}
	if m.Private {
		return reply
	}
	reply.Place = discord.Public
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		switch {
		case receipt.Hidden && m.Board != 0 && m.Has(in.User): // it serves as a private copy
		case receipt.Hidden:
			b.afterHiddenReply(ctx, m, in.Locale, receipt)
		case receipt.Message != 0:
			b.afterReply(ctx, m, receipt.Message, receipt)
		case receipt.Unseen() && m.Status == match.Live:
			// If this fails, the game gives up its table after match.UnseenLife.
			_, _ = b.Referee.Apply(ctx, m.ID, match.Action{Verb: match.Abandon})
		}
	}
	return reply
}

// PrivateCopy returns the reply that shows a public match to one of its players alone.
func (b *Boards) PrivateCopy(m match.Match, in *discord.Interaction) discord.Reply {
	board := b.draw(m, in.Locale)
	note := b.Catalogue.For(in.Locale).T("board.private_copy")
	board.Text = discord.FirstThatFits(discord.Lines(note, board.Text), board.Text)
	return discord.Reply{Message: board}
}

// afterHiddenReply deals with a board that Discord shows to one user alone. A new game
// against the bot goes on in private. Any other board is replaced by the reason.
func (b *Boards) afterHiddenReply(ctx context.Context, m match.Match, readerLocale string, receipt discord.Receipt) {
	result, err := b.Referee.Apply(ctx, m.ID, match.Action{Verb: match.Hide})
	if err != nil || !result.Match.Private {
		_ = receipt.Amend(ctx, view.Notice(b.Catalogue.For(readerLocale), "board.hidden"))
	}
}

// Update returns the reply that shows a match in the message that was pressed.
func (b *Boards) Update(m match.Match, in *discord.Interaction) discord.Reply {
	reply := discord.Reply{Place: discord.InPlace, Message: b.draw(m, in.Locale)}
	if !in.MessagePrivate {
		reply.Sent = func(ctx context.Context, receipt discord.Receipt) { b.afterReply(ctx, m, in.Message, receipt) }
	}
	return reply
}

// WithTokenFallback returns a public reply that is posted with the bot's token if the
// interaction's has died.
func (b *Boards) WithTokenFallback(reply discord.Reply, channel snowflake.ID) discord.Reply {
	sent := reply.Sent
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if errors.Is(receipt.Err, discord.ErrExpired) {
			message, err := b.Discord.Post(ctx, channel, "", reply.Message)
			receipt = discord.Receipt{Message: message, Err: err, Unsure: discord.FateOf(err) == discord.Unknown}
		}
		if sent != nil {
			sent(ctx, receipt)
		}
	}
	return reply
}

// Moved returns what is left of a board that was posted again.
func (b *Boards) Moved(m match.Match) discord.Message {
	return view.Moved(b.Catalogue.For(m.Locale), m)
}

// Changed redraws the boards that a change has outdated.
func (b *Boards) Changed(change match.Change) { b.ChangedOn(change, 0) }

// ChangedOn is [Boards.Changed], but leaves out a message that a reply is about to update.
func (b *Boards) ChangedOn(change match.Change, replied snowflake.ID) {
	for _, m := range change {
		was := m.Was()
		newPosition := was.Version != m.Version
		if newPosition && m.Timed() && m.Board != 0 {
			b.Clocks.BoardBehind(m.ID, m.Version)
		}
		switch {
		case was.Board != m.Board:
			retired := boardRedraw(m, was.Board)
			retired.canWait = true
			b.request(retired)
		case m.Board == replied:
		case newPosition || !reflect.DeepEqual(b.draw(was, ""), b.draw(m, "")):
			b.request(boardRedraw(m, m.Board))
		}
	}
}

// Redraw redraws these matches' boards, whatever they show. Until that is done, or is
// refused, their clocks do not run out.
func (b *Boards) Redraw(matches ...match.Match) {
	for _, m := range matches {
		job := boardRedraw(m, m.Board)
		if m.Timed() && job.possible() {
			b.Clocks.BoardBehind(m.ID, referee.UnknownVersion)
		}
		b.request(job)
	}
}

// Erase erases a user, and redraws the boards and lobbies that they leave.
func (b *Boards) Erase(ctx context.Context, user snowflake.ID, at time.Time) error {
	tournaments, err := b.Store.TournamentsOf(ctx, user)
	if err != nil {
		return err
	}
	left, err := b.Referee.Erase(ctx, user, at)
	b.Redraw(left...)
	for _, t := range tournaments {
		b.RedrawLobby(&t)
	}
	return err
}

package command

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// newBoard shows a match in a new message. If it was meant to be public and is
// not, it says why.
func (r request) newBoard(m match.Match, meantPublic bool) discord.Reply {
	reply := discord.Reply{Message: r.Board(m, r.in.Locale)}
	if m.Private {
		if meantPublic {
			reply.Text = r.p.T("board.private") + "\n" + reply.Text
		}
		return reply
	}
	reply.Place = discord.Public
	reply.Posted = func(ctx context.Context, message snowflake.ID) {
		if err := r.Store.SetBoard(ctx, m.ID, message); err != nil {
			r.Log.Warn("a board's ID was not stored; the next press will do it", "match", m.ID, "error", err)
		} else if m.Board != 0 {
			r.replace(ctx, m, "board.moved", link(m, message))
		}
	}
	return reply
}

// replace puts a notice in place of m's board. If that fails the buttons stay,
// and answer for themselves.
func (r request) replace(ctx context.Context, m match.Match, notice string, args ...locale.Args) {
	err := r.Discord.Edit(ctx, m.Channel, m.Board, view.Notice(r.Catalogue.For(m.Locale), notice, args...))
	if err != nil && !discord.IsGone(err) {
		r.Log.Info("an old board was not retired", "match", m.ID, "error", err)
	}
}

func link(m match.Match, message snowflake.ID) locale.Args {
	return locale.Args{"Link": discord.Link(m.Guild, m.Channel, message)}
}

func (r request) liveHere(ctx context.Context) (match.ID, error) {
	id, err := r.Store.LiveIn(ctx, r.in.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return 0, errNoGame
	}
	return id, err
}

// repost is /board.
func (r request) repost(ctx context.Context) (discord.Reply, error) {
	id, err := r.liveHere(ctx)
	if err != nil {
		return discord.Reply{}, err
	}
	m, err := r.Load(ctx, id)
	if err == nil {
		m, err = r.Current(ctx, m)
	}
	if err != nil {
		return discord.Reply{}, err
	}
	// Each repost takes the buttons from under the player who is on the clock.
	if m.Clock > 0 && m.Board != 0 && m.Players[m.State().ToMove()] != r.in.User && !r.reposts.allow(m.Channel, r.Clock.Now()) {
		return discord.Reply{}, withFacts{errMoved, link(m, m.Board)}
	}
	return r.newBoard(m, false), nil
}

func (r request) stop(ctx context.Context) (discord.Reply, error) {
	if !r.in.Moderator { // a server can show the command to anyone
		return discord.Reply{}, errNotModerator
	}
	id, err := r.liveHere(ctx)
	if err != nil {
		return discord.Reply{}, err
	}
	m, err := r.Update(ctx, id, func(m match.Match, now time.Time) (match.Change, error) { return m.Stop(r.in.User, now) })
	if err != nil {
		return discord.Reply{}, err
	}
	r.Redraw(m)
	notice := "stop.done"
	if m.Ending != match.Stopped {
		notice = "stop.resigned"
	}
	return discord.Reply{Place: discord.Public, Message: view.Notice(r.p, notice, locale.Args{"Name": view.Player(r.p, r.in.User)})}, nil
}

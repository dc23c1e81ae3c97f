package command

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// playing starts, finds and stops a channel's games.
type playing struct {
	table   matchActions
	secrets spoilerGuard
	liveIn  func(ctx context.Context, channel snowflake.ID) ([]match.Match, error)
	reposts *Limiter // by match
}

func (h playing) start(k kind.Kind) handler {
	return func(ctx context.Context, r request) (reply discord.Reply, err error) {
		m, err := r.seat(r.terms(k.Name(), match.Solo), match.Bot, "me")
		if err != nil {
			return reply, err
		}
		level, _ := r.Options.Text("level")
		if m.Level = cmp.Or(games.Level(level), games.Normal); !slices.Contains(games.Levels(), m.Level) {
			return reply, badChoice("level")
		}
		var note string
		if m.Plan, note, err = k.Plan(r.p, r.Options); err != nil {
			return reply, err
		}
		// On a set-up copied from another game, the bot's moves would be answers.
		usual, _, _ := k.Plan(r.p, discord.Options{})
		if _, dealt := k.Start(m.Plan); dealt == nil && m.Plan != usual && h.secrets.spoils(ctx, r, []match.Position{{Kind: m.Kind, Setup: m.Plan}}) {
			m.Mode, note = match.Practice, markup.Lines(note, r.p.T("board.spoils"))
		}
		reply, err = h.table.open(ctx, r, m)
		return withNote(reply, note), err
	}
}

// withNote follows a reply with a private note, if there is one.
func withNote(reply discord.Reply, note string) discord.Reply {
	if note != "" {
		reply.Then = append(reply.Then, discord.Reply{Message: discord.Message{Text: note}})
	}
	return reply
}

// seat places the user and their opponent as the "first" option says.
func (r request) seat(m match.Match, opponent snowflake.ID, byDefault string) (match.Match, error) {
	first, _ := r.Options.Text("first")
	switch first = cmp.Or(first, byDefault); first {
	case "me", "random":
		m.Drawn = first == "random"
		return m.Seat(games.First, r.User, opponent), nil
	case "bot", "opponent":
		return m.Seat(games.Second, r.User, opponent), nil
	default:
		return m, badChoice("first")
	}
}

// rematch starts the next game in a new message, so that the old one keeps its
// result and its Review.
func (h playing) rematch(ctx context.Context, r request) (discord.Reply, error) {
	t := h.table
	verb := match.Rematch
	if r.button.Action == button.Harder {
		verb = match.Harder
	}
	out, err := t.referee.Apply(ctx, r.button.Match, r.action(verb))
	if err == nil && out.Match.ID != r.button.Match {
		t.boards.Changed(out.Changed, 0)
		return t.post(ctx, r, out.Match), nil
	}
	if errors.Is(err, match.ErrNoRematch) && out.Match.Next != 0 && out.Match.Version == r.button.Version {
		// It has begun already. A private board that was lost or dismissed has no
		// other way back.
		switch next, err := t.referee.Load(ctx, out.Match.Next); {
		case err != nil:
			return discord.Reply{}, err
		case next.Private:
			return t.post(ctx, r, next), nil
		case next.Board != 0:
			return discord.Reply{}, locale.Refuse("refuse.rematched", view.Link(r.Guild, next))
		}
	}
	return t.update(ctx, r, out, err)
}

// here returns the channel's games, the newest first, and which one a player is in, or -1.
func (h playing) here(ctx context.Context, r request, player snowflake.ID) ([]match.Match, int, error) {
	live, err := h.liveIn(ctx, r.Channel)
	if err == nil && len(live) == 0 {
		err = locale.Refuse("refuse.no_game")
	}
	return live, slices.IndexFunc(live, func(m match.Match) bool { _, seated := m.SeatOf(player); return seated }), err
}

// repost is /board.
func (h playing) repost(ctx context.Context, r request) (discord.Reply, error) {
	live, own, err := h.here(ctx, r, r.User)
	if err != nil {
		return discord.Reply{}, err
	}
	id := live[max(0, own)].ID
	m, err := h.table.command(ctx, id, match.Action{At: r.Received})
	if err == nil && m.Continued() {
		m, err = h.table.referee.Current(ctx, id)
	}
	if err != nil {
		return discord.Reply{}, err
	}
	// Each repost takes the buttons from under the player who is on the clock.
	if m.Timed() && m.Board != 0 && m.Players[m.State().ToMove()] != r.User && !h.reposts.allow(snowflake.ID(m.ID), r.Received) {
		return discord.Reply{}, locale.Refuse("refuse.moved", view.Link(r.Guild, m))
	}
	return h.table.post(ctx, r, m), nil
}

func (h playing) stop(ctx context.Context, r request) (discord.Reply, error) {
	if !r.Moderator { // a server can show the command to anyone
		return discord.Reply{}, locale.Refuse("refuse.not_moderator")
	}
	player, named := r.Options.User("user")
	live, theirs, err := h.here(ctx, r, player.ID)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case named && theirs < 0:
		return discord.Reply{}, locale.Refuse("refuse.not_playing", locale.Args{"Name": view.Player(r.p, player.ID)})
	case !named && len(live) > 1:
		return discord.Reply{}, locale.Refuse("refuse.which_game")
	}
	m, err := h.table.command(ctx, live[max(0, theirs)].ID, match.Action{Verb: match.Stop, By: r.User, At: r.Received})
	if err != nil && m.Ending != match.Damaged {
		return discord.Reply{}, err
	}
	notice := "stop.done"
	if m.Status != match.Closed {
		notice = "stop.resigned"
	} else if m.Rules().Directed {
		notice = "stop.drawn"
	}
	return public(view.Notice(r.p, notice, locale.Args{"Name": view.Player(r.p, r.User)})), nil
}

package command

import (
	"context"
	"errors"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// A matchActions is how a handler reaches a match: the referee changes it, and boards
// shows what changed.
type matchActions struct {
	referee  *referee.Referee
	boards   *boards.Boards
	progress puzzleStats
}

// refuseDuringCompetition is for games and questions, which a player of a rated match may not use.
func (t matchActions) refuseDuringCompetition(next handler) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		if err := t.referee.CheckFree(ctx, r.User); err != nil {
			return discord.Reply{}, err
		}
		return next(ctx, r)
	}
}

// terms returns a match that is to be played where r was made.
func (r request) terms(kindName string, mode match.Mode) match.Match {
	return match.Match{Guild: r.home(), Channel: r.Channel, Detached: r.detached(), Locale: r.public.Tag, Kind: kindName, Mode: mode}
}

// open stores a new match, and shows it.
func (t matchActions) open(ctx context.Context, r request, terms match.Match) (discord.Reply, error) {
	out, err := t.referee.Open(ctx, terms)
	if err != nil {
		return discord.Reply{}, err
	}
	t.boards.Changed(out.Changed, 0)
	return t.post(ctx, r, out.Match), nil
}

// post shows a match in a new message, and says why if it lost its table.
func (t matchActions) post(ctx context.Context, r request, m match.Match) discord.Reply {
	reply := t.boards.Post(m, r.Interaction)
	if m.Private && m.Rules().TableKind != match.NoTable && !r.MessagePrivate {
		reply.Text = r.p.T("board.private") + "\n" + reply.Text
	}
	return t.progress.under(ctx, r, m, reply)
}

// practise starts a private game against perfect play, with the user to move.
func (t matchActions) practise(ctx context.Context, r request, from match.Position) (discord.Reply, error) {
	return t.open(ctx, r, r.terms(from.Kind, match.Practice).Against(from, r.User))
}

// command applies an action that was done on no board.
func (t matchActions) command(ctx context.Context, id match.ID, a match.Action) (match.Match, error) {
	out, err := t.referee.Apply(ctx, id, a)
	t.boards.Changed(out.Changed, 0)
	return out.Match, err
}

// action returns what a button on a board stands for.
func (r request) action(verb match.Verb) match.Action {
	return match.Action{
		Verb: verb, By: r.User, At: r.Received, On: match.Place{Channel: r.Channel, Message: r.Message, Private: r.MessagePrivate},
		Version: r.button.Version, Move: games.Move(r.button.Arg), Locale: r.language,
	}
}

// press is a button whose whole answer is its own board, redrawn.
func (t matchActions) press(verb match.Verb) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		out, err := t.referee.Apply(ctx, r.button.Match, r.action(verb))
		return t.update(ctx, r, out, err)
	}
}

// update shows what came of a press on the board that was pressed. If it was
// refused and the board is out of date, the board is redrawn as well: that one
// path serves a double click, a lost edit and a timeout unseen.
func (t matchActions) update(ctx context.Context, r request, out referee.Result, err error) (reply discord.Reply, _ error) {
	m := out.Match
	stale := refused(err) && m.ID != 0 && m.Version != r.button.Version
	if stale {
		var failure error
		if m, failure = t.referee.Current(ctx, m.ID); failure == nil {
			failure = m.CheckPlace(r.action(match.Look))
		}
		if failure != nil {
			stale, err = false, failure
		}
	}
	if errors.Is(err, match.ErrMoved) {
		err = locale.Refuse("refuse.moved", view.Link(r.Guild, m))
		reply = discord.Reply{Place: discord.InPlace, Message: t.boards.Moved(m)} // in case it could not be retired
	}
	if err != nil && !stale {
		t.boards.Changed(out.Changed, 0)
		return reply, err
	}
	t.boards.Changed(out.Changed, r.Message)
	return t.progress.under(ctx, r, m, t.boards.Update(m, r.Interaction)), err
}

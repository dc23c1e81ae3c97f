package command

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/games"
)

func (r request) move(ctx context.Context) (discord.Reply, error) {
	return r.press(ctx, r.sameBoard, func(m match.Match, now time.Time) (match.Change, error) {
		c, err := m.Move(r.in.User, r.button.Version, games.Move(r.button.Arg), now)
		if err == nil && m.Mode != match.Rated {
			err = r.declineIfRated(ctx) // the bot's replies in another game would be advice
		}
		return c, err
	})
}

func (r request) undo(ctx context.Context) (discord.Reply, error) {
	return r.press(ctx, r.sameBoard, func(m match.Match, now time.Time) (match.Change, error) {
		return m.Undo(r.in.User, r.button.Version, now)
	})
}

func (r request) resign(ctx context.Context) (discord.Reply, error) {
	return r.press(ctx, r.sameBoard, func(m match.Match, now time.Time) (match.Change, error) { return m.Resign(r.in.User, now) })
}

func (r request) sameBoard(m match.Match) discord.Reply {
	reply := discord.Reply{Place: discord.InPlace, Message: r.Board(m, r.in.Locale)}
	if m.Clock > 0 { // the opponent cannot know to press, and their time is running
		reply.Lost = func() { r.Redraw(m) }
	}
	return reply
}

// press applies a transition for a button on a board, and shows the result. If
// it is refused and the board is out of date, the board is redrawn as well:
// that one path serves a double click, a lost edit and a timeout unseen.
func (r request) press(ctx context.Context, show func(match.Match) discord.Reply, step referee.Transition) (discord.Reply, error) {
	m, err := r.Update(ctx, r.button.Match, func(m match.Match, now time.Time) (match.Change, error) {
		if err := r.checkBoard(m); err != nil {
			return match.Change{}, err
		}
		if !m.Private {
			m.Board = r.in.Message // in case it was never stored
		}
		return step(m, now)
	})
	if err == nil {
		return show(m), nil
	}
	if _, refused := errors.AsType[match.Refusal](err); !refused || m.Version == r.button.Version {
		return discord.Reply{}, err
	}
	current, failure := r.Current(ctx, m)
	if failure == nil {
		failure = r.checkBoard(current)
	}
	if failure != nil {
		return discord.Reply{}, failure
	}
	return r.sameBoard(current), err
}

// checkBoard refuses a press on a message that is not m's board. Message IDs
// only grow, so one below the stored ID has been retired by /board.
func (r request) checkBoard(m match.Match) error {
	if !r.maySee(m) || m.Private != r.in.MessagePrivate {
		return errGone
	}
	if r.in.Message < m.Board {
		return withFacts{errMoved, link(m, m.Board)}
	}
	return nil
}

// maySee keeps a made-up button from reaching a match in another place.
func (r request) maySee(m match.Match) bool {
	_, seated := m.SeatOf(r.in.User)
	return m.Private && seated || !m.Private && m.Channel == r.in.Channel
}

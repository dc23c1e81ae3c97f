package command

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// boardFeature is /board, which posts a board again at the foot of its channel.
type boardFeature struct{ *services }

func (f boardFeature) commands(p *locale.Printer) []command {
	return []command{slash("board", p.T("command.board"), f.repost)}
}

func (boardFeature) buttons() buttons { return nil }

// endOfClock is the last stretch of a clock, in which only the player to move may repost the board.
// Anyone else could make them lose on time, by taking the buttons away.
const endOfClock = 5 * time.Second

// A repostKey names an allowance of reposts of one board, lobby or exercise. The player
// to move has one of their own, which nobody else can use up. Everyone else shares another.
type repostKey struct {
	subject match.ID
	mover   snowflake.ID // 0 for everyone else
}

// newRepostLimiter is strict, since each repost takes the buttons from under whoever is
// about to press, and spends one of the channel's edits on retiring the old message.
func newRepostLimiter() *limiter[repostKey] { return newLimiter[repostKey](30*time.Second, 2) }

// limitRepost spends an allowance on replacing a message in r's channel, or else refuses
// with a link to it. With no message yet, a post replaces nothing and is free.
func (s *services) limitRepost(r request, key repostKey, message snowflake.ID) error {
	if message == 0 || s.reposts.allow(key, r.Received) {
		return nil
	}
	return locale.Refuse("refuse.reposted", locale.Args{"Link": discord.Link(r.Guild, r.Channel, message)})
}

func (f boardFeature) repost(ctx context.Context, r request) (discord.Reply, error) {
	live, err := f.Store.LiveIn(ctx, r.Channel)
	if err != nil {
		return discord.Reply{}, err
	}
	if game, playing := gameOf(live, r.User); playing {
		return f.repostGame(ctx, r, game)
	}

	unseated, unseatedErr := f.Store.UnseatedIn(ctx, r.Channel, r.User)
	slow, slowErr := f.Store.SlowIn(ctx, r.Channel) // the oldest board first, so that asking again brings each back in turn
	if err := cmp.Or(unseatedErr, slowErr); err != nil {
		return discord.Reply{}, err
	}
	// One that was never played would hide the channel's own board for a week.
	isForgotten := func(m match.Match) bool { return len(m.Moves) <= int(m.Host) && r.Received.Sub(m.Updated) > time.Hour }
	candidates := slices.Concat(slices.DeleteFunc(unseated, isForgotten), f.ownTurnFirst(r.User, slow), live)
	if len(candidates) > 0 {
		return f.repostGame(ctx, r, candidates[0])
	}

	// Other people's slow games come last, or they would hide an exercise for days.
	reply, err := f.repostNewestExercise(ctx, r)
	if errors.Is(err, errNoGame) && len(slow) > 0 {
		return f.repostGame(ctx, r, slow[len(slow)-1])
	}
	return reply, err
}

func (f boardFeature) repostGame(ctx context.Context, r request, game match.Match) (discord.Reply, error) {
	m, err := f.applyAndRedraw(ctx, game.ID, match.Action{Verb: match.Look, At: r.Received})
	if err == nil && m.Continued() {
		m, err = f.Referee.Current(ctx, game.ID)
	}
	if err != nil {
		return discord.Reply{}, err
	}

	if m.Private {
		return f.postBoard(ctx, r, m), nil
	}
	refusal := f.checkRepost(r, m)
	switch {
	case refusal == nil:
		return f.postBoard(ctx, r, m), nil
	case m.Status == match.Live && m.ToMove() == r.User: // somebody may be deleting each new board
		return f.Boards.PrivateCopy(m, r.Interaction), nil
	default:
		return discord.Reply{}, refusal
	}
}

// checkRepost spends an allowance on posting a public board again, or else refuses.
func (f boardFeature) checkRepost(r request, m match.Match) error {
	key := repostKey{subject: m.ID}
	if m.Status == match.Live && m.ToMove() == r.User {
		key.mover = r.User
	}
	aboutToPress := m.Timed() && m.Deadline.Sub(r.Received) < endOfClock
	if m.Board != 0 && key.mover == 0 && aboutToPress {
		return locale.Refuse("refuse.last_seconds", view.Link(r.Guild, m))
	}
	return f.limitRepost(r, key, m.Board)
}

// repostNewestExercise gives anyone a way back to an exercise whose post is lost or far up.
func (f boardFeature) repostNewestExercise(ctx context.Context, r request) (discord.Reply, error) {
	open, err := f.Store.OpenExercises(ctx, r.dataGuild(), r.Received)
	if err != nil {
		return discord.Reply{}, err
	}
	for _, e := range open {
		if e.Channel == r.Channel {
			return f.repostExercise(ctx, r, e)
		}
	}
	return discord.Reply{}, errNoGame
}

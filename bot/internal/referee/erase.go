package referee

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// Erase takes a user out of their challenges and live games, and erases their data. It returns
// the matches that they left, even if it then fails.
//
// It goes round again whenever a match is left: resigning the first game of a pair begins the second.
func (r *Referee) Erase(ctx context.Context, user snowflake.ID, at time.Time) (left []match.Match, err error) {
	for try := 1; ; try++ {
		matches, err := r.leaveMatches(ctx, user, at)
		left = append(left, matches...)
		if err == nil {
			err = r.Store.Erase(ctx, user, at)
		}
		if !errors.Is(err, store.ErrConflict) || try == maxTries {
			return left, err
		}
	}
}

func (r *Referee) leaveMatches(ctx context.Context, user snowflake.ID, at time.Time) (left []match.Match, failures error) {
	unfinished, err := r.Store.Unfinished(ctx, user)
	if err != nil {
		return nil, err
	}

	for _, id := range unfinished {
		result, err := r.Apply(ctx, id, match.Action{Verb: match.Leave, By: user, At: at})
		left = append(left, result.Match)
		_, hasJustEnded := errors.AsType[match.Refusal](err)
		if !hasJustEnded && !errors.Is(err, store.ErrNotFound) {
			failures = errors.Join(failures, err)
		}
	}
	return left, failures
}

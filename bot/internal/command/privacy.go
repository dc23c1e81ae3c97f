package command

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

func (r request) export(ctx context.Context) (discord.Reply, error) {
	const bytesPerMatch = 4 << 10
	matches, err := r.Store.MatchCount(ctx, r.in.User)
	if err != nil {
		return discord.Reply{}, err
	}
	message, err := queue.Run(ctx, r.Queue, matches*bytesPerMatch, func() (discord.Message, error) {
		dossier, err := r.Store.Dossier(ctx, r.in.User)
		if err != nil {
			return discord.Message{}, err
		}
		return view.Export(r.p, dossier, r.in.UploadLimit)
	})
	return discord.Reply{Message: message}, err
}

func (r request) confirmErase(context.Context) (discord.Reply, error) {
	return discord.Reply{Message: view.ConfirmDelete(r.p)}, nil
}

// erase goes round again whenever a match is left: resigning the first game of
// a rated match begins the second.
func (r request) erase(ctx context.Context) (discord.Reply, error) {
	if !r.in.MessagePrivate {
		return discord.Reply{}, errUnknown
	}
	var ended []match.Match
	err := store.ErrConflict
	for round := 0; round < 5 && errors.Is(err, store.ErrConflict); round++ {
		if ended, err = r.leaveAll(ctx, ended); err == nil {
			err = r.Store.Erase(ctx, r.in.User)
		}
	}
	r.Redraw(ended...)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := r.notice("privacy.deleted")
	reply.Place = discord.InPlace
	reply.Finally = func(ctx context.Context) {
		for _, m := range ended {
			if m.AgainstBot() && m.Board != 0 { // nothing is left to redraw it from
				r.replace(ctx, m, "board.erased")
			}
		}
	}
	return reply, nil
}

// leaveAll ends the user's challenges and games, and appends them to ended.
func (r request) leaveAll(ctx context.Context, ended []match.Match) ([]match.Match, error) {
	unfinished, err := r.Store.Unfinished(ctx, r.in.User)
	if err != nil {
		return ended, err
	}
	for _, m := range unfinished {
		m, err := r.Update(ctx, m.ID, func(m match.Match, now time.Time) (match.Change, error) { return m.Leave(r.in.User, now) })
		if _, overAlready := errors.AsType[match.Refusal](err); err != nil && !overAlready {
			return ended, err
		}
		ended = append(ended, m)
	}
	return ended, nil
}

package command

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/export"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// privacy exports and erases a user's data.
type privacy struct {
	table table
	queue *queue.Queue
	store interface {
		MatchCount(context.Context, snowflake.ID) (int64, error)
		Dossier(context.Context, snowflake.ID) (store.Dossier, error)
		Unfinished(context.Context, snowflake.ID) ([]match.ID, error)
		Erase(context.Context, snowflake.ID, time.Time) error
	}
}

func (h privacy) export(ctx context.Context, r request) (discord.Reply, error) {
	const bytesPerMatch = 4 << 10
	matches, err := h.store.MatchCount(ctx, r.User)
	if err != nil {
		return discord.Reply{}, err
	}
	file, err := queue.Run(ctx, h.queue.Question(r.User), matches*bytesPerMatch, func() (discord.File, error) {
		dossier, err := h.store.Dossier(ctx, r.User)
		if err != nil {
			return discord.File{}, err
		}
		return export.File(dossier, r.UploadLimit)
	})
	return discord.Reply{Message: discord.Message{Text: r.p.T("privacy.export"), Files: []discord.File{file}}}, err
}

func (privacy) confirm(_ context.Context, r request) (discord.Reply, error) {
	return discord.Reply{Message: view.ConfirmDelete(r.p)}, nil
}

// erase goes round again whenever a match is left: resigning the first game of
// a pair begins the second.
func (h privacy) erase(ctx context.Context, r request) (discord.Reply, error) {
	if !r.MessagePrivate {
		return discord.Reply{}, errUnknown
	}
	var ended []match.Match
	defer func() { h.table.boards.Redraw(ended...) }() // only once the name is gone
	err := store.ErrConflict
	for round := 0; round < 5 && errors.Is(err, store.ErrConflict); round++ {
		var unfinished []match.ID
		unfinished, err = h.store.Unfinished(ctx, r.User)
		for _, id := range unfinished {
			out, failure := h.table.referee.Apply(ctx, id, match.Action{Verb: match.Leave, By: r.User, At: r.Received})
			if ended = append(ended, out.Match); !refused(failure) {
				err = errors.Join(err, failure)
			}
		}
		if err == nil {
			err = h.store.Erase(ctx, r.User, r.Received)
		}
	}
	if err != nil {
		return discord.Reply{}, err
	}
	return discord.Reply{Place: discord.InPlace, Message: view.Notice(r.p, "privacy.deleted")}, nil
}

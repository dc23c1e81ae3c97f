package command

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/export"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// privacy exports and erases a user's data.
type privacy struct {
	table matchActions
	queue *queue.Queue
	store interface {
		MatchCount(context.Context, snowflake.ID) (int64, error)
		Dossier(context.Context, snowflake.ID) (store.Dossier, error)
		Unfinished(context.Context, snowflake.ID) ([]match.ID, error)
		Erase(context.Context, snowflake.ID, time.Time) error
	}
}

// export counts as a file in transit until its last message has gone.
func (h privacy) export(ctx context.Context, r request) (reply discord.Reply, err error) {
	r.ExpectPrivate() // replacing a public placeholder would use up a followup
	matches, err := h.store.MatchCount(ctx, r.User)
	if err != nil {
		return reply, err
	}
	release, err := h.queue.Question(r.User).Hold(ctx, export.Bytes(matches))
	if err != nil {
		return reply, err
	}
	defer func() {
		if reply.Files == nil {
			release()
		}
	}()
	dossier, err := h.store.Dossier(ctx, r.User)
	if err != nil {
		return reply, err
	}
	parcel, err := export.Pack(dossier, r.UploadLimit)
	if err != nil {
		return reply, err
	}
	replies := exportReplies(r.p, parcel)
	replies[len(replies)-1].Sent = func(context.Context, discord.Receipt) { release() }
	replies[0].Then = replies[1:]
	return replies[0], nil
}

func exportReplies(p *locale.Printer, parcel export.Parcel) []discord.Reply {
	replies := make([]discord.Reply, len(parcel.Messages))
	for i, files := range parcel.Messages {
		replies[i].Files = files
		if len(replies) > 1 {
			replies[i].Text = p.T("privacy.part", locale.Args{"Part": locale.Int(i + 1), "Parts": locale.Int(len(replies))})
		}
	}
	lead := p.T("privacy.export")
	if parcel.Cut {
		lead = p.T("privacy.cut", locale.Args{"Games": locale.Int(parcel.Matches)})
	}
	replies[0].Text = markup.Lines(lead, replies[0].Text)
	return replies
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

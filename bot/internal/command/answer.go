package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// answer is public unless the user asked otherwise.
func (r request) answer(message discord.Message) discord.Reply {
	if r.in.Options.Bool("private") {
		return discord.Reply{Message: message}
	}
	return discord.Reply{Message: message, Place: discord.Public}
}

// withPlayIt adds the button if its position can be stored. The answer is worth
// giving either way.
func (r request) withPlayIt(ctx context.Context, message discord.Message, position store.Position) discord.Message {
	id := r.NewID()
	if err := r.Store.SavePosition(ctx, id, position, r.Clock.Now()); err != nil {
		r.Log.Error("an answer goes out without its button", "interaction", r.in.ID, "error", err)
		return message
	}
	return view.WithPlayIt(r.p, message, id)
}

func (r request) playIt(ctx context.Context) (discord.Reply, error) {
	position, err := r.Store.UsePosition(ctx, r.button.Match, r.Clock.Now())
	if err != nil {
		return discord.Reply{}, err
	}
	return r.practise(ctx, position)
}

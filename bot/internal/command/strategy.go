package command

import (
	"bytes"
	"context"
	"errors"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games/cards"
)

const (
	searchBytes = 16 << 20
	// maxListing bounds the memory of an upload, where a server allows huge ones.
	maxListing = 25 << 20
)

func (r request) strategy(ctx context.Context) (discord.Reply, error) {
	v := kind.Cards{}.Variant(r.in.Options)
	start, err := cards.New(v)
	if err != nil {
		return discord.Reply{}, err
	}
	size := start.ListingBytes()
	if size > min(r.in.UploadLimit, maxListing) {
		size = 0
	}
	// The file is copied to be sent, and keeps its place in the queue until it
	// has been, or slow uploads would pile up.
	leave, err := r.Queue.Enter(ctx, start.SolveBytes()+searchBytes+3*size)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := discord.Reply{Place: discord.Public}
	defer func() {
		if reply.Finally == nil {
			leave()
		}
	}()
	if reply.Message, err = r.findStrategy(ctx, start, size); err == nil {
		reply.Finally = func(context.Context) { leave() }
	}
	return reply, err
}

func (r request) findStrategy(ctx context.Context, start cards.State, listingBytes int64) (discord.Message, error) {
	table, err := start.Table(ctx)
	if err != nil {
		return discord.Message{}, err
	}
	rule, none := table.Strategy(ctx)
	if none != nil && !errors.Is(none, cards.ErrNoShortRule) && !errors.Is(none, cards.ErrSearchTooLarge) {
		return discord.Message{}, none
	}
	var listing bytes.Buffer
	if listingBytes > 0 {
		listing.Grow(int(listingBytes))
		_, err = table.WriteTo(&listing)
	}
	return view.Strategy(r.p, start.Variant(), table.Winner(), rule, none, listing.Bytes()), err
}

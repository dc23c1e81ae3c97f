package bot

import (
	"context"
	"time"

	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/store"
)

// clockGateway is the gateway as the clocks see it: a [referee.Gateway].
type clockGateway struct{ bot *bot }

func (g clockGateway) Shards() (connected []referee.Shard) {
	for _, s := range g.bot.gateway.Shards() {
		if s.Up {
			connected = append(connected, referee.Shard{Shard: store.Shard{ID: s.ID, Count: s.Count}, Since: s.Since})
		}
	}
	return connected
}

func (g clockGateway) Confirm(ctx context.Context, shard int, since time.Time) bool {
	return g.bot.gateway.Confirm(ctx, shard, since)
}

// connectedShards returns the shards whose servers this process is serving just now.
func (b *bot) connectedShards() (shards []store.Shard) {
	for _, s := range (clockGateway{b}).Shards() {
		shards = append(shards, s.Shard)
	}
	return shards
}

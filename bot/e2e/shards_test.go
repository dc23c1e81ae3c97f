package e2e

import (
	"context"
	"sync"
	"testing"

	"github.com/sente-bot/sente/bot/internal/standin"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func TestTwoProcessesShareOnePostgres(t *testing.T) {
	h := start(t, on(storetest.Postgres(t)), func(h *harness) { h.config.ShardCount, h.config.ShardIDs = 2, []int{0} })
	odd := h.config
	odd.ShardIDs = []int{1}
	second := h.launch(odd)
	equal(t, "registrations", h.registrations(), 1)

	far := in(h.carol, 7)
	far.Guild = standin.Guild + 1<<22
	h.server.SetMember(far.Guild, true)
	near, board := h.duel(quickDuel), h.say(far, longRow).message()
	h.press(far, board, "Left")
	second.stop()
	h.press(h.alice, near, "Left").says("to move")
	h.launch(odd)
	h.press(far, board, "Left")
	equal(t, "moves across the restart", len(h.match(board).Moves), 4)
}

// Two processes can have the same shard if one starts while the other's claim is lost.
func TestTwoSweepersCountATimeoutOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.deps.Claim = unclaimed
		other := h.launch(h.config)
		for range 10 {
			h.duelUnderWay()
			h.clock.Advance(outOfTime)
			var both sync.WaitGroup
			both.Go(h.sweep)
			both.Go(other.sweep)
			both.Wait()
		}
		h.say(h.bob, "/stats").says("10 won, 0 lost")
	})
}

// unclaimed lets a process start whatever else has its shards.
func unclaimed(ctx context.Context, _ string, _ []int) (*store.Claim, error) {
	return store.ClaimShards(ctx, store.InMemory, nil)
}

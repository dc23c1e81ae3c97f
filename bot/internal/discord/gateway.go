package discord

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// ErrBadToken means that Discord rejected the bot's token. Retrying would only
// count towards a ban.
var ErrBadToken = errors.New("the token was rejected by Discord: copy a new one from Bot > Reset Token at https://discord.com/developers/applications into DISCORD_TOKEN")

// GatewayConfig says which shards to run, and for whom.
type GatewayConfig struct {
	ShardCount int   // 0 for as many as Discord recommends
	ShardIDs   []int // nil for all
	Observer   Observer
	// Receive is told of each interaction as it arrives, and must not block. It
	// returns the work of answering. If there is no room for any, overloaded is
	// set, and the work may never be done.
	Receive func(in *Interaction, overloaded bool) func(context.Context) Reply
	// Changed learns of changes to servers, in order. It is called again if it fails.
	Changed func(context.Context, GuildChange) error
	// Identified is called once, with the application's ID, when shard 0 is
	// first ready. An error from it ends Run.
	Identified func(ctx context.Context, app snowflake.ID) error
	// Ready, if set, is told the application's ID whenever any shard logs in.
	// It must not block.
	Ready func(app snowflake.ID)
	// Reserve, if set, shares the identify buckets with other processes.
	Reserve func(ctx context.Context, bucket int, now time.Time, gap time.Duration) (time.Time, error)
}

// A Gateway keeps this process's shards connected.
type Gateway struct {
	*Client
	config     GatewayConfig
	dispatcher *dispatcher
	pacer      *pacer
	changes    chan GuildChange
	app        chan snowflake.ID // gets the application's ID when shard 0 is ready

	mu          sync.Mutex
	shards      []ShardStatus
	connections map[int]*connection // by shard; nil while it is down
}

// A ShardStatus says whether a shard is receiving events.
type ShardStatus struct {
	ID, Count int
	Up        bool
	Session   int       // how many times it has come up
	Since     time.Time // when it last did
}

// Gateway returns a gateway that is not yet connected.
func (c *Client) Gateway(config GatewayConfig) *Gateway {
	return &Gateway{
		Client:      c,
		config:      config,
		dispatcher:  newDispatcher(c, config),
		changes:     make(chan GuildChange, 1<<14),
		app:         make(chan snowflake.ID, 1),
		connections: map[int]*connection{},
	}
}

// Shards returns the status of this process's shards: none, until Discord has
// said how many there are.
func (g *Gateway) Shards() []ShardStatus {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.shards)
}

// InFlight returns how many interactions are being handled.
func (g *Gateway) InFlight() int { return int(g.dispatcher.inFlight.Load()) }

// Confirm reports whether a shard was hearing Discord at or after a time. If
// nothing has come since then, it asks with a heartbeat and waits briefly.
func (g *Gateway) Confirm(ctx context.Context, shard int, since time.Time) bool {
	g.mu.Lock()
	conn := g.connections[shard]
	g.mu.Unlock()
	return conn != nil && conn.confirm(ctx, since)
}

// setConnection marks a shard as up, or as down if conn is nil.
func (g *Gateway) setConnection(id int, conn *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.connections[id] = conn

	i := slices.IndexFunc(g.shards, func(s ShardStatus) bool { return s.ID == id })
	status := &g.shards[i]
	status.Up = conn != nil
	if !status.Up {
		return
	}

	status.Session++
	status.Since = g.Clock.Now()
	if status.Session > 1 {
		g.config.Observer.Reconnected()
	}
}

// Run serves events until ctx ends, then finishes the interactions in flight
// and returns nil. It returns an error only when retrying cannot help.
func (g *Gateway) Run(ctx context.Context) error {
	defer g.dispatcher.drain()

	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		g.relayChanges(running)
		return nil
	})
	group.Go(func() error {
		g.recheck(running)
		return nil
	})
	group.Go(func() error {
		select {
		case app := <-g.app:
			return g.config.Identified(running, app)
		case <-running.Done():
			return nil
		}
	})
	group.Go(func() error { return g.startShards(running, group) })

	err := group.Wait()
	if ctx.Err() != nil { // it was told to stop
		return nil
	}
	return err
}

// startShards starts this process's shards in order, as Discord asks.
func (g *Gateway) startShards(ctx context.Context, group *errgroup.Group) error {
	info, err := g.gatewayInfo(ctx)
	if err != nil {
		return err
	}
	g.pacer = newPacer(g, info)

	count := cmp.Or(g.config.ShardCount, info.Shards, 1)
	var shards []ShardStatus
	for id := range count {
		if g.config.ShardIDs == nil || slices.Contains(g.config.ShardIDs, id) {
			shards = append(shards, ShardStatus{ID: id, Count: count})
		}
	}
	g.mu.Lock()
	g.shards = slices.Clone(shards)
	g.mu.Unlock()

	for _, status := range shards {
		s := &shard{Gateway: g, id: status.ID, count: count, url: info.URL}
		if err := s.awaitIdentifyTurn(ctx); err != nil {
			return err
		}
		group.Go(func() error { return s.supervise(ctx) })
	}
	return nil
}

// gatewayInfo is Discord's answer on where to connect, and how often.
type gatewayInfo struct {
	URL    string
	Shards int // recommended
	Limit  struct {
		Remaining      int
		ResetAfterMS   int64 `json:"reset_after"`
		MaxConcurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

func (c *Client) gatewayInfo(ctx context.Context) (info gatewayInfo, err error) {
	err = c.retryUntilAnswered(ctx, "asking Discord for the gateway", func() error {
		info, err = get[gatewayInfo](ctx, c, "/gateway/bot")
		return err
	})
	return info, err
}

package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// ErrBadToken means that Discord rejected the bot's token. Retrying would only
// count towards a ban.
var ErrBadToken = errors.New("the token was rejected by Discord: " +
	"copy a new one from Bot > Reset Token at https://discord.com/developers/applications into DISCORD_TOKEN")

// GatewayConfig says which shards to run, and for whom.
type GatewayConfig struct {
	ShardCount int   // 0 for as many as Discord recommends
	ShardIDs   []int // nil for all
	// AddHandler is given each new session before it is opened. Its handler is called
	// in the order of the events, and must neither block nor panic.
	AddHandler func(*discordgo.Session)
	// Reconnected is told whenever a shard comes back.
	Reconnected func()
	// Reserve, if set, shares the identify buckets with other processes.
	Reserve func(ctx context.Context, bucket int, now time.Time, gap time.Duration) (time.Time, error)
}

// A Gateway keeps a discordgo session open for each of this process's shards.
type Gateway struct {
	*Client
	config GatewayConfig
	pacer  *pacer

	mu     sync.Mutex
	shards []ShardStatus
}

// A confirmFunc is [Gateway.Confirm] for one shard's socket.
type confirmFunc func(ctx context.Context, since time.Time) bool

// A ShardStatus says whether a shard is receiving events.
type ShardStatus struct {
	ID, Count int
	Up        bool
	Session   int       // how many times it has come up
	Since     time.Time // when it last did
	confirm   confirmFunc
}

// Gateway returns a gateway that is not yet connected.
func (c *Client) Gateway(config GatewayConfig) *Gateway { return &Gateway{Client: c, config: config} }

// Shards returns the status of this process's shards: none, until Discord has
// said how many there are.
func (g *Gateway) Shards() []ShardStatus {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.shards)
}

// Confirm reports whether a shard was hearing Discord at or after a time. If
// nothing has come since then, it asks with a heartbeat and waits briefly.
func (g *Gateway) Confirm(ctx context.Context, shard int, since time.Time) bool {
	for _, status := range g.Shards() {
		if status.ID == shard && status.Up {
			return status.confirm(ctx, since)
		}
	}
	return false
}

// setUp marks a shard as up, or as down if confirm is nil.
func (g *Gateway) setUp(id int, confirm confirmFunc) {
	g.mu.Lock()
	defer g.mu.Unlock()

	i := slices.IndexFunc(g.shards, func(s ShardStatus) bool { return s.ID == id })
	status := &g.shards[i]
	status.confirm = confirm
	status.Up = confirm != nil
	if !status.Up {
		return
	}

	status.Session++
	status.Since = g.Clock.Now()
	if status.Session > 1 {
		g.config.Reconnected()
	}
}

// Run keeps the shards connected until ctx ends. It returns sooner only when retrying cannot help.
func (g *Gateway) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return g.startShards(ctx, group) })
	return group.Wait()
}

// startShards starts this process's shards in order, as Discord asks.
func (g *Gateway) startShards(ctx context.Context, group *errgroup.Group) error {
	info, err := g.gatewayInfo(ctx)
	if err != nil {
		return err
	}
	address, err := url.Parse(info.URL)
	if err != nil {
		return fmt.Errorf("reading the gateway's address: %w", err)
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
		s := &shard{Gateway: g, id: status.ID, count: count, address: address}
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

// Ready is the event that starts a session.
type Ready struct {
	Application, User struct{ ID snowflake.ID }
	Guilds            []Subject
	ResumeURL         string `json:"resume_gateway_url"`
}

// A Subject is the server or the channel that an event is about.
type Subject struct {
	ID          snowflake.ID
	Guild       snowflake.ID `json:"guild_id"` // of a channel
	Unavailable bool         // the server has an outage
}

// Decode returns as much of an event as fits a T.
func Decode[T Ready | Subject](e *discordgo.Event) (data T) {
	_ = json.Unmarshal(e.RawData, &data)
	return data
}

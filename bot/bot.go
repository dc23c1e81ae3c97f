// Package bot runs Sente: on Discord with [Run], or in a terminal with [Try].
package bot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/monitor"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// Run serves Discord until ctx ends, then finishes the interactions in flight
// and returns nil. It rides out faults of the network and the database, and
// returns an error only when it cannot start, or Discord refuses it for good.
func Run(ctx context.Context, config Config) error {
	b, err := assemble(ctx, config, realWorld())
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	return b.run(ctx)
}

// Backup writes a consistent copy of the SQLite database, which a running bot
// may be using, to a new file. It needs only config.DatabaseURL.
func Backup(ctx context.Context, config Config, file string) error {
	err := store.Backup(ctx, config.withDefaults().DatabaseURL, file)
	if errors.Is(err, store.ErrNotSQLite) || errors.Is(err, store.ErrBackupExists) || errors.Is(err, store.ErrBadURL) {
		return badSetting(err.Error())
	}
	return err
}

// A world is what Try and the tests change about the bot's surroundings.
type world struct {
	kinds      []kind.Kind
	clock      clockwork.Clock
	sleep      func(context.Context, time.Duration) error
	stallAfter time.Duration
	random     func() uint64
	limiter    *command.Limiter
	finished   func(interaction snowflake.ID)
}

func realWorld() world {
	return world{
		kinds: kind.All(), clock: clockwork.NewRealClock(), stallAfter: 5 * time.Second, random: rand.Uint64,
		limiter: command.NewLimiter(), finished: func(snowflake.ID) {},
	}
}

// observer is the gateway's [discord.Observer].
type observer struct {
	*monitor.Monitor
	finished func(snowflake.ID)
}

func (o observer) Finished(interaction snowflake.ID) { o.finished(interaction) }

// A bot is all the parts, wired together.
type bot struct {
	gateway *discord.Gateway
	router  *command.Router
	monitor *monitor.Monitor
	metrics net.Listener // nil if they are not served
}

func assemble(ctx context.Context, config Config, w world) (*bot, error) {
	config = config.withDefaults()
	guild, err := config.check()
	if err != nil {
		return nil, err
	}
	catalogue, err := locale.Load()
	if err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, config.DatabaseURL)
	if errors.Is(err, store.ErrBadURL) {
		return nil, badSetting(err.Error())
	} else if err != nil {
		return nil, err
	}
	b := &bot{monitor: monitor.New()}
	if config.MetricsAddr != "" {
		if b.metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", config.MetricsAddr); err != nil {
			return nil, errors.Join(fmt.Errorf("METRICS_ADDR: %w", err), db.Close())
		}
	}

	client := discord.New(discord.Config{Token: config.Token, APIURL: config.APIURL, Log: config.Log, Clock: w.clock, Sleep: w.sleep})
	shards := discord.GatewayConfig{
		ShardCount: config.ShardCount, ShardIDs: config.ShardIDs, Observer: observer{b.monitor, w.finished},
		Identified: func(ctx context.Context, app snowflake.ID) error {
			config.Log.Info("add Sente to a server with this link", "invite", discord.InviteLink(app))
			return b.router.Register(ctx, app, guild)
		},
	}
	if config.ShardIDs != nil { // other processes have the rest
		shards.Reserve = db.ReserveIdentify
	}
	b.gateway = client.Gateway(shards)
	b.router = command.NewRouter(referee.New(referee.Parts{
		Store: db, Discord: client, Queue: queue.New(), Kinds: w.kinds, Catalogue: catalogue,
		Clock: w.clock, Log: config.Log, Random: w.random, Shards: b.gateway.Shards, StallAfter: w.stallAfter,
	}), w.limiter, b.monitor.Count)
	return b, nil
}

func (b *bot) run(ctx context.Context) error {
	ref := b.router.Referee
	defer ref.Discord.Close()
	var background sync.WaitGroup
	sweeping, stopSweeping := context.WithCancel(ctx)
	background.Go(func() { ref.Run(sweeping) })
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: b.monitor.Handler(monitor.Probes{
		LiveGames: ref.Store.LiveGames, Writable: ref.Store.Writable, QueueDepth: ref.Queue.Depth,
		InFlight: b.gateway.InFlight, Shards: b.gateway.Shards,
	})}
	if b.metrics != nil {
		ref.Log.Info("serving /metrics and /healthz", "address", b.metrics.Addr().String())
		background.Go(func() { _ = server.Serve(b.metrics) })
	}

	err := b.gateway.Run(ctx, b.router)

	stopSweeping()
	_ = server.Close()
	background.Wait()
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	ref.Flush(last)
	return errors.Join(err, ref.Store.Close())
}

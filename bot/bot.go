// Package bot runs Sente: on Discord with [Run], or in a terminal with [Try].
package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/dailypost"
	"github.com/sente-bot/sente/bot/internal/director"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/monitor"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tile"
)

// Run serves Discord until ctx ends, then finishes the interactions in flight
// and returns nil. It rides out faults of the network and the database, and
// returns an error only when it cannot start, or Discord refuses it for good.
func Run(ctx context.Context, config Config) error {
	b, err := assemble(ctx, config, realDeps())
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

// A deps is what Try and the tests change about the bot's surroundings.
type deps struct {
	kinds      kind.Set
	clock      clockwork.Clock
	sleep      func(context.Context, time.Duration) error
	stallAfter time.Duration
	timeouts   discord.Timeouts
	random     func() uint64
	limiter    *command.Limiter
	finished   func(interaction snowflake.ID)
	tiles      bool // without them, Discord is never asked about emojis
	claim      func(ctx context.Context, databaseURL string, shards []int) (*store.Claim, error)
}

func realDeps() deps {
	return deps{
		kinds: kind.Set{endskind.Kind{}, cardskind.Kind{}}, clock: clockwork.NewRealClock(), stallAfter: referee.StallAfter,
		random: rand.Uint64, limiter: command.NewLimiter(), finished: func(snowflake.ID) {}, tiles: true,
		claim: store.ClaimShards,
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
	clock        clockwork.Clock
	log          *slog.Logger
	store        *store.Store
	queue        *queue.Queue
	clocks       *referee.Clocks
	referee      *referee.Referee
	tiles        *tile.Set
	tileUploader *tile.Uploader
	boards       *boards.Boards
	director     *director.Director
	poster       *dailypost.Poster
	router       *command.Router
	client       *discord.Client
	gateway      *discord.Gateway
	monitor      *monitor.Monitor
	metrics      net.Listener // nil if they are not served
	background   background
	install      install
	maintenance  dbMaintenance
}

func assemble(ctx context.Context, config Config, w deps) (*bot, error) {
	config = config.withDefaults()
	guild, err := config.check()
	if err != nil {
		return nil, err
	}
	catalogue, err := locale.Load()
	if err != nil {
		return nil, err
	}
	db, custody, err := openDatabase(ctx, config, w)
	if err != nil {
		return nil, err
	}
	b := &bot{clock: w.clock, log: config.Log, store: db, maintenance: custody, queue: queue.New(w.clock), monitor: monitor.New()}
	if config.MetricsAddr != "" {
		if b.metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", config.MetricsAddr); err != nil {
			return nil, errors.Join(fmt.Errorf("METRICS_ADDR: %w", err), b.closeDatabase())
		}
	}

	b.client = discord.New(discord.Config{Token: config.Token, APIURL: config.APIURL, Log: b.log, Clock: w.clock, Timeouts: w.timeouts, Sleep: w.sleep})
	b.install = install{guild: guild, catalogue: catalogue, kinds: w.kinds}
	b.tiles = &tile.Set{}
	b.tileUploader = tile.NewUploader(tile.UploaderConfig{
		Set: b.tiles, Discord: b.client, Uploads: config.ShardIDs == nil || slices.Contains(config.ShardIDs, 0), Clock: w.clock, Log: b.log,
	})
	b.clocks = referee.NewClocks(w.clock, wire{b}, w.stallAfter)
	b.referee = referee.New(db, b.queue, w.kinds, b.clocks, b.log, w.random)
	b.background.sweeper = b.referee.Sweeper()
	b.boards = boards.New(boards.Config{
		Referee: b.referee, Clocks: b.clocks, Revision: db.Revision, Tournament: db.Tournament, Discord: b.client,
		Kinds: w.kinds, Catalogue: catalogue, Tiles: b.tiles, Clock: w.clock, Log: b.log,
	})
	b.poster = &dailypost.Poster{Store: db, Shards: b.connected, Discord: b.client, Kinds: w.kinds, Catalogue: catalogue, Clock: w.clock, Log: b.log}
	b.director = director.New(director.Config{Store: db, Referee: b.referee, Boards: b.boards, Kinds: w.kinds, Catalogue: catalogue, Clock: w.clock, Log: b.log})
	b.router = command.NewRouter(command.Parts{
		Referee: b.referee, Clocks: b.clocks, Boards: b.boards, Director: b.director, Store: db, Queue: b.queue, Kinds: w.kinds, Catalogue: catalogue, Tiles: b.tiles,
		Poster: b.poster, Download: b.client.Download, Limiter: w.limiter, Count: b.monitor.Count, Log: b.log,
	})
	shards := discord.GatewayConfig{
		ShardCount: config.ShardCount, ShardIDs: config.ShardIDs, Observer: observer{b.monitor, w.finished},
		Receive: b.router.Receive, Changed: b.guildChanged,
		Identified: b.register,
	}
	if w.tiles {
		shards.Ready = b.tileUploader.Begin
	}
	if config.ShardIDs != nil { // other processes have the rest
		shards.Reserve = db.ReserveIdentify
	}
	b.gateway = b.client.Gateway(shards)
	return b, nil
}

func (b *bot) run(ctx context.Context) error {
	defer b.client.Close()
	var background sync.WaitGroup
	sweeping, stopSweeping := context.WithCancel(ctx)
	drawing, stopDrawing := context.WithCancel(context.WithoutCancel(ctx))
	background.Go(func() { b.everySecond(sweeping, b.tick) })
	background.Go(func() { b.everySecond(sweeping, b.direct) })
	background.Go(func() { b.tileUploader.Run(sweeping) })
	background.Go(func() { b.poster.Run(sweeping) })
	background.Go(func() { b.clocks.Watch(drawing) })
	background.Go(func() { b.boards.Run(drawing) })
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: b.monitor.Handler(monitor.Probes{
		LiveGames: b.store.LiveGames, Trouble: b.store.Trouble, QueueDepth: b.queue.Depth,
		InFlight: b.gateway.InFlight, Shards: b.gateway.Shards, APIHealth: b.client.APIHealth,
	})}
	if b.metrics != nil {
		b.log.Info("serving /metrics and /healthz", "address", b.metrics.Addr().String())
		background.Go(func() { _ = server.Serve(b.metrics) })
	}

	err := b.checkApplication(ctx)
	if err == nil && ctx.Err() == nil {
		err = b.gateway.Run(ctx)
	}

	stopSweeping()
	_ = server.Close()
	last, cancel := context.WithTimeout(drawing, 3*time.Second)
	defer cancel()
	b.boards.Flush(last)
	stopDrawing()
	background.Wait()
	return errors.Join(err, b.closeDatabase())
}

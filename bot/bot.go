package bot

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/director"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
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
	return markBadSetting(err, store.ErrNotSQLite, store.ErrBackupExists)
}

// A bot is all the parts, wired together.
type bot struct {
	clock        clockwork.Clock
	every        scheduleFunc
	log          *slog.Logger
	store        *store.Store
	queue        *jobs.Queue
	clocks       *referee.Clocks
	referee      *referee.Referee
	tiles        *picture.TileSet
	tileUploader *picture.Uploader
	boards       *boards.Boards
	director     *director.Director
	poster       *boards.DailyPoster
	router       *command.Router
	client       *discord.Client
	gateway      *discord.Gateway
	responder    *discord.Responder
	guilds       guildSet
	guildChanges chan guildChange
	identified   chan snowflake.ID // gets the application's ID when shard 0 is ready
	registered   func()
	usesTiles    bool
	monitor      *monitor
	metrics      net.Listener // nil if they are not served
	background   background
	install      install
	appDetails   command.AppDetails
	hasShardZero bool // so it registers the commands and uploads the tiles
	maintenance  dbMaintenance
}

// lastPostsTime is how long a bot that is stopping waits for its posts and redraws.
const lastPostsTime = 3 * time.Second

// run serves until ctx ends, and then closes everything.
func (b *bot) run(ctx context.Context) error {
	defer b.client.Close()
	var running sync.WaitGroup

	choresCtx, stopChores := context.WithCancel(ctx)
	for _, c := range []*chore{b.background.games, b.background.tournaments, b.background.exercises, b.background.dailyPosts} {
		running.Go(func() { b.every(choresCtx, b.clock, c.every, c.do) })
	}
	running.Go(func() { b.tileUploader.Run(choresCtx) })

	// These outlast ctx, since the interactions that are still in flight need them.
	drawingCtx, stopDrawing := context.WithCancel(context.WithoutCancel(ctx))
	running.Go(func() { b.every(drawingCtx, b.clock, referee.BeatEvery, func(context.Context) { b.clocks.Beat() }) })
	running.Go(func() { b.boards.Run(drawingCtx) })

	metrics := b.metricsServer()
	if b.metrics != nil {
		b.log.Info("serving /metrics and /healthz", "address", b.metrics.Addr().String())
		running.Go(func() { _ = metrics.Serve(b.metrics) })
	}

	err := b.checkApplication(ctx)
	if err == nil && ctx.Err() == nil {
		b.lookUpCommands(ctx)
		err = b.serve(ctx)
	}
	b.responder.Drain()

	stopChores()
	_ = metrics.Close()
	lastPostsCtx, cancel := context.WithTimeout(drawingCtx, lastPostsTime)
	defer cancel()
	b.finishPosting(lastPostsCtx)
	b.director.Close()
	stopDrawing()
	running.Wait()
	return errors.Join(err, b.closeDatabase())
}

func (b *bot) metricsServer() *http.Server {
	return &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: b.monitor.Handler(probes{
		LiveGames:  b.store.LiveGames,
		KnownFault: b.store.KnownFault,
		QueueDepth: b.queue.Depth,
		InFlight:   b.responder.InFlight,
		Shards:     b.gateway.Shards,
		APIDown:    b.client.APIDown,
	})}
}

// serve takes events until ctx ends, and then returns nil. It returns an error only when
// retrying cannot help.
func (b *bot) serve(ctx context.Context) error {
	group, serving := errgroup.WithContext(ctx)
	group.Go(func() error { return b.gateway.Run(serving) })
	group.Go(func() error {
		b.storeGuildChanges(serving)
		return nil
	})
	group.Go(func() error {
		select {
		case app := <-b.identified:
			defer b.registered()
			return b.register(serving, app)
		case <-serving.Done():
			return nil
		}
	})

	err := group.Wait()
	if ctx.Err() != nil { // it was told to stop
		return nil
	}
	return err
}

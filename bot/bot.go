// Package bot wires together the parts under internal, and runs them. Every event from
// Discord comes in through handler.go; docs/architecture.md follows a press from there.
package bot

import (
	"context"
	"errors"
	"log/slog"
	"net"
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
	b, err := New(ctx, config, RealDeps())
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	stopHealth := b.serveHealthSocket(ctx, config)
	defer stopHealth()
	return b.Run(ctx)
}

// A Bot is all the parts, wired together.
type Bot struct {
	clock        clockwork.Clock
	every        scheduleFunc
	log          *slog.Logger
	Store        *store.Store
	Queue        *jobs.Queue
	Clocks       *referee.Clocks
	Referee      *referee.Referee
	Tiles        *picture.TileSet
	TileUploader *picture.Uploader
	Boards       *boards.Boards
	Director     *director.Director
	Router       *command.Router
	Client       *discord.Client
	Gateway      *discord.Gateway
	Responder    *discord.Responder
	guilds       guildSet
	guildChanges chan guildChange
	identified   chan snowflake.ID // gets the application's ID when shard 0 is ready
	registered   func()
	moveTo       string // see [Config.MoveToApplication]
	usesTiles    bool
	monitor      *monitor
	Metrics      net.Listener // nil if they are not served
	Background   background
	install      command.Install
	appDetails   command.AppDetails
	HasShardZero bool // so it registers the commands and uploads the tiles
	maintenance  dbMaintenance
}

// LastPostsTime is how long a bot that is stopping waits for its posts and redraws.
const LastPostsTime = 3 * time.Second

// Run serves until ctx ends, and then closes everything.
func (b *Bot) Run(ctx context.Context) error {
	defer b.Client.Close()
	var running sync.WaitGroup

	choresCtx, stopChores := context.WithCancel(ctx)
	for _, c := range b.Background.chores() {
		running.Go(func() { b.every(choresCtx, b.clock, c.every, c.Do) })
	}
	running.Go(func() { b.TileUploader.Run(choresCtx) })

	// These outlast ctx, since the interactions that are still in flight need them.
	drawingCtx, stopDrawing := context.WithCancel(context.WithoutCancel(ctx))
	running.Go(func() { b.every(drawingCtx, b.clock, referee.BeatEvery, func(context.Context) { b.Clocks.Beat() }) })
	running.Go(func() { b.Boards.Run(drawingCtx) })
	running.Go(func() { b.Director.Run(drawingCtx) })

	metrics := b.metricsServer()
	if b.Metrics != nil {
		b.log.Info("serving /metrics and /healthz", "address", b.Metrics.Addr().String())
		running.Go(func() { _ = metrics.Serve(b.Metrics) })
	}

	err := b.checkApplication(ctx)
	if err == nil && ctx.Err() == nil {
		b.lookUpCommands(ctx)
		err = b.serve(ctx)
	}
	b.Responder.Drain()

	stopChores()
	_ = metrics.Close()
	lastPostsCtx, cancel := context.WithTimeout(drawingCtx, LastPostsTime)
	defer cancel()
	b.FinishPosting(lastPostsCtx)
	stopDrawing()
	running.Wait()
	return errors.Join(err, b.CloseDatabase())
}

// serve takes events until ctx ends, and then returns nil. It returns an error only when
// retrying cannot help.
func (b *Bot) serve(ctx context.Context) error {
	group, serving := errgroup.WithContext(ctx)
	group.Go(func() error { return b.Gateway.Run(serving) })
	group.Go(func() error { return b.storeGuildChanges(serving) })
	group.Go(func() error {
		select {
		case app := <-b.identified:
			defer b.registered()
			return b.register(serving, app)
		case <-serving.Done():
			return nil
		}
	})

	group.Go(func() error {
		select {
		case <-b.maintenance.claim.Lost():
			return store.ErrClaimed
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

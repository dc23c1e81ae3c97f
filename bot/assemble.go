package bot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/director"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

// deps is what Try and the tests change about the bot's surroundings.
type deps struct {
	kinds      kind.Set
	clock      clockwork.Clock
	sleep      func(context.Context, time.Duration) error // nil sleeps by the clock
	every      scheduleFunc
	stallAfter time.Duration
	timeouts   discord.Timeouts
	random     func() uint64
	limiter    *command.Limiter
	finished   func(interaction snowflake.ID)
	registered func() // is called once start-up has made its last request about commands
	tiles      bool   // without them, Discord is never asked about emojis
	claim      func(ctx context.Context, databaseURL string, shards []int) (*store.Claim, error)
}

// A scheduleFunc does work at intervals until ctx ends, as [jobs.Every] does.
type scheduleFunc func(ctx context.Context, clock clockwork.Clock, interval time.Duration, work func(context.Context))

func realDeps() deps {
	return deps{
		kinds:      kind.Set{endskind.Kind{}, cardskind.Kind{}},
		clock:      clockwork.NewRealClock(),
		every:      jobs.Every,
		stallAfter: referee.StallAfter,
		random:     rand.Uint64,
		limiter:    command.NewLimiter(),
		finished:   func(snowflake.ID) {},
		registered: func() {},
		tiles:      true,
		claim:      store.ClaimShards,
	}
}

// assemble opens the database and wires the parts together. It does not connect to Discord.
func assemble(ctx context.Context, config Config, d deps) (*bot, error) {
	config = config.withDefaults()
	guild, err := config.check()
	if err != nil {
		return nil, err
	}
	catalogue, err := locale.Load()
	if err != nil {
		return nil, err
	}

	b := &bot{
		clock:        d.clock,
		every:        d.every,
		log:          config.Log,
		usesTiles:    d.tiles,
		registered:   d.registered,
		identified:   make(chan snowflake.ID, 1),
		guildChanges: make(chan guildChange, maxChanges),
		queue:        jobs.NewQueue(d.clock),
		tiles:        &picture.TileSet{},
		monitor:      newMonitor(),
		install:      install{guild: guild, catalogue: catalogue, kinds: d.kinds},
	}
	b.store, b.maintenance, err = openDatabase(ctx, config, d)
	if err != nil {
		return nil, err
	}
	if config.MetricsAddr != "" {
		b.metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", config.MetricsAddr)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("METRICS_ADDR: %w", err), b.closeDatabase())
		}
	}

	b.client = discord.New(discord.Config{Token: config.Token, APIURL: config.APIURL, Log: b.log, Clock: d.clock, Timeouts: d.timeouts, Sleep: d.sleep})
	b.hasShardZero = config.ShardIDs == nil || slices.Contains(config.ShardIDs, 0)
	b.tileUploader = picture.NewUploader(picture.UploaderConfig{TileSet: b.tiles, Discord: b.client, Uploads: b.hasShardZero, Clock: d.clock, Log: b.log})
	b.assembleGames(d, catalogue)
	b.gateway = b.client.Gateway(b.gatewayConfig(config))
	b.responder = b.client.Responder(discord.ResponderConfig{Answered: b.monitor.Answered, Finished: d.finished})
	b.background = b.newBackground()
	return b, nil
}

// assembleGames makes the parts between the gateway and the store, from the bottom up.
func (b *bot) assembleGames(d deps, catalogue *locale.Catalogue) {
	b.clocks = referee.NewClocks(d.clock, clockGateway{b}, d.stallAfter)
	b.referee = referee.New(referee.Config{
		Store: b.store, Queue: b.queue, Kinds: d.kinds, Clocks: b.clocks, Clock: d.clock, Log: b.log, Random: d.random,
	})
	b.boards = boards.New(boards.Config{
		Referee: b.referee, Clocks: b.clocks, Store: b.store, Discord: b.client, ChannelGone: b.channelGone,
		Kinds: d.kinds, Catalogue: catalogue, Tiles: b.tiles, Clock: d.clock, Log: b.log,
	})
	b.poster = &boards.DailyPoster{
		Store: b.store, Shards: b.connectedShards, Discord: b.client, Kinds: d.kinds, Catalogue: catalogue, Clock: d.clock, Log: b.log,
	}
	b.director = director.New(director.Config{
		Store: b.store, Referee: b.referee, Clocks: b.clocks, Boards: b.boards,
		Discord: b.client, Kinds: d.kinds, Catalogue: catalogue, Clock: d.clock, Log: b.log,
	})
	b.router = command.NewRouter(command.Parts{
		Referee: b.referee, Clocks: b.clocks, Boards: b.boards, Director: b.director, Poster: b.poster,
		Store: b.store, Queue: b.queue, Kinds: d.kinds, Catalogue: catalogue, Tiles: b.tiles, App: &b.appDetails,
		Clock: d.clock, Download: b.client.Download, Limiter: d.limiter, Count: b.monitor.Count, Log: b.log,
	})
}

func (b *bot) gatewayConfig(config Config) discord.GatewayConfig {
	gateway := discord.GatewayConfig{
		ShardCount:  config.ShardCount,
		ShardIDs:    config.ShardIDs,
		AddHandler:  b.addHandler,
		Reconnected: b.monitor.Reconnected,
	}
	if config.ShardIDs != nil { // other processes have the rest
		gateway.Reserve = b.store.ReserveIdentify
	}
	return gateway
}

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

// Deps is what `sente try` and the tests change about the bot's surroundings.
type Deps struct {
	Kinds      kind.Set
	Clock      clockwork.Clock
	Sleep      func(context.Context, time.Duration) error // nil sleeps by the clock
	Every      scheduleFunc
	StallAfter time.Duration
	Timeouts   discord.Timeouts
	Random     func() uint64
	Limiter    *command.Limiter
	Finished   func(interaction snowflake.ID)
	Registered func() // is called once start-up has made its last request about commands
	Tiles      bool   // without them, Discord is never asked about emojis
	Claim      func(ctx context.Context, databaseURL string, shards []int) (*store.Claim, error)
}

// A scheduleFunc does work at intervals until ctx ends, as [jobs.Every] does.
type scheduleFunc func(ctx context.Context, clock clockwork.Clock, interval time.Duration, work func(context.Context))

// RealDeps returns the surroundings of a bot in service.
func RealDeps() Deps {
	return Deps{
		Kinds:      kind.Set{endskind.Kind{}, cardskind.Kind{}},
		Clock:      clockwork.NewRealClock(),
		Every:      jobs.Every,
		StallAfter: referee.StallAfter,
		Random:     rand.Uint64,
		Limiter:    command.NewLimiter(),
		Finished:   func(snowflake.ID) {},
		Registered: func() {},
		Tiles:      true,
		Claim:      store.ClaimShards,
	}
}

// New opens the database and wires the parts together. It does not connect to Discord.
func New(ctx context.Context, config Config, d Deps) (*Bot, error) {
	config = config.WithDefaults()
	guild, err := config.Check()
	if err != nil {
		return nil, err
	}
	catalogue, err := locale.Load()
	if err != nil {
		return nil, err
	}
	db, maintenance, err := openDatabase(ctx, config, d)
	if err != nil {
		return nil, err
	}

	b := assemble(db, catalogue, config, d)
	b.maintenance = maintenance
	b.install.Guild = guild
	if config.MetricsAddr != "" {
		b.Metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", config.MetricsAddr)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("METRICS_ADDR: %w", err), b.CloseDatabase())
		}
	}
	return b, nil
}

// assemble wires the parts around a database. Until it is run, the bot hears no shard, so nobody's time runs out.
func assemble(db *store.Store, catalogue *locale.Catalogue, config Config, d Deps) *Bot {
	b := &Bot{
		clock:        d.Clock,
		every:        d.Every,
		log:          config.Log,
		moveTo:       config.MoveToApplication,
		usesTiles:    d.Tiles,
		registered:   d.Registered,
		identified:   make(chan snowflake.ID, 1),
		guildChanges: make(chan guildChange, maxChanges),
		Store:        db,
		Queue:        jobs.NewQueue(d.Clock),
		Tiles:        &picture.TileSet{},
		monitor:      newMonitor(),
		install:      command.Install{Catalogue: catalogue, Kinds: d.Kinds},
	}
	b.Client = discord.New(discord.Config{Token: config.Token, APIURL: config.APIURL, Log: b.log,
		Clock: d.Clock, Timeouts: d.Timeouts, Sleep: d.Sleep})
	b.HasShardZero = config.ShardIDs == nil || slices.Contains(config.ShardIDs, 0)
	b.TileUploader = picture.NewUploader(
		picture.UploaderConfig{TileSet: b.Tiles, Discord: b.Client, Uploads: b.HasShardZero, Clock: d.Clock, Log: b.log})
	b.assembleGames(d, catalogue)
	b.Gateway = b.Client.Gateway(b.gatewayConfig(config))
	b.Responder = b.Client.Responder(discord.ResponderConfig{Answered: b.monitor.Answered, Finished: d.Finished})
	b.Background = b.newBackground()
	return b
}

// assembleGames makes the parts between the gateway and the store, from the bottom up.
func (b *Bot) assembleGames(d Deps, catalogue *locale.Catalogue) {
	b.Clocks = referee.NewClocks(d.Clock, clockGateway{b}, d.StallAfter)
	b.Referee = referee.New(referee.Config{
		Store: b.Store, Queue: b.Queue, Kinds: d.Kinds, Clocks: b.Clocks, Clock: d.Clock, Log: b.log, Random: d.Random,
	})
	b.Boards = boards.New(boards.Config{
		Referee: b.Referee, Clocks: b.Clocks, Store: b.Store, Discord: b.Client, ChannelGone: b.channelGone,
		Kinds: d.Kinds, Catalogue: catalogue, Tiles: b.Tiles, Clock: d.Clock, Log: b.log,
	})
	b.Director = director.New(director.Config{
		Store: b.Store, Referee: b.Referee, Clocks: b.Clocks, Boards: b.Boards,
		Discord: b.Client, Kinds: d.Kinds, Catalogue: catalogue, Clock: d.Clock, Log: b.log,
	})
	b.Router = command.NewRouter(command.Parts{
		Referee: b.Referee, Clocks: b.Clocks, Boards: b.Boards, Director: b.Director,
		Store: b.Store, Queue: b.Queue, Kinds: d.Kinds, Catalogue: catalogue, Tiles: b.Tiles, App: &b.appDetails,
		Clock: d.Clock, Download: b.Client.Download, Limiter: d.Limiter, Count: b.monitor.Count, Log: b.log,
	})
}

func (b *Bot) gatewayConfig(config Config) discord.GatewayConfig {
	gateway := discord.GatewayConfig{
		ShardCount:  config.ShardCount,
		ShardIDs:    config.ShardIDs,
		AddHandler:  b.addHandler,
		Reconnected: b.monitor.Reconnected,
	}
	if config.ShardIDs != nil { // other processes have the rest
		gateway.Reserve = b.Store.ReserveIdentify
	}
	return gateway
}

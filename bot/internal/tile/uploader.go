package tile

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// The least time from one request to the next.
const (
	uploadEvery = time.Second      // leaves nearly all of the global limit to boards
	retryEvery  = time.Minute      // after a fault, or while another process uploads
	checkEvery  = 10 * time.Minute // when there is nothing to wait for
)

// UploaderConfig is what a [Uploader] needs.
type UploaderConfig struct {
	Set     *Set
	Discord *discord.Client
	Uploads bool // for one process only; the others just look
	Clock   clockwork.Clock
	Log     *slog.Logger
}

// An Uploader keeps a [Set] equal to what Discord has, and uploads the tiles that
// it lacks. It never changes or deletes an emoji.
type Uploader struct {
	config UploaderConfig
	app    chan snowflake.ID
	looked chan struct{}

	queue   []Tile // to upload; while it is empty, the next step lists
	doubt   *refusal
	stopped bool // for good: Discord will not even list
	refused bool // so nothing more is uploaded
}

// A refusal of an upload stands only if the tile is then still missing: a
// process that is replacing this one may have taken the name first.
type refusal struct {
	tile Tile
	err  error
}

// NewUploader returns a keeper that asks nothing of Discord before [Uploader.Begin].
func NewUploader(config UploaderConfig) *Uploader {
	return &Uploader{config: config, app: make(chan snowflake.ID, 1), looked: make(chan struct{})}
}

// Begin names the application. It never blocks, and may be called again.
func (k *Uploader) Begin(app snowflake.ID) {
	select {
	case k.app <- app:
	default:
	}
}

// Looked is closed once the first listing has been taken in, or has failed.
func (k *Uploader) Looked() <-chan struct{} { return k.looked }

// Run works until ctx ends, or Discord refuses to list the emojis.
func (k *Uploader) Run(ctx context.Context) {
	var app snowflake.ID
	select {
	case app = <-k.app:
	case <-ctx.Done():
		return
	}
	wait := k.step(ctx, app)
	close(k.looked)
	for !k.stopped {
		select {
		case <-k.config.Clock.After(wait):
			wait = k.step(ctx, app)
		case <-ctx.Done():
			return
		}
	}
}

// step makes one request, and returns how long to wait before the next.
func (k *Uploader) step(ctx context.Context, app snowflake.ID) time.Duration {
	if len(k.queue) > 0 {
		return k.upload(ctx, app)
	}
	return k.list(ctx, app)
}

func (k *Uploader) list(ctx context.Context, app snowflake.ID) time.Duration {
	emojis, wait, err := k.config.Discord.Emojis(ctx, app)
	if discord.IsTemporary(err) {
		k.config.Log.Debug("listing the tiles failed, and will be tried again", "error", err)
		return max(wait, retryEvery)
	}
	_, had := k.config.Set.Text(Tile{Look: First})
	missing := k.config.Set.Stock(emojis)
	if err != nil {
		k.stopped = true
		k.giveUp(err)
	} else if k.doubt != nil && slices.Contains(missing, k.doubt.tile) {
		k.giveUp(k.doubt.err)
	}
	k.doubt = nil
	switch {
	case missing == nil:
		if !had {
			k.config.Log.Info("the tiles are ready")
		}
		return max(wait, checkEvery)
	case k.refused:
		return max(wait, checkEvery)
	case k.config.Uploads:
		k.config.Log.Info("uploading tiles; boards use text until all are there", "missing", len(missing))
		k.queue = missing
		return max(wait, uploadEvery)
	default:
		return max(wait, retryEvery)
	}
}

func (k *Uploader) upload(ctx context.Context, app snowflake.ID) time.Duration {
	next := k.queue[0]
	var wait time.Duration
	image, err := next.png()
	if err == nil {
		_, wait, err = k.config.Discord.AddEmoji(ctx, app, next.name(), image)
	}
	switch {
	case err == nil:
		k.queue = k.queue[1:]
	case discord.IsRateLimit(err): // nothing happened, so the same tile is next
	case discord.IsTemporary(err): // it may have arrived, which only a listing shows
		k.config.Log.Debug("uploading a tile failed, and will be tried again", "error", err)
		k.queue, wait = nil, max(wait, retryEvery)
	default:
		k.queue, k.doubt = nil, &refusal{next, err}
	}
	return max(wait, uploadEvery)
}

func (k *Uploader) giveUp(err error) {
	if !k.refused {
		k.config.Log.Warn("the tiles were refused, so boards use text; restart to try again", "error", err)
	}
	k.refused = true
}

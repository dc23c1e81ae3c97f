package picture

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

// longWait is the shortest wait for a rate limit that is logged.
const longWait = 10 * time.Second

// UploaderConfig is what an [Uploader] needs.
type UploaderConfig struct {
	TileSet *TileSet
	Discord *discord.Client
	Uploads bool // set in one process only; the others just list the emojis
	Clock   clockwork.Clock
	Log     *slog.Logger
}

// An Uploader keeps a [TileSet] equal to what Discord has, and uploads the tiles that
// it lacks. It never changes or deletes an emoji.
type Uploader struct {
	config UploaderConfig
	app    chan snowflake.ID
	looked chan struct{}

	toUpload    []Tile         // while it is empty, the next step lists the emojis
	unconfirmed *refusedUpload // for the next listing to confirm
	stopped     bool           // Discord refuses even to list the emojis, so Run ends
	refused     bool           // Discord refuses the tiles, so no more are uploaded
}

// A refusedUpload counts only if its tile is still missing at the next listing: a
// process that is replacing this one may have taken the name first.
type refusedUpload struct {
	tile Tile
	err  error
}

// NewUploader returns an uploader that asks nothing of Discord before [Uploader.Begin].
func NewUploader(config UploaderConfig) *Uploader {
	return &Uploader{
		config: config,
		app:    make(chan snowflake.ID, 1),
		looked: make(chan struct{}),
	}
}

// Begin gives the application's ID, which lets Run start. It never blocks, and may be called again.
func (u *Uploader) Begin(app snowflake.ID) {
	select {
	case u.app <- app:
	default:
	}
}

// Listed is closed once the first listing has been taken in, or has failed.
func (u *Uploader) Listed() <-chan struct{} { return u.looked }

// Run works until ctx ends, or Discord refuses to list the emojis.
func (u *Uploader) Run(ctx context.Context) {
	var app snowflake.ID
	select {
	case app = <-u.app:
	case <-ctx.Done():
		return
	}

	wait := u.step(ctx, app)
	close(u.looked)
	for !u.stopped {
		select {
		case <-u.config.Clock.After(wait):
			wait = u.step(ctx, app)
		case <-ctx.Done():
			return
		}
	}
}

// step makes one request, and returns how long to wait before the next.
func (u *Uploader) step(ctx context.Context, app snowflake.ID) time.Duration {
	if len(u.toUpload) > 0 {
		return u.upload(ctx, app)
	}
	return u.list(ctx, app)
}

// list brings the set up to date with Discord's emojis, and plans any uploads.
func (u *Uploader) list(ctx context.Context, app snowflake.ID) time.Duration {
	emojis, wait, err := u.config.Discord.Emojis(ctx, app)
	u.logWait(wait)
	if discord.IsTemporary(err) {
		u.logRetry(ctx, "listing the tiles", err)
		return max(wait, retryEvery)
	}

	_, wasReady := u.config.TileSet.Text(Tile{Look: First})
	missing := u.config.TileSet.Update(emojis)
	switch {
	case err != nil:
		u.stopped = true
		u.giveUp(err)
	case u.unconfirmed != nil && slices.Contains(missing, u.unconfirmed.tile):
		u.giveUp(u.unconfirmed.err)
	}
	u.unconfirmed = nil

	switch {
	case missing == nil:
		if !wasReady {
			u.config.Log.Info("the tiles are ready")
		}
		return max(wait, checkEvery)
	case u.refused:
		return max(wait, checkEvery)
	case u.config.Uploads:
		u.config.Log.Info("uploading tiles; boards use text until all are there", "missing", len(missing))
		u.toUpload = missing
		return max(wait, uploadEvery)
	default: // another process is uploading them
		return max(wait, retryEvery)
	}
}

// upload sends the next missing tile.
func (u *Uploader) upload(ctx context.Context, app snowflake.ID) time.Duration {
	next := u.toUpload[0]
	wait, err := u.send(ctx, app, next)
	u.logWait(wait)
	switch {
	case err == nil:
		u.toUpload = u.toUpload[1:]
	case discord.IsRateLimit(err):
		// Nothing was uploaded, so the same tile is next.
	case discord.IsTemporary(err):
		// The tile may have arrived, which only a listing shows.
		u.logRetry(ctx, "uploading a tile", err)
		u.toUpload = nil
		wait = max(wait, retryEvery)
	default:
		u.toUpload = nil
		u.unconfirmed = &refusedUpload{tile: next, err: err}
	}
	return max(wait, uploadEvery)
}

func (u *Uploader) send(ctx context.Context, app snowflake.ID, t Tile) (wait time.Duration, err error) {
	image, err := t.png()
	if err != nil {
		return 0, err
	}
	return u.config.Discord.AddEmoji(ctx, app, t.name(), image)
}

// logWait tells the operator why the tiles are slow to come.
func (u *Uploader) logWait(wait time.Duration) {
	if wait >= longWait {
		u.config.Log.Info("the tiles wait for Discord's rate limit on emojis", "wait", wait.Round(time.Second))
	}
}

// logRetry logs a fault that may pass, unless it came of the bot's own stopping.
func (u *Uploader) logRetry(ctx context.Context, doing string, err error) {
	if ctx.Err() == nil {
		u.config.Log.Info(doing+" failed, and will be tried again", "error", err)
	}
}

// giveUp ends the uploads, and warns of it once.
func (u *Uploader) giveUp(err error) {
	if !u.refused {
		u.config.Log.Warn("the tiles were refused, so boards use text; restart to try again", "error", err)
	}
	u.refused = true
}

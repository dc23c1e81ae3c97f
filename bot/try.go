package bot

import (
	"context"
	"errors"
	"io"
	"log/slog"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/try/terminal"
)

// TryConfig is the terminal that [Try] runs in.
type TryConfig struct {
	In  io.Reader
	Out io.Writer
	// Locale is the Discord locale of whoever types, such as "ja".
	Locale string
	// Interactive turns on colours, tiles and a prompt. Otherwise input is echoed.
	Interactive bool
}

// Try runs the same bot as [Run] against a stand-in for Discord on loopback,
// with its database in memory, until the input or ctx ends.
func Try(ctx context.Context, config TryConfig) (err error) {
	catalogue, err := locale.Load()
	if err != nil {
		return err
	}
	screen := terminal.New(terminal.Options{Locale: config.Locale, Words: catalogue.For(config.Locale), Interactive: config.Interactive})
	server, err := standin.Start(standin.Config{OnEvent: screen.Notify})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	finished := make(chan struct{}, 1) // the terminal has one interaction out at a time
	d := realDeps()
	d.limiter = nil // piped input is no flood
	d.finished = func(snowflake.ID) { finished <- struct{}{} }
	d.tiles = screen.Colourful()
	if d.tiles {
		server.AddEmojis(picture.TileNames()...) // the terminal draws them by name
	}
	b, err := assemble(ctx, Config{
		Token: standin.Token, APIURL: server.URL(), DatabaseURL: store.InMemory,
		Log: slog.New(slog.NewTextHandler(config.Out, &slog.HandlerOptions{Level: slog.LevelError})),
	}, d)
	if err != nil {
		return err
	}
	stopped := make(chan error, 1)
	go func() {
		defer stop()
		stopped <- b.run(ctx)
	}()

	if d.tiles {
		select {
		case <-b.tileUploader.Listed():
		case <-ctx.Done():
		}
	}
	if server.Await(ctx.Done(), func(s standin.Status) bool { return s.Registrations > 0 }) {
		err = screen.Run(ctx, server, config.In, config.Out, func() {
			select {
			case <-finished:
				b.finishPosting(ctx)
			case <-ctx.Done():
			}
		})
	}
	stop()
	return errors.Join(err, <-stopped)
}

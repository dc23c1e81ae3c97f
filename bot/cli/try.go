package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	"github.com/sente-bot/sente/bot/internal/store"
)

func tryCommand() *cobra.Command {
	var config TryConfig
	cmd := &cobra.Command{
		Use:   "try",
		Short: "Play the bot in this terminal, with no token and no network",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config.In = cmd.InOrStdin()
			config.Out = cmd.OutOrStdout()
			config.Interactive = isTerminal(os.Stdin) && isTerminal(os.Stdout)
			return Try(untilSignal(cmd), config)
		},
	}
	cmd.Flags().StringVar(&config.Locale, "locale", defaultLocale, "your language, as a Discord locale such as ja")
	return cmd
}

// TryConfig is the terminal that [Try] runs in.
type TryConfig struct {
	In  io.Reader
	Out io.Writer
	// Locale is the Discord locale of whoever types, such as "ja".
	Locale string
	// Interactive turns on colours, tiles and a prompt. Otherwise input is echoed.
	Interactive bool
}

// Try runs the same bot as [bot.Run] against a stand-in for Discord on loopback,
// with its database in memory, until the input or ctx ends.
func Try(ctx context.Context, config TryConfig) (err error) {
	catalogue, err := locale.Load()
	if err != nil {
		return err
	}
	screen := newTerminal(terminalOptions{Locale: config.Locale,
		Words: catalogue.For(config.Locale), Interactive: config.Interactive})
	server, err := standin.Start(standin.Config{OnEvent: screen.Notify})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	finished := make(chan struct{}, 1) // the terminal has one interaction out at a time
	d := bot.RealDeps()
	d.Limiter = nil // piped input is no flood
	d.Finished = func(snowflake.ID) { finished <- struct{}{} }
	d.Tiles = screen.Colourful()
	if d.Tiles {
		server.AddEmojis(picture.TileNames()...) // the terminal draws them by name
	}
	b, err := bot.New(ctx, bot.Config{
		Token: standin.Token, APIURL: server.URL(), DatabaseURL: store.InMemory,
		Log: slog.New(slog.NewTextHandler(config.Out, &slog.HandlerOptions{Level: slog.LevelError})),
	}, d)
	if err != nil {
		return err
	}
	stopped := make(chan error, 1)
	go func() {
		defer stop()
		stopped <- b.Run(ctx)
	}()

	if d.Tiles {
		select {
		case <-b.TileUploader.Listed():
		case <-ctx.Done():
		}
	}
	if server.Await(ctx.Done(), func(s standin.Status) bool { return s.Registrations > 0 }) {
		err = screen.Run(ctx, server, config.In, config.Out, func() {
			select {
			case <-finished:
				b.FinishPosting(ctx)
			case <-ctx.Done():
			}
		})
	}
	stop()
	return errors.Join(err, <-stopped)
}

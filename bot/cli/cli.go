// Package cli is the command line: its subcommands, flags, settings and JSON.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

// Run does what the program's arguments ask, and returns its exit status.
func Run() int {
	err := newRoot().Execute()
	if err == nil {
		return 0
	}
	if errors.Is(err, errReported) {
		return 1
	}

	text, isMistake := describeError(err, localeIn(os.Args[1:]))
	fmt.Fprintln(os.Stderr, "sente:", text)
	if isMistake {
		return 2
	}
	return 1
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "sente",
		Short: "A Discord bot that plays, referees and explains two solved games",
		Long: "Sente is a Discord bot that plays, referees and explains two solved games.\n\n" +
			"With no subcommand it runs the bot, with settings from the environment and\n" +
			"from .env. No token yet? Play it here with: sente try",
		Args:    noArgs,
		RunE:    withSettings(runBot),
		Version: bot.Version(),

		SilenceErrors:     true, // Run prints them
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.SetFlagErrorFunc(refuseFlag)
	root.AddCommand(
		tryCommand(),
		solveCommand(),
		testCommand(),
		tableCommand(),
		strategyCommand(),
		checkCommand(),
		healthCommand(),
		privacyCommand(),
		backupCommand(),
		restoreCommand(),
		copyCommand(),
		versionCommand(),
	)
	return root
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Say who wins",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return refuse(cmd, "cli.which_game")
		},
	}
	new(wordFlags).addLocaleTo(cmd) // for its refusal
	cmd.AddCommand(solveEndsCommand(), solveCardsCommand())
	return cmd
}

// untilSignal returns a context that ends on the first SIGINT or SIGTERM. A second
// signal kills the process.
func untilSignal(cmd *cobra.Command) context.Context {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "sente", bot.Version())
			return err
		},
	}
}

package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/games"
)

// A badInput is the user's mistake, and exits with status 2.
type badInput struct{ error }

// usageError is a mistake on the command line, with a pointer to the help.
func usageError(cmd *cobra.Command, problem string) error {
	return badInput{fmt.Errorf("%s (see '%s --help')", problem, cmd.CommandPath())}
}

func isBadInput(err error) bool {
	_, marked := errors.AsType[badInput](err)
	_, refused := errors.AsType[*games.InputError](err)
	return marked || refused || errors.Is(err, bot.ErrConfig)
}

func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usageError(cmd, fmt.Sprintf("unexpected argument %q", args[0]))
	}
	return nil
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

func copyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "copy URL",
		Short: "Copy the stopped bot's SQLite database into an empty PostgreSQL one",
		RunE:  runCopy,
	}
}

func runCopy(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return usageError(cmd, "name one postgres:// URL to copy into")
	}
	target := args[0]

	config, err := loadSettings(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	copied, err := bot.Copy(untilSignal(cmd), config, target)
	if err != nil {
		return err
	}

	for _, table := range copied.Foreign {
		fmt.Fprintf(cmd.ErrOrStderr(), "Left out the table %s, which is not Sente's.\n", table)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Copied and verified %d rows in %d tables. Set DATABASE_URL to that URL, and start the bot.\n",
		copied.Rows, copied.Tables)
	return err
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup FILE", Short: "Copy the SQLite database, even while the bot is running",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usage(cmd, "name one file to write the backup to")
			}
			config, err := loadSettings(cmd.ErrOrStderr())
			if err == nil {
				err = bot.Backup(untilSignal(cmd), config, args[0])
			}
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "Backed up to", args[0])
			}
			return err
		},
	}
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the SQLite database, even while the bot is running",
		RunE:  runBackup,
	}
}

func runBackup(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return usageError(cmd, "name one file to write the backup to")
	}
	target := args[0]

	config, err := loadSettings(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if err := bot.Backup(untilSignal(cmd), config, target); err != nil {
		return err
	}

	_, err = fmt.Fprintln(cmd.OutOrStdout(), "Backed up to", target)
	return err
}

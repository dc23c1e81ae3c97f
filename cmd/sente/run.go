package main

import (
	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

func runBot(cmd *cobra.Command, _ []string) error {
	config, err := loadSettings(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	return bot.Run(untilSignal(cmd), config)
}

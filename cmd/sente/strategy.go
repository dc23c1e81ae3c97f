package main

import (
	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

func strategyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "strategy", Short: "Find a winning rule for the Game of 31, short enough to memorise", Args: noArgs}
	variant := variantFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		start, err := variant()
		if err != nil {
			return err
		}
		table, err := start.Table(cmd.Context())
		if err != nil {
			return err
		}
		return say(cmd.OutOrStdout(), func(w bot.Words) (string, error) { return w.Strategy(cmd.Context(), start, table) })
	}
	return cmd
}

package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

func strategyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "strategy", Short: "Find a winning rule, short enough to memorise", Args: noArgs}
	game := cmd.Flags().String("game", "cards", "cards, or ends for its odd-and-even rule")
	variant, worded := variantFlags(cmd), wordFlags(cmd, "in cards, say why each opening card wins or loses")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return worded(func(out io.Writer, w bot.Words) error {
			switch {
			case *game == "ends" && slices.ContainsFunc([]string{"ranks", "deck", "copies", "limit"}, cmd.Flags().Changed):
				return usage(cmd, "ends has no deck or limit")
			case *game == "ends":
				return printer(out)(w.Lesson(cmd.Context()))
			case *game != "cards":
				return usage(cmd, "--game is ends or cards")
			}
			start, err := variant()
			if err != nil {
				return err
			}
			table, err := start.Table(cmd.Context())
			if err != nil {
				return err
			}
			return printer(out)(w.Strategy(cmd.Context(), start, table))
		})
	}
	return cmd
}

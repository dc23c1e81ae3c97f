package main

import (
	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
)

func checkCommand() *cobra.Command {
	var check bot.CheckConfig
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test the token, the application, the tiles and the database, even while the bot is running",
		Args:  noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := loadSettings(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			check.Out = cmd.OutOrStdout()
			return bot.Check(untilSignal(cmd), config, check)
		},
	}
	cmd.Flags().StringVar(&check.Channel, "channel", "", "also post, edit and delete a sample of each kind of message in the channel with this `ID`")
	cmd.Flags().BoolVar(&check.RemoveDuplicates, "remove-duplicates", false, "remove the commands that DISCORD_GUILD_ID left in servers")
	return cmd
}

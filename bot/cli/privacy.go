package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

func privacyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "privacy export|delete USER_ID",
		Short: "Print one user's data as JSON, or erase it, even while the bot is running",
		RunE:  runPrivacy,
	}
}

func runPrivacy(cmd *cobra.Command, args []string) (err error) {
	var user snowflake.ID
	if len(args) != 2 || args[0] != "export" && args[0] != "delete" {
		return usageError(cmd, "say export or delete, and then a user's ID")
	}
	if user.UnmarshalText([]byte(args[1])) != nil || user <= 0 {
		return usageError(cmd, "a user's ID is all digits, and is not their name")
	}
	config, err := loadSettings(cmd.ErrOrStderr())
	if err != nil {
		return err
	}

	ctx := untilSignal(cmd)
	db, err := store.OpenCurrent(ctx, config.DatabaseURL)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	if args[0] == "export" {
		data, err := db.UserData(ctx, user)
		if err != nil {
			return err
		}
		return command.WriteExport(cmd.OutOrStdout(), data)
	}
	matches, err := db.MatchCount(ctx, user) // so that a mistyped ID shows
	if err != nil {
		return err
	}
	if err := bot.EraseUser(ctx, db, config, user, bot.RealDeps()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Erased the user %s. Games that they had: %d.\n", user, matches)
	return err
}

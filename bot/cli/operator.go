package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/check"
	"github.com/sente-bot/sente/bot/internal/store"
)

// An operatorTask is a subcommand that works with the bot's settings. Its context ends on a signal.
type operatorTask func(ctx context.Context, cmd *cobra.Command, config bot.Config, args []string) error

func withSettings(task operatorTask) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		config, err := loadSettings(cmd.ErrOrStderr())
		if err != nil {
			return err
		}
		return task(untilSignal(cmd), cmd, config, args)
	}
}

// oneArg refuses any other number of arguments, with this advice.
func oneArg(advice string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return usageError(cmd, advice)
		}
		return nil
	}
}

func runBot(ctx context.Context, _ *cobra.Command, config bot.Config, _ []string) error {
	return bot.Run(ctx, config)
}

func checkCommand() *cobra.Command {
	var options check.Options
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test the token, the application, the tiles and the database, even while the bot is running",
		Args:  noArgs,
		RunE: withSettings(func(ctx context.Context, cmd *cobra.Command, config bot.Config, _ []string) error {
			options.Out = cmd.OutOrStdout()
			return check.Run(ctx, config, options, bot.RealDeps())
		}),
	}
	cmd.Flags().StringVar(&options.Channel, "channel", "",
		"also post, edit and delete a sample of each kind of message in the channel with this `ID`")
	cmd.Flags().BoolVar(&options.RemoveDuplicates, "remove-duplicates", false,
		"remove the commands that DISCORD_GUILD_ID left in servers")
	return cmd
}

func healthCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "health",
		Short: "Exit with 0 if the running bot is well, and otherwise with 1",
		Args:  noArgs,
		RunE:  withSettings(runHealth),
	}
}

func runHealth(ctx context.Context, cmd *cobra.Command, config bot.Config, _ []string) error {
	if err := bot.Health(ctx, config); err != nil {
		return err
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), "ok")
	return err
}

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the SQLite database, even while the bot is running",
		Args:  oneArg("name one file to write the backup to"),
		RunE:  withSettings(runBackup),
	}
}

func runBackup(ctx context.Context, cmd *cobra.Command, config bot.Config, args []string) error {
	if err := store.Backup(ctx, config.DatabaseURL, args[0]); err != nil {
		return err
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), "Backed up to", args[0])
	return err
}

func copyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "copy URL",
		Short: "Copy the stopped bot's SQLite database into an empty PostgreSQL one",
		Args:  oneArg("name one postgres:// URL to copy into"),
		RunE:  withSettings(runCopy),
	}
}

func runCopy(ctx context.Context, cmd *cobra.Command, config bot.Config, args []string) error {
	copied, err := store.Copy(ctx, config.DatabaseURL, args[0])
	if err != nil {
		return err
	}

	for _, table := range copied.Foreign {
		fmt.Fprintf(cmd.ErrOrStderr(), "Left out the table %s, which is not Sente's.\n", table)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(),
		"Copied and verified %d rows in %d tables. Set DATABASE_URL to that URL, and start the bot.\n"+
			"Once it works, delete %s and its backups: later erasures will not reach them.\n",
		copied.Rows, copied.Tables, config.DatabaseURL)
	return err
}

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Replace the stopped bot's SQLite database with a backup",
		Args:  oneArg("name one backup to restore"),
		RunE:  withSettings(runRestore),
	}
}

func runRestore(ctx context.Context, cmd *cobra.Command, config bot.Config, args []string) error {
	restored, err := bot.Restore(ctx, config, args[0], bot.RealDeps())
	if err != nil {
		return err
	}

	printRestored(cmd.OutOrStdout(), args[0], restored)
	return nil
}

func printRestored(out io.Writer, backup string, restored store.Restored) {
	fmt.Fprintf(out, "Restored %s. People erased again: %d.\n", backup, restored.Erased)
	if restored.Stopped > 0 {
		fmt.Fprintf(out, "Rated games and tournaments that were under way, and now have no result: %d.\n", restored.Stopped)
	}
	if restored.Upgraded {
		fmt.Fprintln(out, "The backup had to be upgraded, to end games that were under way or to keep the record of erasures. "+
			"An older Sente cannot open this database: to go back to one, copy the backup into place, "+
			"and erase again whoever has asked since it was made.")
	}
	if restored.Unknown != nil {
		fmt.Fprintf(out, "Sente could not know everybody who has erased their data since the backup, because %v. "+
			"Their data may be back.\n", restored.Unknown)
	}
	if restored.Kept != "" {
		fmt.Fprintf(out, "The database that it replaced is %s. Later erasures will not reach that file, "+
			"so delete it once you are sure.\n", restored.Kept)
	}
}

package boards

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// ErrNotPosted means that a sample never got into its channel.
var ErrNotPosted = errors.New("it could not be posted")

// Sample posts a message, edits it into another, and deletes it, leaving each in
// sight for a while. It cleans up even if ctx ends.
func Sample(ctx context.Context, client *discord.Client, channel snowflake.ID, shown time.Duration, first, second discord.Message) error {
	id, err := client.Post(ctx, channel, "", first)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotPosted, err)
	}
	client.Wait(ctx, shown)
	err = client.Edit(ctx, channel, id, second)
	client.Wait(ctx, shown)
	if failure := client.Delete(context.WithoutCancel(ctx), channel, id); failure != nil {
		return fmt.Errorf("it could not be deleted: %w", failure)
	}
	if err != nil {
		return fmt.Errorf("it could not be edited: %w", err)
	}
	return nil
}

package bot

import (
	"cmp"
	"context"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/store"
)

// addHandler gives a shard's discordgo session the one handler that gets all its events.
func (b *Bot) addHandler(session *discordgo.Session) { session.AddHandler(b.onEvent) }

// onEvent takes the raw event. discordgo's typed InteractionCreate loses forwarded messages,
// the context and the upload limit, and is empty if a message holds a newer component.
//
// It runs on the goroutine that reads the gateway, so it hands on all that takes time.
func (b *Bot) onEvent(session *discordgo.Session, e *discordgo.Event) {
	defer jobs.LogPanic(b.log)

	switch e.Type {
	case "INTERACTION_CREATE":
		b.onInteraction(e)
	case "READY":
		b.onReady(store.Shard{ID: session.ShardID, Count: session.ShardCount}, discord.Decode[discord.Ready](e))
	case "GUILD_CREATE":
		b.joined(discord.Decode[discord.Subject](e).ID)
	case "GUILD_DELETE":
		if guild := discord.Decode[discord.Subject](e); !guild.Unavailable {
			b.left(guild.ID)
		}
	case "CHANNEL_DELETE":
		channel := discord.Decode[discord.Subject](e)
		b.record(func(ctx context.Context) error { return b.channelGone(ctx, channel.ID) })
		b.record(func(ctx context.Context) error { return b.findDeletedThreads(ctx, channel.Guild) })
	case "THREAD_DELETE":
		thread := discord.Decode[discord.Subject](e)
		b.record(func(ctx context.Context) error { return b.channelGone(ctx, thread.ID) })
	}
}

// onInteraction has the router answer a command or a press, on a goroutine of its own.
func (b *Bot) onInteraction(e *discordgo.Event) {
	in, err := discord.DecodeInteraction(e, b.clock.Now())
	if err != nil {
		b.log.Warn("an interaction was ignored", "error", err)
		return
	}
	in.Member = b.guilds.has(in.Guild)
	b.Responder.Respond(in, b.Router.Receive)
}

// onReady catches up with a shard's servers, and starts the work that needs the application's ID.
func (b *Bot) onReady(shard store.Shard, ready discord.Ready) {
	app := cmp.Or(ready.Application.ID, ready.User.ID)
	b.record(func(ctx context.Context) error { return b.claimData(ctx, app) }) // a proxy may have hidden it until now
	b.syncGuilds(shard, ready.Guilds)

	if b.usesTiles {
		b.TileUploader.Begin(app)
	}
	if shard.ID == 0 {
		select {
		case b.identified <- app:
		default: // the commands are registered only once
		}
	}
}

package discord

import (
	"context"
	"maps"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A GuildChange is news about the places that the bot is in. One part is set.
type GuildChange struct {
	Joined, Left snowflake.ID // a server
	ChannelGone  snowflake.ID // a channel or a thread
	Roster       *Roster
}

// A Roster lists all the servers of a shard.
type Roster struct {
	Shard, ShardCount int
	Guilds            []snowflake.ID
}

// wireGuild is a server or a channel in an event.
type wireGuild struct {
	ID          snowflake.ID
	Unavailable bool
}

// guildChange returns the news in an event, if it has any.
func guildChange(e *discordgo.Event) (change GuildChange, ok bool) {
	switch e.Type {
	case "GUILD_CREATE":
		change.Joined = decode[wireGuild](e).ID
	case "GUILD_DELETE":
		guild := decode[wireGuild](e)
		if !guild.Unavailable { // otherwise it is an outage
			change.Left = guild.ID
		}
	case "CHANNEL_DELETE", "THREAD_DELETE":
		change.ChannelGone = decode[wireGuild](e).ID
	}
	return change, change != GuildChange{}
}

// relayChanges hands changes on, in order, until ctx ends.
func (g *Gateway) relayChanges(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case change := <-g.changes:
			g.relayChange(ctx, change)
		}
	}
}

// relayChange tries until it succeeds, since a lost "joined" would let the data of a
// server that still has the bot be deleted. A change that causes a panic is skipped.
func (g *Gateway) relayChange(ctx context.Context, change GuildChange) {
	for failures := 0; ; failures++ {
		var failure error
		g.logPanic(func() { failure = g.config.Changed(ctx, change) })
		if failure == nil {
			return
		}
		if err := g.backOff(ctx, "a change to a server was not recorded", failure, failures); err != nil {
			return
		}
	}
}

// queueChange lines a change up to be relayed. If too many are waiting, it drops the
// change rather than stall the gateway; the next roster makes up for it.
func (g *Gateway) queueChange(change GuildChange) {
	g.dispatcher.noteMembership(change)
	select {
	case g.changes <- change:
	default:
		g.Log.Warn("a change to a server was dropped, because too many are waiting")
	}
}

// noteMembership keeps track of the servers that the bot is in, for [Interaction.Member].
func (d *dispatcher) noteMembership(change GuildChange) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case change.Roster != nil:
		roster := change.Roster
		maps.DeleteFunc(d.guilds, func(guild snowflake.ID, _ struct{}) bool {
			return guild.Shard(roster.ShardCount) == roster.Shard
		})
		for _, guild := range roster.Guilds {
			d.guilds[guild] = struct{}{}
		}
	case change.Joined != 0:
		d.guilds[change.Joined] = struct{}{}
	case change.Left != 0:
		delete(d.guilds, change.Left)
	}
}

package check

import (
	"errors"
	"fmt"

	"github.com/sente-bot/sente/bot/internal/discord"
)

// advise adds what to do to an error, if there is one. The advice given is for a refusal:
// a fault that will pass, or that any request would meet, gets its own.
func advise(err error, advice string) error {
	switch {
	case err == nil:
		return nil
	case discord.IsRateLimit(err):
		advice = "try again after that wait"
	case discord.IsBlockedByProxy(err):
		advice = "Discord's proxy blocked the request: try again later or from another address, " +
			"and check that no proxy of yours changes the User-Agent"
	case discord.IsUnauthorized(err):
		advice = "the token was rejected: copy a new one into DISCORD_TOKEN"
	case discord.IsServerError(err):
		advice = "the fault is in Discord, or in the server that DISCORD_API_URL names: try again later"
	case discord.IsTemporary(err):
		advice = "check the network and DISCORD_API_URL, and try again"
	}
	return fmt.Errorf("%w; %s", err, advice)
}

// adviseOnSample names a sample that failed, and adds what to do.
func adviseOnSample(name string, err error) error {
	err = fmt.Errorf("%s %w", name, err)
	switch {
	case discord.IsBadChannel(err):
		return advise(err, "give --channel the ID of a text channel, in a server that has the bot")
	case discord.IsClosedThread(err):
		return advise(err, "that thread is archived or locked: reopen it, or try another channel")
	case discord.IsBlocked(err):
		return advise(err, "the server's AutoMod or Discord's filter blocked it: try another channel")
	case discord.RefusesContent(err):
		return advise(err, "the message itself was refused, which may be a bug in Sente: please report this line")
	case discord.LacksPermission(err):
		return advise(err, "Sente needs View Channel, Send Messages (in a thread, "+
			"Send Messages in Threads) and Attach Files there")
	case discord.IsForbidden(err):
		return advise(err, "Discord or a proxy forbade it, but named no missing permission: "+
			"try another channel, and check DISCORD_API_URL")
	case discord.IsGone(err):
		return advise(err, "something else deleted it, such as a moderation bot: try another channel")
	default:
		return advise(err, "try again")
	}
}

// isSamplesOwnFault reports whether other samples may work where one failed like this.
// A missing permission counts if the sample has files, since it may be Attach Files.
func isSamplesOwnFault(err error, hasFiles bool) bool {
	aboutTheChannel := discord.IsBadChannel(err) || discord.IsClosedThread(err)
	aboutTheBot := discord.IsBlockedByProxy(err) || discord.IsUnauthorized(err)
	if aboutTheChannel || aboutTheBot {
		return false
	}
	aboutTheMessage := discord.RefusesContent(err) || discord.IsServerError(err)
	return aboutTheMessage || hasFiles || !errors.Is(err, errNotPosted)
}

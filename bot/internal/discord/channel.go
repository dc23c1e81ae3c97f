package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A Fate is what became of a post or an edit. Every caller goes by it, and not by
// Discord's status, so that they all agree.
type Fate uint8

// The fates.
const (
	Sent    Fate = iota
	NotSent      // it had no effect, and may work later
	Unknown      // it may have arrived, and may work later
	Refused      // this channel will not take it, however often it is tried
)

// FateOf returns the fate of a post or an edit that ended with this error, or with nil.
func FateOf(err error) Fate {
	if err == nil {
		return Sent
	}
	failure := asAPIError(err)
	// These are about the bot as a whole, and so say nothing against the channel.
	badBotToken := failure.status == http.StatusUnauthorized && failure.code != codeInvalidToken
	blockedByProxy := failure.code == codeBlockedByProxy
	switch {
	case failure.mayHaveArrived():
		return Unknown
	case IsTemporary(err), badBotToken, blockedByProxy:
		return NotSent
	default:
		return Refused
	}
}

// Post sends a public message with the bot's own token, and returns its ID. It may wait
// for a rate limit, but leaves a fault to its caller, who asks [FateOf] and backs off.
//
// Given a nonce of up to 25 characters, it returns the earlier message if one had the
// same within [NonceLife]. The ID is 0 if that message has since been deleted.
func (c *Client) Post(ctx context.Context, channel snowflake.ID, nonce string, m Message) (snowflake.ID, error) {
	body := m.payload(false)
	body.Nonce = nonce
	body.EnforceNonce = nonce != ""
	message, err := send(ctx, c, postRequest(channel), body, m.Files)
	if nonce != "" && hasCode(err, discordgo.ErrCodeUnknownMessage) {
		return 0, nil
	}
	return message.id, err
}

// PostWithFallback is [Client.Post] for a message that names people. If Discord refuses
// its content, it posts withoutNames instead, so that one name does not stop it for everyone.
func (c *Client) PostWithFallback(ctx context.Context, channel snowflake.ID, nonce string, withNames, withoutNames Message) error {
	_, err := c.Post(ctx, channel, nonce, withNames)
	if RefusesContent(err) {
		_, err = c.Post(ctx, channel, nonce, withoutNames)
	}
	return err
}

// NextPost returns when the rate limits next allow a post in a channel. It may be past.
func (c *Client) NextPost(channel snowflake.ID) time.Time {
	r := postRequest(channel)
	return c.limits.opens(&r, c.Clock.Now())
}

// Edit replaces a public message with the bot's own token. It waits for rate limits
// and rides out faults, so it suits only a message that nothing else changes.
func (c *Client) Edit(ctx context.Context, channel, message snowflake.ID, m Message) error {
	_, err := send(ctx, c, messageRequest(http.MethodPatch, channel, message), m.payload(false), m.Files)
	return err
}

// EditNow is [Client.Edit] in one try, with no wait in which m could go out of date.
// Wait for [Client.NextEdit] and call [Client.Pace] before making m.
func (c *Client) EditNow(ctx context.Context, channel, message snowflake.ID, m Message) error {
	r := messageRequest(http.MethodPatch, channel, message)
	r.immediate = true
	_, err := send(ctx, c, r, m.payload(false), m.Files)
	return err
}

// NextEdit returns when the rate limits next allow an edit of a message. It may be past.
func (c *Client) NextEdit(channel, message snowflake.ID) time.Time {
	r := messageRequest(http.MethodPatch, channel, message)
	return c.limits.opens(&r, c.Clock.Now())
}

// Delete removes a public message, with the bot's own token.
func (c *Client) Delete(ctx context.Context, channel, message snowflake.ID) error {
	_, err := c.do(ctx, messageRequest(http.MethodDelete, channel, message))
	return err
}

func postRequest(channel snowflake.ID) request {
	return request{method: http.MethodPost, path: "/channels/" + channel.String() + "/messages", asBot: true, once: true}
}

func messageRequest(method string, channel, message snowflake.ID) request {
	return request{method: method, path: "/channels/" + channel.String() + "/messages/" + message.String(), asBot: true}
}

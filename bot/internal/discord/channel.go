package discord

import (
	"context"
	"errors"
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
func (c *Client) PostWithFallback(
	ctx context.Context, channel snowflake.ID, nonce string, withNames, withoutNames Message,
) error {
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

// NonceLife is how long Discord can be trusted to remember a nonce.
const NonceLife = 2 * time.Minute

// ErrTooLate means that a post may have arrived under a nonce that Discord has since
// forgotten, so another try could show it twice.
var ErrTooLate = errors.New("the post may have arrived, and it is too late to repeat it safely")

// A Once is a post that must not appear twice, through a crash or with two processes.
//
// A claim is the time since which the post may have arrived. It is stored before each try,
// and all tries under one claim have the same nonce.
type Once struct {
	Claimed time.Time // as it is stored; zero if no try can have arrived
	// Claim stores a claim by compare-and-swap, and so fails if another process is posting.
	Claim func(claimed time.Time) error
	// Send posts the message, with a nonce that is the same whenever the claim is.
	Send func(claimed time.Time) error
}

// A Try is what came of one try at a [Once].
type Try struct {
	Fate Fate
	Err  error // Discord's, unless the post was sent
	// Claimed is the claim to keep stored if the post was not sent.
	Claimed time.Time
}

// TryOnce makes one try at a post. It fails with [ErrTooLate], or with the claim's error,
// before it sends anything.
func (c *Client) TryOnce(post Once) (Try, error) {
	now := c.Clock.Now()
	claimed := post.Claimed
	if claimed.IsZero() {
		claimed = now
	}
	if now.Sub(claimed) >= NonceLife {
		return Try{}, ErrTooLate
	}
	if err := post.Claim(claimed); err != nil {
		return Try{}, err
	}

	err := post.Send(claimed)
	try := Try{Fate: FateOf(err), Err: err, Claimed: post.Claimed}
	if try.Fate == Unknown {
		try.Claimed = claimed
	}
	return try, nil
}

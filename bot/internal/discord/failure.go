package discord

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Error codes for which discordgo has no name, or a very long one.
const (
	codeOldMessageEdits  = discordgo.ErrCodeMaximumNumberOfEditsToMessagesOlderThanOneHourReached
	codeAcknowledged     = discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged
	codeBlockedByProxy   = 40333
	codeNotTextChannel   = discordgo.ErrCodeCannotSendMessagesInVoiceChannel
	codeWrongChannelType = discordgo.ErrCodeCannotExecuteActionOnThisChannelType
	codeInvalidToken     = discordgo.ErrCodeInvalidWebhookTokenProvided
	codeArchivedThread   = discordgo.ErrCodePerformedOperationOnArchivedThread
	codeBlockedByAutoMod = 200000
	codeBlockedAsHarmful = 240000
)

// An apiError is a failed request. It never holds the URL, which may have a
// token in it.
type apiError struct {
	status     int // 0 if there was no answer
	code       int
	retryAfter time.Duration
	global     bool // it is a 429 for all of the bot's routes
	detail     string
	// neverLeft is set if the request did not get as far as a connection.
	neverLeft bool
	// repeated is set if an earlier try may have taken effect.
	repeated bool
}

func (e *apiError) Error() string {
	if e.status == 0 {
		return "no answer from Discord: " + e.detail
	}

	text := fmt.Sprintf("Discord answered %d", e.status)
	if e.code != 0 {
		text += fmt.Sprintf(", code %d", e.code)
	}
	if e.status == http.StatusTooManyRequests {
		text += fmt.Sprintf(", with a wait of %v", e.retryAfter.Round(time.Millisecond))
	}
	return text + ": " + e.detail
}

// unanswered reports whether Discord gave no verdict on the request. A 5xx is none.
func (e *apiError) unanswered() bool { return e.status == 0 || e.status >= 500 }

func (e *apiError) mayHaveArrived() bool { return e.repeated || e.unanswered() && !e.neverLeft }

// asAPIError returns an error with no status of Discord's if err is of another kind.
func asAPIError(err error) *apiError {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e
	}
	return &apiError{status: -1}
}

func hasCode(err error, codes ...int) bool { return slices.Contains(codes, asAPIError(err).code) }

// IsGone reports whether a request failed because its message or channel was deleted.
func IsGone(err error) bool {
	return hasCode(err, discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownMessage)
}

// IsChannelGone reports whether a request failed because its channel was deleted.
func IsChannelGone(err error) bool { return hasCode(err, discordgo.ErrCodeUnknownChannel) }

// IsBadChannel reports whether a post failed because there is no such channel, or because
// it is of a kind that takes no messages.
func IsBadChannel(err error) bool {
	return hasCode(err, discordgo.ErrCodeUnknownChannel, codeNotTextChannel, codeWrongChannelType)
}

// IsClosedThread reports whether a request failed because its thread is archived or locked.
func IsClosedThread(err error) bool {
	return hasCode(err, codeArchivedThread, discordgo.ErrCodeThreadIsLocked)
}

// IsBlockedByProxy reports whether the proxy in front of Discord turned a request away.
func IsBlockedByProxy(err error) bool { return hasCode(err, codeBlockedByProxy) }

// IsUnauthorized reports whether the token that a request carried was rejected.
func IsUnauthorized(err error) bool { return asAPIError(err).status == http.StatusUnauthorized }

// LacksPermission reports whether Discord named the bot's access or permissions as the
// cause. [IsForbidden] holds for any other 403 too.
func LacksPermission(err error) bool {
	return hasCode(err, discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions)
}

// IsBlocked reports whether a message was stopped by a server's AutoMod or by Discord's own filter.
func IsBlocked(err error) bool { return hasCode(err, codeBlockedByAutoMod, codeBlockedAsHarmful) }

// IsServerError reports whether a request was answered with a 5xx.
func IsServerError(err error) bool { return asAPIError(err).status >= http.StatusInternalServerError }

// IsForbidden reports whether a request failed for want of access or permission.
func IsForbidden(err error) bool { return asAPIError(err).status == http.StatusForbidden }

// IsRateLimit reports whether a request was turned away only for coming too soon.
func IsRateLimit(err error) bool { return asAPIError(err).status == http.StatusTooManyRequests }

// IsTemporary reports whether a request that failed is worth making again later.
// Missing access and an archived thread are not: they wait for a new press.
func IsTemporary(err error) bool {
	return asAPIError(err).unanswered() || IsRateLimit(err) || hasCode(err, codeOldMessageEdits)
}

// networkFailure describes a request that got no answer at all. The error may quote
// a line that was not HTTP, so the tokens are left out.
func networkFailure(err error, tokens ...string) *apiError {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	detail := redact(err.Error(), tokens...)
	network, ok := errors.AsType[*net.OpError](err)
	return &apiError{detail: detail, neverLeft: ok && network.Op == "dial"}
}

// RefusesContent reports whether a message was too large, or against a rule such
// as a server's AutoMod.
func RefusesContent(err error) bool {
	status := asAPIError(err).status
	return status == http.StatusRequestEntityTooLarge || status == http.StatusBadRequest
}

// redact takes tokens out of words that came from Discord or from a proxy, either of
// which may quote the request. Empty tokens are ignored.
func redact(text string, tokens ...string) string {
	for _, token := range tokens {
		if token != "" {
			text = strings.ReplaceAll(text, token, "TOKEN")
		}
	}
	return text
}

// A redactedError is an error whose text is safe to log.
type redactedError struct {
	text  string
	cause error
}

func (e redactedError) Error() string { return e.text }
func (e redactedError) Unwrap() error { return e.cause }

// redactError takes the bot's token out of an error's text. It returns nil for nil.
func (c *Client) redactError(err error) error {
	if err == nil {
		return nil
	}
	return redactedError{text: redact(err.Error(), c.Token), cause: err}
}

package command

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
)

// The refusals of this package, each worded in the catalogue under "refuse".
const (
	errUnknown      match.Refusal = "unknown"
	errGone         match.Refusal = "gone"
	errTooFast      match.Refusal = "too_fast"
	errInRated      match.Refusal = "in_rated"
	errMoved        match.Refusal = "moved"
	errRematched    match.Refusal = "rematched"
	errBadChoice    match.Refusal = "bad_choice"
	errNoGame       match.Refusal = "no_game"
	errNotModerator match.Refusal = "not_moderator"
	errNeedsServer  match.Refusal = "needs_server"
	errSelf         match.Refusal = "self"
	errBot          match.Refusal = "bot"
	errRatedSetup   match.Refusal = "rated_setup"
	errRatedClock   match.Refusal = "rated_clock"
	errNoReview     match.Refusal = "no_review"
	errEitherOr     match.Refusal = "either_or"
	errSeveralFiles match.Refusal = "several_files"
	errExplainLimit match.Refusal = "explain_limit"
)

// withFacts is a refusal whose message has placeholders.
type withFacts struct {
	match.Refusal
	args locale.Args
}

func (e withFacts) Unwrap() error { return e.Refusal }

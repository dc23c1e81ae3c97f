package command

import (
	"context"
	"errors"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

// Refusals that several features make.
var (
	errTooFast     = locale.Refuse("refuse.too_fast")
	errUnknown     = locale.Refuse("refuse.unknown")
	errNeedsMember = locale.Refuse("refuse.needs_member")
)

// badChoice refuses a value that Discord's own client would not have sent.
func badChoice(option string) error {
	return locale.Refuse("refuse.bad_choice", locale.Args{"Option": option})
}

// asRefusal returns err as the user's own mistake, if it is one.
func asRefusal(err error) (*locale.Refusal, bool) {
	if errors.Is(err, store.ErrNotFound) {
		err = match.ErrGone
	}
	if id, ok := errors.AsType[match.Refusal](err); ok {
		return &locale.Refusal{ID: string(id)}, true
	}
	return errors.AsType[*locale.Refusal](err)
}

func isRefusal(err error) bool {
	_, ok := asRefusal(err)
	return ok
}

// explain turns an error into a private answer, and names the outcome for the
// metrics. An error that is not the user's is logged here, and only here.
func (router *Router) explain(r request, err error) (answer discord.Message, outcome string) {
	if errors.Is(err, errTooFast) {
		return view.Notice(r.p, "refuse.too_fast"), "limited"
	}
	if why, ok := asRefusal(err); ok {
		return view.Notice(r.p, why.ID, why.Args...), "refused"
	}
	if why := view.InputError(r.p, err); why != "" {
		return discord.Message{Text: why}, "refused"
	}
	switch {
	case errors.Is(err, jobs.ErrUserBacklog):
		return view.Notice(r.p, "refuse.your_share"), "limited"
	case errors.Is(err, jobs.ErrFull), errors.Is(err, context.Canceled):
		return view.Notice(r.p, "refuse.busy"), "busy"
	case errors.Is(err, discord.ErrDownload):
		router.Log.Warn("a download failed", "interaction", r.ID, "error", err)
		return view.Notice(r.p, "refuse.download"), "error"
	}

	router.Log.Error("an interaction failed", "interaction", r.ID, r.Source(), "error", err)
	apology := view.Notice(r.p, "refuse.failed", locale.Args{"Reference": r.ID.String()})
	if errors.Is(err, jobs.ErrPanic) {
		return apology, "panic"
	}
	return apology, "error"
}

package kind

import "github.com/sente-bot/sente/bot/internal/match"

// A Redealer is a kind that has a plan which always starts alike, and a dealt one
// to offer in its place.
type Redealer interface {
	Kind
	// FreshPlan returns the plan to offer after a game on this one, if there is any.
	FreshPlan(plan string) (fresh string, ok bool)
}

// NewDeal returns the plan that a finished game offers in place of its own, if it does.
func NewDeal(k Kind, m match.Match) (plan string, offered bool) {
	redealer, ok := k.(Redealer)
	if !ok || m.Mode != match.Solo {
		return "", false
	}
	return redealer.FreshPlan(m.Plan)
}

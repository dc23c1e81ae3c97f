package kind

// A Redealer is a kind that has a plan which always starts alike, and a dealt one
// to offer in its place.
type Redealer interface {
	Kind
	// FreshPlan returns the plan to offer after a game on this one, if there is any.
	FreshPlan(plan string) (fresh string, ok bool)
}

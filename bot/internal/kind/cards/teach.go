package cards

import (
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// maxKeysListed is how many key totals a sentence can hold.
const maxKeysListed = 8

// Nudge says where the total stands among the key totals. It never looks at the
// solution, so it cannot betray whether making one wins.
func (Kind) Nudge(p *locale.Printer, state games.State, _ games.Solution) (string, error) {
	s := state.(cards.State)
	limitInReach := s.Total()+int(slices.Max(s.Cards())) >= s.Limit()
	switch {
	case limitInReach:
		return p.T("cards.nudge.near"), nil
	case len(s.Obvious()) > 0:
		return p.T("cards.nudge.count"), nil
	case onKeyTotal(s):
		return p.T("cards.nudge.on_key"), nil
	default:
		return p.T("cards.nudge.gone"), nil
	}
}

// Reason follows the fight for the key totals: who makes the next, and whether
// the cards last to make the rest.
func (Kind) Reason(p *locale.Printer, state games.State, card games.Move, sol games.Solution) (string, error) {
	s := state.(cards.State)
	value, err := sol.Value(s, card)
	if err != nil {
		return "", err
	}

	why := whyLoses
	if value.Win {
		why = whyWins
	}
	id, args, err := why(after(s, card), sol)
	if err != nil {
		return "", err
	}
	return p.T(id, cardAndTotal(s, card), args), nil
}

// whyWins chooses the message for a winning card, which led to s.
func whyWins(s cards.State, sol games.Solution) (id string, args locale.Args, err error) {
	switch {
	case len(s.Moves()) == 0:
		return "cards.reason.finishes", nil, nil
	case onKeyTotal(s):
		held, err := keysHold(s, sol)
		if held {
			return "cards.reason.keys_hold", nil, err
		}
		return "cards.reason.key", nil, err
	case len(s.Obvious()) == 0:
		return "cards.reason.denies", nil, nil
	}

	// The opponent can make a key total, but loses all the same.
	key := s.Obvious()[0]
	r, err := refute(after(s, key), sol)
	if err != nil {
		return "", nil, err
	}
	args = r.args()
	args["KeyCard"] = cards.Name(key)
	args["Key"] = locale.Int(s.Total() + int(key))

	switch r.shortage {
	case alreadyGone:
		return "cards.reason.bait_gone", args, nil
	case runsOut:
		return "cards.reason.bait_runs_out", args, nil
	default:
		return "cards.reason.bait", args, nil
	}
}

// whyLoses chooses the message for a losing card, which led to s.
func whyLoses(s cards.State, sol games.Solution) (id string, args locale.Args, err error) {
	if reply, ok := finishingCard(s, s.Moves()); ok {
		return "cards.reason.finished", locale.Args{"Reply": cards.Name(reply)}, nil
	}

	if len(s.Obvious()) > 0 {
		key, wins, err := winningKey(s, sol)
		if err != nil {
			return "", nil, err
		}
		if wins {
			return "cards.reason.gives_key", locale.Args{"Reply": cards.Name(key), "Key": locale.Int(s.Total() + int(key))}, nil
		}
	}

	r, err := refute(s, sol)
	if err != nil {
		return "", nil, err
	}
	madeKey := onKeyTotal(s)
	switch {
	case madeKey && r.shortage == alreadyGone:
		id = "cards.reason.gone"
	case madeKey && r.shortage == runsOut:
		id = "cards.reason.runs_out"
	case madeKey:
		id = "cards.reason.refuted"
	case r.shortage == alreadyGone:
		id = "cards.reason.answered_gone"
	default:
		id = "cards.reason.answered"
	}
	return id, r.args(), nil
}

// keysHold reports whether every card in s has a winning answer that makes a key total.
func keysHold(s cards.State, sol games.Solution) (bool, error) {
	for _, reply := range s.Moves() {
		next := after(s, reply)
		if len(next.Obvious()) == 0 {
			return false, nil
		}
		_, wins, err := winningKey(next, sol)
		if err != nil || !wins {
			return false, err
		}
	}
	return true, nil
}

// Terms lists the key totals. Of too many, it keeps the next few and the last two.
func (Kind) Terms(p *locale.Printer, state games.State) string {
	s := state.(cards.State)
	keys := s.KeyTotals()

	// Those already passed are left out first, and only as many as must be.
	passed, _ := slices.BinarySearch(keys, s.Total())
	excess := max(0, len(keys)-maxKeysListed)
	skipped := min(passed, excess)

	var listed []string
	for _, key := range keys[skipped:] {
		listed = append(listed, locale.Int(key))
	}
	if len(listed) > maxKeysListed {
		next, lastTwo := listed[:maxKeysListed-3], listed[len(listed)-2:]
		listed = slices.Concat(next, []string{"…"}, lastTwo)
	}
	if skipped > 0 {
		listed = slices.Insert(listed, 0, "…")
	}
	return p.T("cards.terms.keys", locale.Args{"Totals": strings.Join(listed, ", ")})
}

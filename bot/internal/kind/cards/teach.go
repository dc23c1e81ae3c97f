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
	switch {
	case s.Total()+int(slices.Max(s.Cards())) >= s.Variant().Limit:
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

// whyWins chooses the message for a card that left the opponent to lose in s.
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
	key := s.Obvious()[0]
	r, err := refute(after(s, key), sol)
	args = r.args()
	args["KeyCard"], args["Key"] = cards.Name(key), locale.Int(s.Total()+int(key))
	return [...]string{noShortage: "cards.reason.bait", alreadyGone: "cards.reason.bait_gone", runsOut: "cards.reason.bait_runs_out"}[r.shortage], args, err
}

// whyLoses chooses the message for a card that left the opponent to win in s.
func whyLoses(s cards.State, sol games.Solution) (id string, args locale.Args, err error) {
	if reply, ok := finishingCard(s, s.Moves()); ok {
		return "cards.reason.finished", locale.Args{"Reply": cards.Name(reply)}, nil
	}
	if len(s.Obvious()) > 0 {
		if key, wins, err := winningKey(s, sol); err != nil || wins {
			return "cards.reason.gives_key", locale.Args{"Reply": cards.Name(key), "Key": locale.Int(s.Total() + int(key))}, err
		}
	}
	r, err := refute(s, sol)
	if onKeyTotal(s) {
		return [...]string{noShortage: "cards.reason.refuted", alreadyGone: "cards.reason.gone", runsOut: "cards.reason.runs_out"}[r.shortage], r.args(), err
	}
	if r.shortage == alreadyGone {
		return "cards.reason.answered_gone", r.args(), err
	}
	return "cards.reason.answered", r.args(), err
}

// keysHold reports whether every card in s has a winning answer that makes a key total.
func keysHold(s cards.State, sol games.Solution) (bool, error) {
	for _, reply := range s.Moves() {
		next := after(s, reply)
		if len(next.Obvious()) == 0 {
			return false, nil
		}
		if _, wins, err := winningKey(next, sol); !wins {
			return false, err
		}
	}
	return true, nil
}

// Terms lists the key totals: of many, those nearest to s and to the limit.
func (Kind) Terms(p *locale.Printer, state games.State) string {
	s := state.(cards.State)
	keys := s.KeyTotals()
	passed, _ := slices.BinarySearch(keys, s.Total())
	passed = max(0, min(passed, len(keys)-maxKeysListed))
	var listed []string
	for _, key := range keys[passed:] {
		listed = append(listed, locale.Int(key))
	}
	if len(listed) > maxKeysListed {
		listed = slices.Replace(listed, maxKeysListed-3, len(listed)-2, "…")
	}
	if passed > 0 {
		listed = slices.Insert(listed, 0, "…")
	}
	return p.T("cards.terms.keys", locale.Args{"Totals": strings.Join(listed, ", ")})
}

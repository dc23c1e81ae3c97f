package cards

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func onKeyTotal(s cards.State) bool { return slices.Contains(s.KeyTotals(), s.Total()) }

// finishingCard returns the first of these cards after which no card fits.
func finishingCard(s cards.State, among []games.Move) (games.Move, bool) {
	for _, card := range among {
		if len(after(s, card).Moves()) == 0 {
			return card, true
		}
	}
	return 0, false
}

// keyRank returns the rank that makes a key total, whether or not any of it is
// left. It fails unless there is exactly one.
func keyRank(s cards.State) (games.Move, bool) {
	keys := s.KeyTotals()
	ranks := slices.DeleteFunc(s.Cards(), func(card games.Move) bool { return !slices.Contains(keys, s.Total()+int(card)) })
	if len(ranks) != 1 {
		return 0, false
	}
	return ranks[0], true
}

// A refutation is how the player to move beats a key total.
type refutation struct {
	reply    games.Move
	shortage shortage
	short    games.Move // the rank that the other player then lacks
	missed   int        // the key total that it would have made
}

// A shortage says when the rank that answers a reply gives out.
type shortage uint8

const (
	noShortage shortage = iota
	alreadyGone
	runsOut // if the reply is repeated
)

func (r refutation) args() locale.Args {
	return locale.Args{"Reply": cards.Name(r.reply), "Short": cards.Name(r.short), "Missed": locale.Int(r.missed)}
}

// refute picks the winning card in s that exhausts its answer soonest, or else any.
func refute(s cards.State, sol games.Solution) (refutation, error) {
	replies, _, err := games.Best(s, sol)
	if err != nil {
		return refutation{}, err
	}
	best := refutation{reply: replies[0]}
	for _, reply := range replies {
		r, err := repeatReply(s, reply, sol)
		if err != nil || r.shortage == alreadyGone {
			return r, err
		}
		if r.shortage == runsOut && (best.shortage == noShortage || r.missed < best.missed) {
			best = r
		}
	}
	return best, nil
}

// repeatReply plays one card for as long as it wins, against a player who always
// answers with the one rank that makes a key total.
func repeatReply(s cards.State, reply games.Move, sol games.Solution) (refutation, error) {
	r := refutation{reply: reply}
	for when := alreadyGone; slices.Contains(s.Moves(), reply); when = runsOut {
		if value, err := sol.Value(s, reply); err != nil || !value.Win {
			return r, err
		}
		s = after(s, reply)
		needed, ok := keyRank(s)
		if !ok || when == runsOut && needed != r.short {
			break
		}
		if r.short = needed; s.Left(needed) == 0 {
			r.shortage, r.missed = when, s.Total()+int(needed)
			break
		}
		s = after(s, needed)
	}
	return r, nil
}

// winningKey returns a card that makes a key total and wins, or else any that
// makes one. There must be one.
func winningKey(s cards.State, sol games.Solution) (card games.Move, wins bool, err error) {
	obvious := s.Obvious()
	for _, card := range obvious {
		if value, err := sol.Value(s, card); err != nil || value.Win {
			return card, value.Win, err
		}
	}
	return obvious[0], false, nil
}

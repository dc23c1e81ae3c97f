package cards

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// The key totals are those that would win if no card ever ran out: in the classic
// game 3, 10, 17, 24 and 31. Making one is the obvious play, and this file finds out
// when and why it fails.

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
// left. It fails unless there is exactly one such rank.
func keyRank(s cards.State) (games.Move, bool) {
	keys := s.KeyTotals()
	var ranks []games.Move
	for _, card := range s.Cards() {
		if slices.Contains(keys, s.Total()+int(card)) {
			ranks = append(ranks, card)
		}
	}

	if len(ranks) != 1 {
		return 0, false
	}
	return ranks[0], true
}

// A refutation is how the player to move beats an opponent who plays for key totals.
type refutation struct {
	reply    games.Move // the winning card
	shortage shortage
	short    games.Move // the rank that the opponent then lacks, if there is a shortage
	missed   int        // the key total that this rank would have made
}

// A shortage says when the opponent runs out of the rank that they need to answer a reply.
type shortage uint8

const (
	noShortage  shortage = iota
	alreadyGone          // at once
	runsOut              // later, if the reply is repeated
)

func (r refutation) args() locale.Args {
	return locale.Args{"Reply": cards.Name(r.reply), "Short": cards.Name(r.short), "Missed": locale.Int(r.missed)}
}

// refute picks the winning card in s that soonest leaves the opponent without the rank
// for a key total. If no card does that, it picks any that wins.
func refute(s cards.State, sol games.Solution) (refutation, error) {
	replies, _, err := games.Best(s, sol)
	if err != nil {
		return refutation{}, err
	}

	best := refutation{reply: replies[0]}
	for _, reply := range replies {
		r, err := repeatReply(s, reply, sol)
		if err != nil {
			return refutation{}, err
		}
		if r.shortage == alreadyGone {
			return r, nil
		}
		isSooner := best.shortage == noShortage || r.missed < best.missed
		if r.shortage == runsOut && isSooner {
			best = r
		}
	}
	return best, nil
}

// repeatReply plays one card for as long as it wins, against an opponent who always
// answers with the one rank that makes a key total, to see whether that rank runs out.
func repeatReply(s cards.State, reply games.Move, sol games.Solution) (refutation, error) {
	r := refutation{reply: reply}
	for round := 0; slices.Contains(s.Moves(), reply); round++ {
		value, err := sol.Value(s, reply)
		if err != nil || !value.Win {
			return r, err
		}
		s = after(s, reply)

		needed, ok := keyRank(s)
		rankChanged := round > 0 && needed != r.short
		if !ok || rankChanged {
			return r, nil
		}
		r.short = needed

		if s.Left(needed) == 0 {
			r.missed = s.Total() + int(needed)
			r.shortage = runsOut
			if round == 0 {
				r.shortage = alreadyGone
			}
			return r, nil
		}
		s = after(s, needed)
	}
	return r, nil
}

// winningKey returns a card that makes a key total and wins, or else any that makes
// one. Some card in s must make a key total.
func winningKey(s cards.State, sol games.Solution) (card games.Move, wins bool, err error) {
	obvious := s.Obvious()
	for _, card := range obvious {
		value, err := sol.Value(s, card)
		if err != nil {
			return 0, false, err
		}
		if value.Win {
			return card, true, nil
		}
	}
	return obvious[0], false, nil
}

package cards

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// A proof is why the player to move loses a position, in a form that a person can follow.
type proof struct {
	method  method
	card    games.Move   // that the winner repeats, or falls back on
	short   []games.Move // the ranks that the loser comes to lack
	missed  []int        // the key totals that those would make
	targets []int        // the totals that the winner makes
	// answers holds each of the loser's cards, with a card that beats it.
	answers [][2]games.Move
}

// A method is a kind of proof. The simplest come first.
type method uint8

const (
	noCardFits method = iota
	// endlessKeys: the winner is on a key total, and no card runs out.
	endlessKeys
	// keysLast: the winner is on a key total, and can make all the rest.
	keysLast
	// keyDenied: the loser lacks the rank for a key total, and the winner can make all the rest.
	keyDenied
	// bait: the winner repeats a card while the loser makes key totals, which drains a
	// rank, and makes key totals once they stop.
	bait
	// keysOrCard: the winner makes a key total if they can, and otherwise takes one card.
	keysOrCard
	// targets: the winner makes the highest that they can of a few totals, which the missing cards have made safe.
	targets
	// baitIfTaken is bait that wins if it is taken to the end. Other defences need other answers.
	baitIfTaken
	// answerEach gives an answer to each card, where no plan in words holds.
	answerEach
)

// A prover finds proofs in one game.
type prover struct {
	sol  games.Solution
	keys []int // the key totals, ascending
}

func newProver(s cards.State, sol games.Solution) prover {
	return prover{sol: sol, keys: s.KeyTotals()}
}

// A winningCard is a card with the proof of the position that it leads to.
type winningCard struct {
	card games.Move
	proof
}

// winningCards returns the cards that win in s, the one with the simplest proof first.
func (v prover) winningCards(s cards.State) ([]winningCard, error) {
	moves, err := kind.WinningMoves(s, v.sol)
	if err != nil {
		return nil, err
	}
	var winners []winningCard
	for _, card := range moves {
		why, err := v.prove(after(s, card))
		if err != nil {
			return nil, err
		}
		winners = append(winners, winningCard{card: card, proof: why})
	}
	slices.SortStableFunc(winners, func(a, b winningCard) int { return cmp.Compare(a.method, b.method) })
	return winners, nil
}

// prove returns the simplest proof of a position that is lost for the player to move.
func (v prover) prove(s cards.State) (proof, error) {
	if len(s.Moves()) == 0 {
		return proof{method: noCardFits}, nil
	}
	if s.Endless() { // only a key total is lost
		return proof{method: endlessKeys}, nil
	}
	if v.beatsEveryDefence(s, plan{}) {
		if v.isKey(s.Total()) {
			return proof{method: keysLast}, nil
		}
		return v.shortage(s, keyDenied), nil
	}

	for _, card := range s.Cards() {
		drained, drains := v.drain(s, card)
		if drains && v.beatsEveryDefence(s, plan{card: card, onlyOnKey: true}) {
			why := v.shortage(drained, bait)
			why.card = card
			return why, nil
		}
	}
	for _, card := range s.Cards() {
		if v.beatsEveryDefence(s, plan{card: card}) {
			return proof{method: keysOrCard, card: card}, nil
		}
	}
	if totals, found := v.findTargets(s); found {
		return proof{method: targets, targets: totals}, nil
	}
	for _, card := range s.Cards() {
		drained, drains := v.drain(s, card)
		if drains && v.beatsEveryDefence(drained, plan{}) {
			why := v.shortage(drained, baitIfTaken)
			why.card = card
			return why, nil
		}
	}
	return v.answers(s)
}

// shortage returns a proof that names what the player to move lacks for a key total.
func (v prover) shortage(s cards.State, how method) proof {
	why := proof{method: how, short: v.keyRanks(s)}
	for _, rank := range why.short {
		why.missed = append(why.missed, s.Total()+int(rank))
	}
	return why
}

// answers returns the proof of last resort. It prefers an answer that ends the game.
func (v prover) answers(s cards.State) (proof, error) {
	why := proof{method: answerEach}
	for _, card := range s.Moves() {
		next := after(s, card)
		winning, _, err := games.Best(next, v.sol)
		if err != nil {
			return proof{}, err
		}
		answer := winning[len(winning)-1]
		if last, ok := finishingCard(next, winning); ok {
			answer = last
		}
		why.answers = append(why.answers, [2]games.Move{card, answer})
	}
	return why, nil
}

// finishingCard returns the first of these cards after which no card fits.
func finishingCard(s cards.State, among []games.Move) (games.Move, bool) {
	for _, card := range among {
		if len(after(s, card).Moves()) == 0 {
			return card, true
		}
	}
	return 0, false
}

// forWinner words the proof for the player whom it favours.
func (why proof) forWinner(p *locale.Printer) string {
	id, _ := why.messageIDs()
	return p.T(id, why.args(p))
}

// forLoser words the proof for the player whom it beats.
func (why proof) forLoser(p *locale.Printer) string {
	_, id := why.messageIDs()
	return p.T(id, why.args(p))
}

func (why proof) messageIDs() (forWinner, forLoser string) {
	switch why.method {
	case noCardFits:
		return "cards.proof.over", "cards.proof.over"
	case endlessKeys:
		return "cards.proof.endless", "cards.proof.their_endless"
	case keysLast:
		return "cards.proof.keys", "cards.proof.their_keys"
	case keyDenied:
		return "cards.proof.denied", "cards.proof.their_denied"
	case bait:
		return "cards.proof.bait", "cards.proof.their_bait"
	case keysOrCard:
		return "cards.proof.plan", "cards.proof.their_plan"
	case targets:
		return "cards.proof.targets", "cards.proof.their_targets"
	case baitIfTaken:
		return "cards.proof.if_taken", "cards.proof.their_if_taken"
	default:
		return "cards.proof.answers", "cards.proof.their_answers"
	}
}

func (why proof) args(p *locale.Printer) locale.Args {
	var answers []string
	for _, pair := range why.answers {
		answers = append(answers, cards.Name(pair[0])+"→"+cards.Name(pair[1]))
	}
	return locale.Args{
		"Card":    cards.Name(why.card),
		"Short":   p.Or(faces(why.short)),
		"Missed":  p.Or(numerals(why.missed)),
		"Targets": strings.Join(numerals(why.targets), ", "),
		"Answers": strings.Join(answers, ", "),
	}
}

// hasReasons reports whether all the first cards, but perhaps one, have a better reason than a list of answers.
func hasReasons(start cards.State) bool {
	sol, err := start.Solve(context.Background()) // a dealt deck is too small to need cancelling
	if err != nil {
		return false
	}
	v, bare := newProver(start, sol), 0
	for _, card := range start.Moves() {
		why := answerEach
		if replies, _ := v.winningCards(after(start, card)); len(replies) > 0 {
			why = replies[0].method
		} else if proof, err := v.prove(after(start, card)); err == nil {
			why = proof.method
		}
		if why == answerEach {
			bare++
		}
		if bare > 1 {
			return false
		}
	}
	return true
}

package cards

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// minDisguisedRoom is the least room at which a position of another deck or limit counts.
// Closer to the limit, unrelated games share their endings.
const minDisguisedRoom = 8

// GivesAway implements [kind.Kind]. On the same set-up, an answer gives a game away if
// either position can follow from the other. On another, it does if the game can come to
// the same room with the same playable cards, however the two were written. On an
// endless deck the limit is no disguise at all, since the key totals only shift with it.
func (Kind) GivesAway(game match.Position) func(asked match.Position) bool {
	game = inLowestTerms(game)
	gameState, gameErr := stateOf(game)
	return func(asked match.Position) bool {
		asked = inLowestTerms(asked)
		askedState, err := stateOf(asked)
		switch {
		case err != nil || gameErr != nil:
			return false
		case asked.Setup == game.Setup:
			return hasCardsOf(gameState, askedState) || hasCardsOf(askedState, gameState)
		case gameState.Endless():
			room := min(roomOf(gameState), roomOf(askedState))
			sameRanks := askedState.Endless() && askedState.Pack() == gameState.Pack()
			return sameRanks || room >= minDisguisedRoom && playAlike(gameState, askedState, room)
		default:
			return roomOf(askedState) >= minDisguisedRoom && canBecome(gameState, askedState)
		}
	}
}

// inLowestTerms divides a position's cards and limit by any factor that all its ranks share.
// The deck 2 4 6 to 31 is the deck A 2 3 to 15.
func inLowestTerms(position match.Position) match.Position {
	start, err := parseSetup(position.Setup)
	if err != nil {
		return position
	}
	var unit int64
	for _, card := range start.Cards() {
		unit = kind.GCD(unit, int64(card))
	}
	if unit == 1 {
		return position
	}

	var pack cards.Pack
	for _, card := range start.Cards() {
		pack[card/games.Move(unit)] = start.Pack()[card]
	}
	begin := pack.Start
	if start.Endless() {
		begin = pack.StartEndless
	}
	reduced, err := begin(start.Limit() / int(unit))
	if err != nil {
		return position
	}

	moves := make([]games.Move, len(position.Moves))
	for i, card := range position.Moves {
		moves[i] = card / games.Move(unit)
	}
	return match.Position{Kind: position.Kind, Setup: setupFor(reduced), Moves: moves}
}

func stateOf(position match.Position) (cards.State, error) {
	s, err := kind.StateOf(Kind{}, position)
	state, _ := s.(cards.State) // there is none on an error
	return state, err
}

func roomOf(s cards.State) int { return s.Limit() - s.Total() }

// hasCardsOf reports whether s has every card that is left in other.
func hasCardsOf(s, other cards.State) bool {
	return !slices.ContainsFunc(other.Cards(), func(card games.Move) bool { return s.Left(card) < other.Left(card) })
}

// playAlike reports whether the cards left in a and b make the same game within this room.
func playAlike(a, b cards.State, room int) bool {
	for card := games.Move(1); card <= cards.MaxRanks; card++ {
		fit := room / int(card)
		if min(a.Left(card), fit) != min(b.Left(card), fit) {
			return false
		}
	}
	return true
}

// canBecome reports whether some cards can be played from s to leave the same game as target.
// Copies of a rank beyond those that fit the room make no difference to a game.
func canBecome(s, target cards.State) bool {
	room := roomOf(target)
	toPlay := roomOf(s) - room
	if toPlay < 0 {
		return false
	}
	// reachable[n] says whether the ranks so far can be played for n points.
	reachable := make([]bool, toPlay+1)
	reachable[0] = true
	for rank := 1; rank <= cards.MaxRanks; rank++ {
		fit := room / rank
		have, wanted := s.Left(games.Move(rank)), min(target.Left(games.Move(rank)), fit)
		next := make([]bool, toPlay+1)
		for played := 0; played <= have && played*rank <= toPlay; played++ {
			if min(have-played, fit) != wanted {
				continue
			}
			for points := played * rank; points <= toPlay; points++ {
				next[points] = next[points] || reachable[points-played*rank]
			}
		}
		if !slices.Contains(next, true) {
			return false
		}
		reachable = next
	}
	return reachable[toPlay]
}

package cards

import (
	"cmp"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// A game on an endless deck can have more cards than a message holds.
const (
	// maxEndlessStrip is how many of its latest cards a board lays out: two lines of tiles.
	maxEndlessStrip = 26
	// maxEndlessList is how many of its cards a sentence lists in full.
	maxEndlessList = 40
)

// Draw lays out the cards played, and a blank for the next.
func (Kind) Draw(p *locale.Printer, start games.State, moves []games.Move) kind.Drawing {
	s := start.(cards.State)
	d := kind.Drawing{
		Goal:     p.T("cards.goal", locale.Args{"Limit": locale.Int(s.Limit())}),
		MaxStrip: longestStrip(s),
		Digits:   cmp.Or(playedText(p, s, moves), p.T("cards.none_played")),
	}

	for ply, card := range moves {
		isLast := ply == len(moves)-1
		d.Strip = append(d.Strip, picture.Tile{Face: cards.Name(card), Look: kind.TakenLook(s.ToMove(), isLast)})
		s = after(s, card)
	}
	if !isOver(s) {
		d.Strip = append(d.Strip, picture.Tile{Look: kind.TakenLook(s.ToMove(), false)})
	}
	d.Strip = d.Strip[max(0, len(d.Strip)-d.MaxStrip):]

	d.Head = gauge(p, s)
	var labels, deck []string
	for _, card := range s.Cards() {
		label := cardLabel(s, card)
		labels = append(labels, label)
		deck = append(deck, strings.ReplaceAll(cardLabel(s.Start(), card), " ", ""))
		d.Choices = append(d.Choices, kind.Choice{Move: card, Label: label})
	}
	d.Deck = p.T("cards.deck", locale.Args{"Cards": strings.Join(deck, " ")})
	d.Stock = strings.Join(labels, ", ")
	return d
}

// cardLabel names a card, and how many of it are left.
func cardLabel(s cards.State, card games.Move) string {
	if s.Endless() {
		return cards.Name(card) + " ×∞"
	}
	return cards.Name(card) + " ×" + locale.Int(s.Left(card))
}

// longestStrip returns the most tiles that a drawing of a game from s has.
func longestStrip(s cards.State) int {
	if s.Endless() {
		lowest := int(s.Cards()[0])
		return min(roomOf(s)/lowest+1, maxEndlessStrip)
	}
	return longestGame(s) + 1
}

// longestGame returns the most cards that a game from s can take, which is by always
// playing the lowest.
func longestGame(s cards.State) int {
	count := 0
	for moves := s.Moves(); len(moves) > 0; moves = s.Moves() {
		s = after(s, moves[0])
		count++
	}
	return count
}

func playedText(p *locale.Printer, s cards.State, moves []games.Move) string {
	return discord.When(len(moves) > 0, p.T("answer.played", locale.Args{"Cards": lineText(p, s, moves)}))
}

// lineText lists moves of the game that s is in. Of too many, it keeps the two ends and says how many there are.
func lineText(p *locale.Printer, s cards.State, moves []games.Move) string {
	const head, tail = 12, 6
	if !s.Endless() || len(moves) <= maxEndlessList {
		return cardNames(moves)
	}
	return p.T("endless.long_line", locale.Args{
		"First": cardNames(moves[:head]),
		"Last":  cardNames(moves[len(moves)-tail:]),
		"N":     locale.Int(len(moves)),
	})
}

// gauge gives the total, and a bar that fills as it nears the limit.
func gauge(p *locale.Printer, s cards.State) string {
	const cells = 12
	filled := min(cells, s.Total()*cells/s.Limit())
	return totalText(p, s) + "\n" + strings.Repeat("▰", filled) + strings.Repeat("▱", cells-filled)
}

func totalText(p *locale.Printer, s cards.State) string {
	limit := s.Limit()
	args := locale.Args{"Total": locale.Int(s.Total()), "Limit": locale.Int(limit), "Room": locale.Int(roomOf(s))}
	if s.Total() > limit {
		return p.T("cards.bust", args)
	}
	return p.T("cards.total", args)
}

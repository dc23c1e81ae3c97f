package view

import (
	"errors"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// CardsAnswer says who wins a position, reached by the cards played if those
// are known.
func CardsAnswer(p *locale.Printer, s cards.State, played []games.Move, answer cards.Answer) discord.Message {
	turn := p.T("answer.to_move", seated(p, s.ToMove()))
	if len(answer.Line) == 0 {
		turn = p.T("answer.over")
	}
	return discord.Message{Text: lines(
		bold(p.T("answer.wins", seated(p, answer.Winner))),
		when(len(answer.Winning) > 0, p.T("answer.winning", cardList(answer.Winning))),
		turn,
		when(len(played) > 0, p.T("answer.played", cardList(played))),
		kind.Cards{}.Draw(p, s).Position,
		when(len(answer.Line) > 0, p.T("answer.cards_line", cardList(answer.Line))),
		small(p.T("answer.position", locale.Args{"Code": s.Code()})),
	)}
}

func cardList(moves []games.Move) locale.Args {
	names := make([]string, len(moves))
	for i, card := range moves {
		names[i] = cards.Name(card)
	}
	return locale.Args{"Cards": strings.Join(names, ", ")}
}

// Strategy words a rule, or the reason why the search found none, and attaches
// the table's listing if there is one.
func Strategy(p *locale.Printer, v cards.Variant, winner games.Seat, rule cards.Strategy, none error, listing []byte) discord.Message {
	adapter := kind.Cards{}
	text := []string{bold(p.T("answer.wins", seated(p, winner))), adapter.Describe(p, adapter.Setup(v))}
	switch {
	case errors.Is(none, cards.ErrNoShortRule):
		text = append(text, p.T("strategy.none", locale.Args{"N": locale.Int(cards.MaxExceptions)}))
	case none != nil:
		text = append(text, p.T("strategy.too_large"))
	default:
		text = append(text, ruleSteps(p, rule)...)
	}
	if listing == nil {
		return discord.Message{Text: lines(append(text, small(p.T("strategy.no_file")))...)}
	}
	return discord.Message{
		Text:  lines(append(text, small(p.T("strategy.file")))...),
		Files: []discord.File{{Name: "table.txt", Data: listing}},
	}
}

func ruleSteps(p *locale.Printer, rule cards.Strategy) []string {
	card := func(c games.Move) locale.Args { return locale.Args{"Card": cards.Name(c)} }
	totals := make([]string, len(rule.KeyTotals))
	for i, total := range rule.KeyTotals {
		totals[i] = locale.Int(total)
	}
	steps := []string{
		p.T("strategy.heading"),
		when(rule.Opening != 0, "- "+p.T("strategy.open", card(rule.Opening))),
		when(len(totals) > 0, "- "+p.T("strategy.keys", locale.Args{"Totals": alternatives(p, totals)})),
		when(rule.Fallback != 0, "- "+p.T("strategy.fallback", card(rule.Fallback))),
	}
	for _, e := range rule.Exceptions {
		steps = append(steps, "- "+p.T("strategy.exception", card(e.Card), locale.Args{"Code": e.State.Code(), "Total": locale.Int(e.State.Total())}))
	}
	return append(steps, p.T("strategy.proved", locale.Args{"N": locale.Int(rule.Defences)}))
}

func alternatives(p *locale.Printer, items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return p.T("strategy.or", locale.Args{"Most": strings.Join(items[:last], ", "), "Last": items[last]})
}

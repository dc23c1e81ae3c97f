package cards

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

const (
	searchBytes = 16 << 20
	// maxListing bounds the memory of an upload, where a server allows huge ones.
	maxListing = 24 << 20
)

// Strategy implements [kind.Strategist].
func (Kind) Strategy(ctx context.Context, q kind.Question) (a kind.Answer, err error) {
	start, err := startOf(q.Options)
	if err != nil {
		return a, err
	}
	size, foot := start.ListingBytes(), "strategy.file"
	if size > min(q.UploadLimit, maxListing) {
		size, foot = 0, "strategy.no_file"
	}
	release, err := q.Requester.Hold(ctx, 3*size) // it is copied to be sent
	if err != nil {
		return a, err
	}
	defer func() {
		if a.Sent == nil {
			release()
		}
	}()
	a.Message, err = queue.Solve(ctx, q.Requester, start, searchBytes, func(sol games.Solution) (m discord.Message, err error) {
		table := sol.(*cards.Table)
		if m.Text, err = Rule(ctx, q.Renderer.Printer, start, table); err == nil && size > 0 {
			listing := bytes.NewBuffer(make([]byte, 0, size))
			_, err = table.WriteTo(listing)
			m.Files = []discord.File{{Name: "table.txt", Data: listing.Bytes()}}
		}
		m.Text = markup.Lines(m.Text, markup.Small(q.Renderer.T(foot)))
		return m, err
	})
	if err == nil {
		a.Sent, a.About = release, []match.Position{{Kind: Kind{}.Name(), Setup: setupFor(start)}}
	}
	return a, err
}

// Rule searches the table of a game's start for a rule, and words it or says why there is none.
func Rule(ctx context.Context, p *locale.Printer, start cards.State, table *cards.Table) (string, error) {
	head := markup.Lines(markup.Bold(p.T("answer.wins", kind.Seat(p, table.Winner()))), describe(p, start))
	switch rule, err := table.Strategy(ctx); {
	case errors.Is(err, cards.ErrNoShortRule):
		return markup.Lines(head, p.T("strategy.none")), nil
	case errors.Is(err, cards.ErrSearchTooLarge):
		return markup.Lines(head, p.T("strategy.too_large")), nil
	default:
		return markup.Lines(head, markup.Lines(ruleSteps(p, start, rule)...)), err
	}
}

func ruleSteps(p *locale.Printer, start cards.State, rule cards.Strategy) []string {
	card := func(c games.Move) locale.Args { return locale.Args{"Card": cards.Name(c)} }
	totals, keys := spans(rule.KeyTotals), "strategy.keys"
	if mayChoose(start.Cards(), rule.KeyTotals) {
		keys = "strategy.keys_highest"
	}
	steps := []string{
		p.T("strategy.heading"),
		markup.When(rule.Opening != 0, "- "+p.T("strategy.open", card(rule.Opening))),
		markup.When(len(totals) > 0, "- "+p.T(keys, locale.Args{"Totals": p.Or(totals)})),
		markup.When(rule.Fallback != 0, "- "+p.T("strategy.fallback", card(rule.Fallback))),
	}
	for _, e := range rule.Exceptions {
		steps = append(steps, "- "+p.T("strategy.exception", card(e.Card), locale.Args{"Code": e.State.Code(), "Total": locale.Int(e.State.Total())}))
	}
	return append(steps, p.T("strategy.proved", locale.Args{"N": locale.Int(rule.Defences)}))
}

// mayChoose reports whether two cards can each make one of the totals from the
// same place, so that a rule has to say which to take.
func mayChoose(ranks []games.Move, totals []int) bool {
	for i, low := range ranks {
		for _, high := range ranks[i+1:] {
			if slices.ContainsFunc(totals, func(total int) bool { return slices.Contains(totals, total+int(high-low)) }) {
				return true
			}
		}
	}
	return false
}

// spans writes ascending totals, with three or more in a row as "7–9". Where the
// lowest card is high, key totals come in long runs.
func spans(totals []int) (items []string) {
	for len(totals) > 0 {
		n := 1
		for n < len(totals) && totals[n] == totals[0]+n {
			n++
		}
		if n < 3 {
			items, totals = append(items, locale.Int(totals[0])), totals[1:]
		} else {
			items, totals = append(items, locale.Int(totals[0])+"–"+locale.Int(totals[n-1])), totals[n:]
		}
	}
	return items
}

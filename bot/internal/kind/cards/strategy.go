package cards

import (
	"bytes"
	"context"
	"errors"
	"strings"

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
	start, err := cards.New(variant(q.Options))
	if err != nil {
		return a, err
	}
	size, foot := start.ListingBytes(), "strategy.file"
	if size > min(q.UploadLimit, maxListing) {
		size, foot = 0, "strategy.no_file"
	}
	release, err := q.Turn.Hold(ctx, 3*size) // it is copied to be sent
	if err != nil {
		return a, err
	}
	defer func() {
		if a.Sent == nil {
			release()
		}
	}()
	a.Message, err = queue.Solve(ctx, q.Turn, start, searchBytes, func(sol games.Solution) (m discord.Message, err error) {
		table := sol.(*cards.Table)
		if m.Text, err = Rule(ctx, q.P.Printer, start.Variant(), table); err == nil && size > 0 {
			listing := bytes.NewBuffer(make([]byte, 0, size))
			_, err = table.WriteTo(listing)
			m.Files = []discord.File{{Name: "table.txt", Data: listing.Bytes()}}
		}
		m.Text = markup.Lines(m.Text, markup.Small(q.P.T(foot)))
		return m, err
	})
	if err == nil {
		a.Sent, a.About = release, &match.Position{Kind: Kind{}.Name(), Setup: setupOf(start.Variant())}
	}
	return a, err
}

// Rule searches a variant's table for a rule, and words it or says why there is none.
func Rule(ctx context.Context, p *locale.Printer, v cards.Variant, table *cards.Table) (string, error) {
	head := markup.Lines(markup.Bold(p.T("answer.wins", kind.Seat(p, table.Winner()))), describe(p, v))
	switch rule, err := table.Strategy(ctx); {
	case errors.Is(err, cards.ErrNoShortRule):
		return markup.Lines(head, p.T("strategy.none")), nil
	case errors.Is(err, cards.ErrSearchTooLarge):
		return markup.Lines(head, p.T("strategy.too_large")), nil
	default:
		return markup.Lines(head, markup.Lines(ruleSteps(p, rule)...)), err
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
		markup.When(rule.Opening != 0, "- "+p.T("strategy.open", card(rule.Opening))),
		markup.When(len(totals) > 0, "- "+p.T("strategy.keys", locale.Args{"Totals": alternatives(p, totals)})),
		markup.When(rule.Fallback != 0, "- "+p.T("strategy.fallback", card(rule.Fallback))),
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

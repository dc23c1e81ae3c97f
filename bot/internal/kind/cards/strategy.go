package cards

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

const (
	// searchBytes is the memory that the search for a rule needs, beside the table.
	searchBytes = 16 << 20
	// maxListing bounds the memory of an upload, where a server allows huge ones.
	maxListing = 24 << 20
)

func (k Kind) Strategy(ctx context.Context, q kind.Question) (answer kind.Answer, err error) {
	start, err := startOf(q.Options)
	if err != nil {
		return kind.Answer{}, err
	}

	listingBytes := start.ListingBytes()
	if start.Endless() || listingBytes > min(q.UploadLimit, maxListing) {
		listingBytes = 0
	}

	// The listing is copied as it is sent, and its memory stays held until then.
	release, err := q.Requester.Hold(ctx, 3*listingBytes)
	if err != nil {
		return kind.Answer{}, err
	}
	defer func() {
		if answer.Sent == nil { // nothing will be sent, after an error or a panic
			release()
		}
	}()

	to, err := q.AudienceFor(ctx, match.Position{Kind: k.Name(), Setup: setupFor(start)})
	if err != nil {
		return kind.Answer{}, err
	}
	message, err := jobs.Solve(ctx, q.Requester, start, searchBytes+workBytes(start),
		func(sol games.Solution) (discord.Message, error) {
			return strategyMessage(ctx, to.Printer, start, sol.(*cards.Table), listingBytes)
		})
	if err != nil {
		return kind.Answer{}, err
	}
	return kind.Answer{Message: message, Audience: to, Sent: release}, nil
}

// strategyMessage gives the rule, and attaches the table's listing unless listingBytes is 0.
func strategyMessage(
	ctx context.Context, p *locale.Printer, start cards.State, table *cards.Table, listingBytes int64,
) (discord.Message, error) {
	rule, err := Rule(ctx, p, start, table)
	if err != nil {
		return discord.Message{}, err
	}
	if start.Endless() { // its rule says all that a listing would
		return discord.Message{Text: rule}, nil
	}
	if listingBytes == 0 {
		return discord.Message{Text: discord.Lines(rule, discord.Small(p.T("strategy.no_file")))}, nil
	}

	listing := bytes.NewBuffer(make([]byte, 0, listingBytes))
	if _, err := table.WriteTo(listing); err != nil {
		return discord.Message{}, err
	}
	return discord.Message{
		Text:  discord.Lines(rule, discord.Small(p.T("strategy.file"))),
		Files: []discord.File{{Name: "table.txt", Data: listing.Bytes()}},
	}, nil
}

// Rule searches the table of a game's start for a rule, and words it or says why there is none.
func Rule(ctx context.Context, p *locale.Printer, start cards.State, table *cards.Table) (string, error) {
	winner := discord.Bold(p.T("answer.wins", kind.Seat(p, table.Winner())))
	head := discord.Lines(winner, describe(p, start))

	rule, err := table.Strategy(ctx)
	switch {
	case errors.Is(err, cards.ErrNoShortRule):
		return discord.Lines(head, p.T("strategy.none")), nil
	case errors.Is(err, cards.ErrSearchTooLarge):
		return discord.Lines(head, p.T("strategy.too_large")), nil
	case err != nil:
		return "", err
	case start.Endless():
		return discord.Lines(head, discord.Lines(endlessSteps(p, start, rule)...)), nil
	default:
		return discord.Lines(head, discord.Lines(ruleSteps(p, start, rule)...)), nil
	}
}

// firstSteps returns a rule's heading, and its opening if it has one.
func firstSteps(p *locale.Printer, rule cards.Strategy) []string {
	steps := []string{p.T("strategy.heading")}
	if rule.Opening != 0 {
		steps = append(steps, "- "+p.T("strategy.open", locale.Args{"Card": cards.Name(rule.Opening)}))
	}
	return steps
}

func ruleSteps(p *locale.Printer, start cards.State, rule cards.Strategy) []string {
	card := func(c games.Move) locale.Args { return locale.Args{"Card": cards.Name(c)} }

	steps := firstSteps(p, rule)
	for _, exception := range rule.Exceptions {
		position := locale.Args{"Code": exception.State.Code(), "Total": locale.Int(exception.State.Total())}
		steps = append(steps, "- "+p.T("strategy.exception", card(exception.Card), position))
	}
	if len(rule.KeyTotals) > 0 {
		id := "strategy.keys"
		if mayChoose(start.Cards(), rule.KeyTotals) {
			id = "strategy.keys_highest"
		}
		steps = append(steps, "- "+p.T(id, locale.Args{"Totals": p.Or(spans(rule.KeyTotals))}))
	}
	if rule.Fallback != 0 {
		steps = append(steps, "- "+p.T("strategy.fallback", card(rule.Fallback)))
	}

	return append(steps, p.T("strategy.proved", locale.Args{"N": locale.Int(rule.Defences)}))
}

// mayChoose reports whether two cards can each make one of the totals from the
// same place, so that a rule has to say which to take.
func mayChoose(ranks []games.Move, totals []int) bool {
	for i, low := range ranks {
		for _, high := range ranks[i+1:] {
			for _, total := range totals {
				if slices.Contains(totals, total+int(high-low)) {
					return true
				}
			}
		}
	}
	return false
}

// spans writes ascending totals, with three or more in a row as "7–9". Where the
// lowest card is high, key totals come in long runs.
func spans(totals []int) (items []string) {
	for len(totals) > 0 {
		run := 1
		for run < len(totals) && totals[run] == totals[0]+run {
			run++
		}

		if run < 3 {
			items = append(items, locale.Int(totals[0]))
			totals = totals[1:]
		} else {
			items = append(items, locale.Int(totals[0])+"–"+locale.Int(totals[run-1]))
			totals = totals[run:]
		}
	}
	return items
}

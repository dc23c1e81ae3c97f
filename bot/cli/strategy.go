package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot/internal/discord"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// strategy is `sente strategy`, with its flags.
type strategy struct {
	cmd     *cobra.Command
	game    string
	variant variantFlags
	wording wordFlags
	asJSON  bool
}

// ruleJSON is what --json prints for cards. It has a rule, or else says why there is none.
type ruleJSON struct {
	Game       string          `json:"game"`
	Winner     string          `json:"winner"`
	NoRule     string          `json:"no_rule,omitzero"`
	Opening    games.Move      `json:"opening,omitzero"`
	KeyTotals  []int           `json:"key_totals,omitempty"`
	Fallback   games.Move      `json:"fallback,omitzero"`
	Exceptions []exceptionJSON `json:"exceptions,omitempty"`
}

type exceptionJSON struct {
	Position string     `json:"position"`
	Card     games.Move `json:"card"`
}

// lessonJSON is what --json prints for Ends, whose rule has no figures.
type lessonJSON struct {
	Game string `json:"game"`
	Text string `json:"text"`
}

func strategyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "strategy",
		Short: "Find a winning rule, short enough to memorise",
		Args:  noArgs,
	}
	s := &strategy{cmd: cmd}
	cmd.Flags().StringVar(&s.game, "game", "cards", "cards, or ends for its odd-and-even rule")
	cmd.Flags().BoolVar(&s.asJSON, "json", false, "print the answer as JSON")
	s.variant.addTo(cmd)
	s.wording.addTo(cmd, "in cards, say why each opening card wins or loses")

	cmd.RunE = func(*cobra.Command, []string) error { return s.wording.run(cmd, s.answer) }
	return cmd
}

func (s *strategy) answer(out io.Writer, p *locale.Printer) error {
	if s.asJSON && s.wording.explain {
		return refuseBoth(s.cmd, "json", "explain")
	}
	switch s.game {
	case "ends":
		return s.answerEnds(out, p)
	case "cards":
		return s.answerCards(out, p)
	default:
		return refuse(s.cmd, "cli.bad_game")
	}
}

func (s *strategy) answerEnds(out io.Writer, p *locale.Printer) error {
	cardsOnly := []string{"ranks", "deck", "copies", "limit"}
	if slices.ContainsFunc(cardsOnly, s.cmd.Flags().Changed) || s.variant.endless {
		return refuse(s.cmd, "cli.ends_has_no_deck")
	}

	lesson, err := endskind.Lesson(s.cmd.Context(), p, func(row []int64) string { return fmt.Sprint(row) })
	if err != nil {
		return err
	}
	if s.asJSON {
		return json.NewEncoder(out).Encode(lessonJSON{Game: s.game, Text: discord.PlainText(lesson)})
	}
	return printText(out, lesson)
}

func (s *strategy) answerCards(out io.Writer, p *locale.Printer) error {
	start, err := s.variant.start(s.cmd)
	if err != nil {
		return err
	}
	table, err := start.Table(s.cmd.Context())
	if err != nil {
		return err
	}

	if s.asJSON {
		return printRuleJSON(s.cmd.Context(), out, table)
	}
	rule, err := cardskind.Rule(s.cmd.Context(), p, start, table)
	if err != nil {
		return err
	}
	return s.wording.printCards(out, p, rule, start, table)
}

func printRuleJSON(ctx context.Context, out io.Writer, table *cards.Table) error {
	rule, err := table.Strategy(ctx)
	line := ruleJSON{
		Game: "cards", Winner: table.Winner().String(), Opening: rule.Opening, KeyTotals: rule.KeyTotals, Fallback: rule.Fallback,
	}
	switch {
	case errors.Is(err, cards.ErrNoShortRule):
		line.NoRule = "none_is_short"
	case errors.Is(err, cards.ErrSearchTooLarge):
		line.NoRule = "too_large"
	case err != nil:
		return err
	}
	for _, e := range rule.Exceptions {
		line.Exceptions = append(line.Exceptions, exceptionJSON{Position: e.State.Code(), Card: e.Card})
	}
	return json.NewEncoder(out).Encode(line)
}

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/locale"
)

// strategy is `sente strategy`, with its flags.
type strategy struct {
	cmd     *cobra.Command
	game    string
	variant variantFlags
	wording wordFlags
	asJSON  bool
}

// strategyJSON is what --json prints.
type strategyJSON struct {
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
	if !s.asJSON {
		return s.answerInWords(out, p)
	}
	var text strings.Builder
	if err := s.answerInWords(&text, p); err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(strategyJSON{Game: s.game, Text: strings.TrimSpace(text.String())})
}

func (s *strategy) answerInWords(out io.Writer, p *locale.Printer) error {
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

	rule, err := cardskind.Rule(s.cmd.Context(), p, start, table)
	if err != nil {
		return err
	}
	return s.wording.printCards(out, p, rule, start, table)
}

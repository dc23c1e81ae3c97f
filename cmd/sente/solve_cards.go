package main

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/games/cards"
)

func solveCardsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "cards", Short: "Say who wins a position in the Game of 31", Args: noArgs,
		Example: "  sente solve cards --played '5 2 A'\n  sente solve cards --position 114432",
	}
	variant, flags := variantFlags(cmd), cmd.Flags()
	asJSON := flags.Bool("json", false, "print the answer as JSON")
	history := flags.String("played", "", "the cards played so far, such as '5 2 A'")
	code := flags.String("position", "", "the cards left of each rank, ace first, such as 114432")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("played") && flags.Changed("position") {
			return usage(cmd, "give --played or --position, not both")
		}
		start, err := variant()
		if err != nil {
			return err
		}
		s, played, err := start.ReadHistory(*history)
		if flags.Changed("position") {
			s, err = start.ReadCode(*code)
		}
		if err != nil {
			return err
		}
		answer, err := cards.Analyze(cmd.Context(), s)
		if err != nil {
			return err
		}
		if *asJSON {
			return printCardsJSON(cmd.OutOrStdout(), s, answer)
		}
		return say(cmd.OutOrStdout(), func(w bot.Words) (string, error) { return w.Cards(s, played, answer), nil })
	}
	return cmd
}

func printCardsJSON(w io.Writer, s cards.State, a cards.Answer) error {
	winning := make([]int, len(a.Winning))
	for i, card := range a.Winning {
		winning[i] = int(card)
	}
	return json.NewEncoder(w).Encode(struct {
		Winner   string `json:"winner"`
		ToMove   string `json:"to_move"`
		Total    int    `json:"total"`
		Position string `json:"position"`
		Winning  []int  `json:"winning"`
	}{a.Winner.String(), s.ToMove().String(), s.Total(), s.Code(), winning})
}

package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/games"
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
		s, played, err := cards.ReadHistory(variant(), *history)
		if flags.Changed("position") {
			s, err = cards.ReadCode(variant(), *code)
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
		return printCards(cmd.OutOrStdout(), s, played, answer)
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

func printCards(w io.Writer, s cards.State, played []games.Move, a cards.Answer) error {
	text := seatName(a.Winner) + " player wins.\n"
	if len(a.Winning) > 0 {
		text += "Winning cards: " + cardNames(a.Winning) + "\n"
	}
	if len(played) > 0 {
		text += "Played: " + cardNames(played) + "\n"
	}
	text += fmt.Sprintf("Total %d of %d, position %s: ", s.Total(), s.Variant().Limit, s.Code())
	if len(a.Line) == 0 {
		text += "the game is over\n"
	} else {
		text += s.ToMove().String() + " player to move\nPerfect play: " + cardNames(a.Line) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/games/cards"
)

func solveCardsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "cards", Short: "Say who wins a position in the Game of 31", Args: noArgs,
		Example: "  sente solve cards --played '5 2 A'\n  sente solve cards --position 114432\n  sente solve cards --file games.txt",
	}
	variant, flags := variantFlags(cmd), cmd.Flags()
	asJSON := flags.Bool("json", false, "print the answer as JSON")
	history := flags.String("played", "", "the cards played so far, such as '5 2 A'")
	code := flags.String("position", "", "the cards left of each rank, ace first, such as 114432")
	file := flags.String("file", "", "read one history a line from this file; - is standard input")
	worded := wordFlags(cmd, "say why each card wins or loses")
	read := func(start cards.State) ([]cards.History, error) {
		given := slices.DeleteFunc([]string{"played", "position", "file"}, func(name string) bool { return !flags.Changed(name) })
		switch {
		case len(given) > 1:
			return nil, usage(cmd, fmt.Sprintf("give --%s or --%s, not both", given[0], given[1]))
		case flags.Changed("file"):
			in, err := openInput(cmd, *file, "one game's cards on each line")
			if err != nil {
				return nil, err
			}
			defer in.Close()
			return start.ReadHistories(in)
		case flags.Changed("position"):
			s, err := start.ReadCode(*code)
			return []cards.History{{State: s}}, err
		case len(given) == 0 && inputWaits(): // released scripts may leave it open, so it cannot be read unasked
			fmt.Fprintln(cmd.ErrOrStderr(), "Standard input was not read. To read it, add: --file -")
		}
		s, played, err := start.ReadHistory(*history)
		return []cards.History{{Played: played, State: s}}, err
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return worded(func(out io.Writer, w bot.Words) error {
			from, err := variant()
			if err != nil {
				return err
			}
			histories, err := read(from)
			if err != nil {
				return err
			}
			if len(histories) == 1 { // its own table is smaller
				from = histories[0].State
			}
			table, err := from.Table(cmd.Context())
			if err == nil && !*asJSON {
				return printer(out)(w.Cards(table, histories))
			}
			for i := 0; i < len(histories) && err == nil; i++ {
				err = printCardsJSON(out, table, histories[i].State)
			}
			return err
		})
	}
	return cmd
}

func printCardsJSON(w io.Writer, table *cards.Table, s cards.State) error {
	a, err := table.Analyze(s)
	if err != nil {
		return err
	}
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

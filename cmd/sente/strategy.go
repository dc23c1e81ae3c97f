package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func strategyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "strategy", Short: "Find a winning rule for the Game of 31, short enough to memorise", Args: noArgs}
	variant := variantFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		v := variant()
		start, err := cards.New(v)
		if err != nil {
			return err
		}
		table, err := start.Table(cmd.Context())
		if err != nil {
			return err
		}
		text := fmt.Sprintf("%s player wins. (A to %s, %d of each, limit %d)\n",
			seatName(table.Winner()), cards.Name(games.Move(v.Ranks)), v.Copies, v.Limit)
		switch rule, err := table.Strategy(cmd.Context()); {
		case errors.Is(err, cards.ErrNoShortRule), errors.Is(err, cards.ErrSearchTooLarge):
			text += fmt.Sprintf("There is nothing short to memorise: %v.\n'sente table' lists the winning cards in every position.\n", err)
		case err != nil:
			return err
		default:
			text += ruleText(rule)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
	return cmd
}

func ruleText(rule cards.Strategy) (text string) {
	if rule.Opening != 0 {
		text += "Open with " + cards.Name(rule.Opening) + ".\n"
	}
	if last := len(rule.KeyTotals) - 1; last == 0 {
		text += fmt.Sprintf("Make %d whenever a card does.\n", rule.KeyTotals[0])
	} else if last > 0 {
		text += fmt.Sprintf("Make %s or %d whenever a card does.\n", commas(rule.KeyTotals[:last]), rule.KeyTotals[last])
	}
	if rule.Fallback != 0 {
		text += "Otherwise take " + aCard(rule.Fallback) + ".\n"
	}
	for _, e := range rule.Exceptions {
		text += fmt.Sprintf("Except at position %s (total %d): take %s.\n", e.State.Code(), e.State.Total(), aCard(e.Card))
	}
	return text + fmt.Sprintf("Proved by playing it against every defence (%d in all).\n", rule.Defences)
}

func aCard(card games.Move) string {
	if card == 1 || card == 8 {
		return "an " + cards.Name(card)
	}
	return "a " + cards.Name(card)
}

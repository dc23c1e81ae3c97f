package main

import (
	"fmt"
	"strings"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func seatName(s games.Seat) string { return [...]string{"First", "Second"}[s] }

func commas[T int | int64 | string](items []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(items), "[]"), " ", ", ")
}

func cardNames(moves []games.Move) string {
	names := make([]string, len(moves))
	for i, card := range moves {
		names[i] = cards.Name(card)
	}
	return commas(names)
}

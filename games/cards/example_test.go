package cards_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sente-bot/sente/games/cards"
)

func ExampleAnalyze() {
	start, _ := cards.New(cards.Classic())
	state, err := start.ReadCode("114432")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := cards.Analyze(context.Background(), state)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d %s %d\n", state.Total(), answer.Winner, answer.Winning)
	// Output: 26 second [5]
}

func ExampleTable_Strategy() {
	start, err := cards.New(cards.Classic())
	if err != nil {
		log.Fatal(err)
	}
	table, err := start.Table(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	rule, err := table.Strategy(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rule.Opening, rule.KeyTotals, rule.Fallback, len(rule.Exceptions), rule.Defences)
	// Output: 5 [10 17 24 31] 2 0 1079
}

func ExampleReadPack() {
	pack, err := cards.ReadPack("2 3 5", 4)
	if err != nil {
		log.Fatal(err)
	}
	start, err := pack.Start(pack.DefaultLimit())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pack)
	fmt.Println(start)
	fmt.Printf("%d %d\n", start.KeyTotals(), start.Obvious())
	// Output:
	// 2x4 3x4 5x4
	// 04404, total 0 of 20, first to move
	// [5 6 12 13 19 20] [5]
}

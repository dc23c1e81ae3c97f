package games_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

func ExampleLevel_Choose() {
	start, _ := cards.New(cards.Classic())
	state, _, err := start.ReadHistory("3")
	if err != nil {
		log.Fatal(err)
	}
	solution, err := state.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	move, err := games.Perfect.Choose(state, solution, rand.New(rand.NewPCG(1, 1)))
	fmt.Println(move, err)
	// Output: 4 <nil>
}

func ExampleReview() {
	start, err := ends.New([]int64{1, 5, 233, 7})
	if err != nil {
		log.Fatal(err)
	}
	solution, err := start.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	plies, err := games.Review(start, solution, []games.Move{ends.Right, ends.Right})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plies[0].Mark == games.ThrewWin, plies[0].Cost())
	// Output: true 444
}

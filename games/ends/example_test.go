package ends_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/sente-bot/sente/games/ends"
)

func ExampleAnalyze() {
	answer, err := ends.Analyze([]int64{1, 5, 233, 7})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Winner, answer.Totals, answer.Line[0] == ends.Left)
	// Output: first [234 12] true
}

func ExampleNew() {
	start, err := ends.New([]int64{8, 15, 3, 7})
	if err != nil {
		log.Fatal(err)
	}
	next, err := start.Play(ends.Right)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(start)
	fmt.Println(ends.Name(ends.Right))
	fmt.Println(next)
	// Output:
	// [8 15 3 7] 0:0, first to move
	// R
	// [8 15 3] 7:0, second to move
}

func ExampleReadCases() {
	const judgeFile = "2\n4\n1 5 233 7\n3\n1 5 2\n" // two cases, each under its count
	input, err := ends.ReadCases(strings.NewReader(judgeFile), ends.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(input.Rows, input.Counted)

	_, err = ends.ReadCases(strings.NewReader("[1, 2]\n[3, x]"), ends.ReadOptions{})
	fmt.Println(err)
	// Output:
	// [[1 5 233 7] [1 5 2]] true
	// case 2, line 2: not_integer "x"
}

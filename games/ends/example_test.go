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

func ExampleRead() {
	reading, _ := ends.Read(strings.NewReader("int a[4] = {9, 3, 7, 2};"))
	fmt.Println(reading.Numbers)
	_, err := ends.Read(strings.NewReader("1.5, 2"))
	fmt.Println(err)
	// Output:
	// [9 3 7 2]
	// "1.5" is not a whole number
}

package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// lead is the textbook recurrence, written apart from the solver.
func lead[N int32 | int64](row []N) (first, sum N) {
	best := make([]N, len(row)+1) // the mover's total, for the stretches that start at the latest i
	for i := len(row) - 1; i >= 0; i-- {
		sum, best[i] = 0, 0
		for j := i; j < len(row); j++ {
			sum += row[j]
			best[j+1] = sum - min(best[j+1], best[j])
		}
	}
	return best[len(row)], sum
}

func greedyTotal(row []int64) (first, sum int64) {
	for turn := 0; len(row) > 0; turn++ {
		taken := max(row[0], row[len(row)-1])
		if row[len(row)-1] == taken {
			row = row[:len(row)-1]
		} else {
			row = row[1:]
		}
		sum += taken
		first += taken * int64(1-turn%2)
	}
	return first, sum
}

func in32Bits(row []int64) (int64, int64) {
	var narrow []int32
	for _, n := range row {
		narrow = append(narrow, int32(n))
	}
	first, sum := lead(narrow)
	return int64(first), int64(sum)
}

// greedyWhenShort has a smallest failure that a greedy program would have too.
func greedyWhenShort(row []int64) (first, sum int64) {
	if len(row) <= 4 {
		return greedyTotal(row)
	}
	first, sum = lead(row)
	return first + 1, sum
}

func evenPart(row []int64) (int64, int64) { return lead(row[:len(row)/2*2]) }

type printer func(first, sum int64) string

func total(first, _ int64) string    { return fmt.Sprintln(first) }
func margin(first, sum int64) string { return fmt.Sprintln(2*first - sum) }
func winner(first, sum int64) string { return fmt.Sprintln(first >= int64(int32(sum-first))) }
func wide(first, sum int64) string   { return fmt.Sprintln(2*first >= sum) }

func numbersIn(input string) (row []int64) {
	for field := range strings.FieldsSeq(input) {
		row = append(row, Must(strconv.ParseInt(field, 10, 64)))
	}
	return row
}

func rowProgram(solve func([]int64) (int64, int64), prints printer) Program {
	return func(_ context.Context, input string) (Run, error) {
		return Run{Output: prints(solve(numbersIn(input)[1:]))}, nil
	}
}

// endsWhen ends a right program early on some rows.
func endsWhen(ending Ending, when func(row []int64) bool) Program {
	return func(ctx context.Context, input string) (Run, error) {
		if when(numbersIn(input)[1:]) {
			return Run{Ending: ending}, nil
		}
		return rowProgram(lead, total)(ctx, input)
	}
}

func test(ctx context.Context, p Problem, program Program) (Report, error) {
	return (&Judge{Problem: p, Program: program, Workers: 2, Notify: func(int, int) {}}).Test(ctx)
}

func usualEnds(o Options) Problem { return Must(Ends(o, Limits{Min: 1, Max: 1e9, Length: 200})) }

func TestARightProgramPassesInAnyForm(t *testing.T) {
	for _, tt := range []struct {
		name   string
		prints printer
	}{
		{"total", total}, {"margin", margin}, {"winner", wide},
		{"totals", func(first, sum int64) string { return fmt.Sprintf("\nFirst: %d\nSecond: %d.0\n\n", first, sum-first) }},
		{"totals", func(first, sum int64) string { return fmt.Sprintf("Player 1: %d\nPlayer 2: %d", first, sum-first) }},
		{"total", func(first, sum int64) string { return fmt.Sprint(2*first >= sum, "\n", first) }},
		{"winner", func(first, sum int64) string {
			return "Player 1 " + map[bool]string{true: "wins", false: "does not win"}[2*first >= sum]
		}},
		{"total", func(first, _ int64) string { return fmt.Sprint("Enter n: Enter a row of 5 numbers: ", first) }},
		{"winner", func(first, sum int64) string { return map[bool]string{true: "1", false: "0"}[2*first >= sum] }},
		{"winner", func(first, sum int64) string {
			return "Player 1 " + map[bool]string{true: "wins", false: "loses"}[2*first >= sum]
		}},
	} {
		got := Must(test(t.Context(), usualEnds(Options{}), rowProgram(lead, tt.prints)))
		if !got.Passed || got.Prints != tt.name || got.Cases < 100 {
			t.Errorf("%s, as in %q: got %+v", tt.name, tt.prints(5, 7), got)
		}
	}
}

func TestAWrongProgramFailsOnASmallRow(t *testing.T) {
	for name, tt := range map[string]struct {
		program Program
		want    Diagnosis
		most    int
	}{
		"greedy":                {rowProgram(greedyTotal, total), Greedy, 4},
		"greedy margin":         {rowProgram(greedyTotal, margin), Greedy, 4},
		"greedy winner":         {rowProgram(greedyTotal, wide), Greedy, 4},
		"greedy on short rows":  {rowProgram(greedyWhenShort, total), "", 4},
		"a tie":                 {rowProgram(lead, func(first, sum int64) string { return fmt.Sprint(2*first > sum) }), Tie, 3},
		"32 bits":               {rowProgram(in32Bits, total), Overflow, 8},
		"32 bits, the winner":   {rowProgram(in32Bits, winner), Overflow, 8},
		"a modulus":             {rowProgram(lead, func(first, _ int64) string { return fmt.Sprint(first % 1_000_000_007) }), "", 8},
		"an odd row":            {rowProgram(evenPart, total), "", 3},
		"an odd row's winner":   {rowProgram(evenPart, wide), "", 3},
		"always true":           {rowProgram(lead, func(int64, int64) string { return "true" }), "", 3},
		"the loser":             {rowProgram(lead, func(first, sum int64) string { return fmt.Sprint(2*first < sum) }), "", 1},
		"the size of a margin":  {rowProgram(lead, func(first, sum int64) string { return fmt.Sprint(max(2*first-sum, sum-2*first)) }), "", 3},
		"a crash on one number": {endsWhen(Crashed, func(row []int64) bool { return len(row) == 1 }), Crash, 1},
		"a small array":         {endsWhen(Crashed, func(row []int64) bool { return len(row) > 50 }), Crash, 60},
		"no table":              {endsWhen(TimedOut, func(row []int64) bool { return len(row) > 25 }), Timeout, 200},
	} {
		for seed := range uint64(5) {
			problem := usualEnds(Options{Seed: seed})
			got := Must(test(t.Context(), problem, tt.program))
			if got.Passed || got.Diagnosis != tt.want || len(numbersIn(got.Input))-1 > tt.most {
				t.Fatalf("%s, with seed %d: got %+v", name, seed, got)
			}
			if again := Must(tt.program(t.Context(), got.Input)); again != got.Run || strings.TrimSpace(again.Output) == got.Want {
				t.Errorf("%s does not fail on %q", name, got.Input)
			}
			if diff := cmp.Diff(got, Must(test(t.Context(), usualEnds(Options{Seed: seed}), tt.program))); diff != "" {
				t.Errorf("%s has another report the next time:\n%s", name, diff)
			}
		}
	}
}

func TestOutputInNoKnownFormIsAskedAbout(t *testing.T) {
	second := rowProgram(lead, func(first, sum int64) string { return fmt.Sprint(sum - first) })
	if _, err := test(t.Context(), usualEnds(Options{}), second); !isUnknown(err) {
		t.Errorf("got %v", err)
	}
	if got := Must(test(t.Context(), usualEnds(Options{Prints: "total"}), second)); got.Passed || got.Input != "1\n1\n" {
		t.Errorf("said to be the first player's total: got %+v", got)
	}
}

func TestAnAnswerThatIsHalfRightDoesNotPass(t *testing.T) {
	for _, prints := range []printer{
		func(first, sum int64) string { return fmt.Sprint(first+7, "\n", 2*first >= sum) },
		func(first, sum int64) string { return fmt.Sprint(2*first < sum, "\n", first) },
		func(first, sum int64) string { return fmt.Sprintf("%s %d", winnerName(2*first < sum), first) },
		func(first, sum int64) string {
			return fmt.Sprintf("Winner: %s, score: %d", winnerName(2*first < sum), first)
		},
	} {
		if got, err := test(t.Context(), usualEnds(Options{}), rowProgram(lead, prints)); err == nil && got.Passed {
			t.Errorf("%q passes as %s", prints(5, 7), got.Prints)
		}
	}
}

func isUnknown(err error) bool {
	_, ok := errors.AsType[*UnknownOutput](err)
	return ok
}

func TestCasesKeepWithinTheLimits(t *testing.T) {
	for _, limits := range []Limits{{1, 1e9, 200}, {-5, 5, 7}, {0, 0, 1}, {100, 101, 20}, {-1e12, -3, 300}} {
		lowest, longest := limits.Max, 0
		program := rowProgram(func(row []int64) (int64, int64) {
			if len(row) == 0 || slices.Max(row) > limits.Max {
				t.Errorf("%+v: got %v", limits, row)
			}
			lowest, longest = min(lowest, slices.Min(row)), max(longest, len(row))
			return lead(row)
		}, total)
		j := Judge{Problem: Must(Ends(Options{}, limits)), Program: program, Workers: 1, Notify: func(int, int) {}}
		if got := Must(j.Test(t.Context())); !got.Passed || got.Cases < 100 || lowest != limits.Min || longest != limits.Length {
			t.Errorf("%+v: got %+v, down to %d and up to %d numbers", limits, got, lowest, longest)
		}
	}
}

func TestACaseThatSpoilsTheNextIsShownWithIt(t *testing.T) {
	keepsItsSum := func(_ context.Context, input string) (run Run, _ error) {
		lines, carried := strings.Split(input, "\n"), int64(0)
		for i := 2; i < len(lines); i += 2 {
			first, sum := lead(numbersIn(lines[i]))
			run.Output += total(first+carried, sum)
			carried = sum
		}
		return run, nil
	}
	if got := Must(test(t.Context(), usualEnds(Options{Reads: "cases", Prints: "total"}), keepsItsSum)); got.Input != "2\n1\n1\n1\n1\n" {
		t.Errorf("got %+v", got)
	}
}

// cardsProgram solves each history on the deck that it takes to be in play.
func cardsProgram(deckFor func(total int) cards.State, format string) Program {
	return func(ctx context.Context, input string) (run Run, _ error) {
		for history := range strings.FieldsSeq(input) {
			total := 0
			for _, card := range history {
				total += int(card - '0')
			}
			s, _, err := deckFor(total).ReadHistory(history)
			winner := Must(cards.Analyze(ctx, Must(s, err))).Winner
			run.Output += strings.NewReplacer("H", history, "W", winner.String(), "L", map[games.Seat]string{0: "A", 1: "B"}[winner]).Replace(format)
		}
		return run, nil
	}
}

func TestCards(t *testing.T) {
	classic := Must(cards.New(cards.Classic()))
	right := func(int) cards.State { return classic }
	late := func(total int) cards.State {
		return Must(cards.New(cards.Variant{Ranks: 6, Copies: 4, Limit: 31 - min(1, total/27)}))
	}
	endless := func(int) cards.State { return Must(cards.NewEndless(6, 31)) }
	problem := Must(Cards(t.Context(), Options{}, classic, Must(classic.Table(t.Context()))))
	for _, tt := range []struct {
		program Program
		prints  string
		want    Diagnosis
		most    int
	}{
		{cardsProgram(right, "H L\r\n"), "judge", "", 0},
		{cardsProgram(right, "Cards: W\n\n"), "winner", "", 0},
		{cardsProgram(endless, "H L\n"), "judge", Endless, 8},
		{cardsProgram(endless, "W\n"), "winner", Endless, 8},
		{cardsProgram(late, "H L\n"), "judge", "", 10},
	} {
		got := Must(test(t.Context(), problem, tt.program))
		if got.Passed != (tt.most == 0) || got.Prints != tt.prints || got.Diagnosis != tt.want || len(strings.TrimSpace(got.Input)) > tt.most {
			t.Errorf("want %s %q: got %+v", tt.prints, tt.want, got)
		}
	}
}

// BenchmarkOwnShare compares all that Sente does with starting a program that does nothing, once for each case.
func BenchmarkOwnShare(b *testing.B) {
	for b.Loop() {
		start := time.Now()
		report := Must(test(b.Context(), usualEnds(Options{}), rowProgram(lead, total)))
		own := time.Since(start)
		for range report.Cases {
			Must(Command([]string{"go", "version"}, time.Minute)(b.Context(), ""))
		}
		b.ReportMetric(own.Seconds()*1e3, "own-ms")
		b.ReportMetric(own.Seconds()/(time.Since(start)-own).Seconds(), "of-starting-go")
	}
}

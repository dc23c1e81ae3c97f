package cards_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func startEndless(t testing.TB, deck string, limit int) cards.State {
	t.Helper()
	pack, err := cards.ReadRanks(deck)
	if err != nil {
		t.Fatal(err)
	}
	s, err := pack.StartEndless(limit)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// winningCounts is plain minimax on a counting game: the counts that win with this much room.
func winningCounts(counts []games.Move, room int, known map[int][]games.Move) []games.Move {
	if winning, ok := known[room]; ok {
		return winning
	}
	var winning []games.Move
	for _, count := range counts {
		if int(count) <= room && len(winningCounts(counts, room-int(count), known)) == 0 {
			winning = append(winning, count)
		}
	}
	known[room] = winning
	return winning
}

func TestEndlessAgreesWithMinimax(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var pack cards.Pack
		for range 1 + rng.IntN(6) {
			pack[1+rng.IntN(cards.MaxRanks)] = uint8(1 + rng.IntN(3))
		}
		s, err := pack.StartEndless(cards.MaxRanks + rng.IntN(120))
		if err != nil {
			t.Fatal(err)
		}
		table, err := s.Table(t.Context())
		if err != nil {
			t.Fatal(err)
		}

		known := map[int][]games.Move{}
		for moves := s.Moves(); len(moves) > 0; moves = s.Moves() {
			want := winningCounts(s.Cards(), s.Limit()-s.Total(), known)
			answer, err := table.Analyze(s)
			if err != nil || !slices.Equal(answer.Winning, want) || !slices.Equal(s.Obvious(), want) {
				t.Fatalf("%v of %v: got %v and obvious %v, %v; want %v", s, s.Cards(), answer, s.Obvious(), err, want)
			}
			if (answer.Winner == s.ToMove()) != (len(want) > 0) {
				t.Fatalf("%v of %v: the wrong winner in %v", s, s.Cards(), answer)
			}
			next, _ := s.Play(moves[rng.IntN(len(moves))])
			s = next.(cards.State)
		}
	}
}

func TestCountingGames(t *testing.T) {
	tests := []struct {
		name, deck string
		limit      int
		winner     games.Seat
		winning    []games.Move
	}{
		{"don't say 21 is lost by the first player", "1 2 3", 20, games.Second, nil},
		{"Baskin Robbins 31 is won by saying 2", "1 2 3", 30, games.First, []games.Move{2}},
		{"the race to 100 is won by saying 1", "1 2 3 4 5 6 7 8 9 10", 100, games.First, []games.Move{1}},
		{"the race to 20 is won by saying 2", "1 2", 20, games.First, []games.Move{2}},
		{"31 is won by the 3 that loses with four copies", "1 2 3 4 5 6", 31, games.First, []games.Move{3}},
		{"a rank can be played a million times", "1", cards.MaxEndlessLimit, games.Second, nil},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			start := startEndless(t, test.deck, test.limit)
			answer, err := cards.Analyze(t.Context(), start)
			if err != nil || answer.Winner != test.winner || !slices.Equal(answer.Winning, test.winning) {
				t.Fatalf("%v wins by %v, %v", answer.Winner, answer.Winning, err)
			}
			end, err := games.Replay(start, answer.Line)
			if err != nil {
				t.Fatal(err)
			}
			outcome, over := end.Outcome()
			if !over || outcome.Winner != test.winner || end.(cards.State).Start() != start {
				t.Errorf("the line ends at %v", end)
			}
		})
	}
}

func TestEndlessTableCoversOnlyItsOwnGame(t *testing.T) {
	start := startEndless(t, "1 2 3", 5)
	later, _ := start.Play(2)
	table, err := later.Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	counted, _ := start.Pack().Start(5)
	countedLater, _ := counted.Play(2)
	for _, s := range []games.State{start, countedLater} {
		if _, err := table.Value(s, 1); !errors.Is(err, games.ErrUnsolved) {
			t.Errorf("%v: %v", s, err)
		}
	}
}

func TestWhatAnEndlessDeckRefuses(t *testing.T) {
	second := func(_ cards.State, err error) error { return err }
	_, counted := cards.ReadRanks("2 3x2")
	tests := []struct {
		name string
		err  error
		want games.Cause
	}{
		{"a limit that no card fits", second(cards.Pack{5: 1}.StartEndless(4)), cards.EndlessLimit},
		{"a limit past a million", second(cards.NewEndless(6, cards.MaxEndlessLimit+1)), cards.EndlessLimit},
		{"no cards", second(cards.Pack{}.StartEndless(4)), cards.EmptyPack},
		{"a rank above the king", second(cards.NewEndless(14, 100)), cards.BadRanks},
		{"a count of copies", counted, cards.EndlessCopies},
		{"a position code", second(startEndless(t, "A ×∞, 2 ×∞", 9).ReadCode("11")), cards.EndlessCode},
	}
	for _, test := range tests {
		refusal, ok := errors.AsType[*games.InputError](test.err)
		if !ok || refusal.Cause != test.want {
			t.Errorf("%s: got %v", test.name, test.err)
		}
	}
}

func TestAHistoryMayPlayARankAThousandTimes(t *testing.T) {
	histories, err := startEndless(t, "1 2", 1001).ReadHistories(strings.NewReader(strings.Repeat("A, ", 999) + "A\n2"))
	if err != nil || len(histories) != 2 {
		t.Fatal(len(histories), err)
	}
	if s := histories[0].State; s.Total() != 1000 || !slices.Equal(s.Moves(), []games.Move{1}) {
		t.Errorf("%v allows %v", s, s.Moves())
	}
}

func TestAnEndlessListingGoesByTotal(t *testing.T) {
	start := startEndless(t, "3 4", 10)
	table, err := start.Table(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var listing bytes.Buffer
	written, err := table.WriteTo(&listing)
	const want = "00 0010\n03 0000\n04 0001\n06 0011\n07 0010\n08 0000\n09 0000\n10 0000\n"
	if err != nil || listing.String() != want || written != int64(len(want)) || start.ListingBytes() != written {
		t.Errorf("%d bytes of %d, %v:\n%s", written, start.ListingBytes(), err, &listing)
	}
}

func TestEveryDecksKeyCycleAgreesWithMinimax(t *testing.T) {
	for ranks := 1; ranks < 1<<cards.MaxRanks; ranks++ {
		var pack cards.Pack
		for rank := 1; rank <= cards.MaxRanks; rank++ {
			pack[rank] = uint8(ranks >> (rank - 1) & 1)
		}
		s, err := pack.StartEndless(cards.MaxRanks)
		if err != nil {
			t.Fatal(err)
		}

		cycle, counts, known := s.KeyCycle(), s.Cards(), map[int][]games.Move{}
		for room := range cycle.From + 2*cycle.Period + cards.MaxRanks {
			isKey := slices.Contains(cycle.Remainders, room%cycle.Period)
			if room < cycle.From {
				isKey = slices.Contains(cycle.Early, room)
			}
			if isKey != (len(winningCounts(counts, room, known)) == 0) {
				t.Fatalf("%v: %+v is wrong about %d", counts, cycle, room)
			}
		}
	}
}

// BenchmarkEndlessScaling answers the race to a million and to a tenth of that, by turns,
// with the perfect line. It reports the ratios of their time and of their tables' size.
func BenchmarkEndlessScaling(b *testing.B) {
	const ranks, mostRatio = "1 2 3 4 5 6 7 8 9 10", 12
	small, large := startEndless(b, ranks, 100_000), startEndless(b, ranks, 1_000_000)
	timeOf := func(s cards.State) time.Duration {
		began := time.Now()
		if _, err := cards.Analyze(b.Context(), s); err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	}

	var smallTimes, largeTimes []time.Duration
	for b.Loop() {
		smallTimes = append(smallTimes, timeOf(small))
		largeTimes = append(largeTimes, timeOf(large))
	}

	// The fastest run of each is the one that other work on the machine disturbed least.
	ratio := float64(slices.Min(largeTimes)) / float64(slices.Min(smallTimes))
	b.ReportMetric(ratio, "time-ratio")
	b.ReportMetric(float64(large.SolveBytes())/float64(small.SolveBytes()), "table-ratio")
	b.ReportMetric(slices.Min(largeTimes).Seconds()*1000, "ms/million")
	hasEnoughRuns := len(largeTimes) >= 10
	if hasEnoughRuns && ratio > mostRatio {
		b.Errorf("ten times the limit takes %.1f times as long", ratio)
	}
}

package cards

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

func TestMain(m *testing.M) { Main(m) }

// minimax reports whether the mover wins, by trying every game.
func minimax(left []int, room int) bool {
	for i := range min(len(left), room) {
		if left[i] > 0 {
			left[i]--
			replyWins := minimax(left, room-i-1)
			left[i]++
			if !replyWins {
				return true
			}
		}
	}
	return false
}

// byteTable is the plain retrograde table, the oracle and the baseline: a byte
// for each position, indexed by the cards played in mixed radix.
type byteTable struct {
	stride []int
	lost   []bool
}

func newByteTable(v Variant) byteTable {
	stride, most, size, total := make([]int, v.Ranks), make([]int, v.Ranks), 1, 0
	for i := range stride {
		most[i] = min(v.Copies, v.Limit/(i+1))
		stride[i], size, total = size, size*(most[i]+1), total+most[i]*(i+1)
	}
	lost, played := make([]bool, size), slices.Clone(most)
	for p := size - 1; p >= 0; p-- {
		if total <= v.Limit {
			isLost := true
			for i, n := range played {
				if n < most[i] && lost[p+stride[i]] {
					isLost = false
					break
				}
			}
			lost[p] = isLost
		}
		for i := range played {
			if played[i] > 0 {
				played[i], total = played[i]-1, total-(i+1)
				break
			}
			played[i], total = most[i], total+most[i]*(i+1)
		}
	}
	return byteTable{stride, lost}
}

func (b byteTable) wins(s State, card games.Move) bool {
	if !s.legal(card) {
		return false
	}
	p := b.stride[card-1]
	for i, stride := range b.stride {
		p += int(s.played[i+1]) * stride
	}
	return b.lost[p]
}

func solved(v Variant) *Table { return Must(Must(New(v)).Table(context.Background())) }

func listing(t *Table) []string {
	var out bytes.Buffer
	if n := Must(t.WriteTo(&out)); n != t.root.ListingBytes() || n != int64(out.Len()) {
		panic("the listing's size is not as announced")
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func TestTheTableAgreesWithMinimax(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := Variant{Ranks: rapid.IntRange(2, 6).Draw(t, "ranks"), Copies: rapid.IntRange(1, 4).Draw(t, "copies")}
		v.Limit = rapid.IntRange(1, min(22, v.deckTotal()-1)).Draw(t, "limit")
		table, left := solved(v), slices.Repeat([]int{v.Copies}, v.Ranks)
		s := table.root
		moves, _ := RandomGame(t, s)
		for _, card := range moves {
			left[card-1]--
			if got, want := table.wins(s, card), !minimax(left, s.room()-int(card)); got != want {
				t.Fatalf("%d at %s: got %v", card, s.Code(), got)
			}
			s = s.after(card)
		}
	})
}

func TestTheTwoTablesAgreeOnEveryPosition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	// Enough ranks for every tier of the layout, at each number of copies.
	for copies, mostRanks := range []int{1: 13, 9, 7, 7, 6, 6, 5, 5, 5} {
		for n := 0; n < 6 && copies > 0; n++ {
			v := Variant{Ranks: mostRanks, Copies: copies}
			if n > 1 {
				v.Ranks = 2 + rng.IntN(mostRanks-1)
			}
			v.Limit = 1 + rng.IntN(v.deckTotal()-1)
			table, oracle := solved(v), newByteTable(v)
			var visit func(s State, from games.Move)
			visit = func(s State, from games.Move) {
				for _, card := range s.Moves() {
					if table.wins(s, card) != oracle.wins(s, card) {
						t.Fatalf("%+v: the tables differ on %d at %s", v, card, s.Code())
					}
					if card >= from {
						visit(s.after(card), card)
					}
				}
			}
			visit(table.root, 1)
		}
	}
}

func TestKnownOpenings(t *testing.T) {
	for v, want := range map[Variant][]games.Move{
		Classic(): {1, 2, 5}, {4, 4, 22}: {1}, {10, 4, 100}: {5},
		{13, 4, 31}: {3}, {13, 4, 100}: {10}, {13, 4, 182}: nil,
	} {
		if got := Must(Analyze(t.Context(), Must(New(v)))).Winning; !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", v, got, want)
		}
	}
}

func TestTheClassicListing(t *testing.T) {
	lines := listing(solved(Classic()))
	if len(lines) != 3551 || !slices.IsSorted(lines) || lines[3550] != "444444 110010" || !slices.Contains(lines, "114432 000010") {
		t.Errorf("%d lines, from %s to %s", len(lines), lines[0], lines[len(lines)-1])
	}
}

func TestTheLineEndsAsTheAnswerSays(t *testing.T) {
	table := solved(Classic())
	for _, line := range listing(table) {
		s := Must(Must(New(Classic())).ReadCode(line[:6]))
		a := Must(Analyze(t.Context(), s))
		o, over := Must(games.Replay(s, a.Line)).Outcome()
		if !over || o.Winner != a.Winner || (a.Winner == s.toMove) != strings.Contains(line[7:], "1") {
			t.Fatalf("%s: %+v", line, a)
		}
	}
}

func TestTheLimitsOfAVariant(t *testing.T) {
	for v, want := range map[Variant]games.Cause{
		{0, 4, 3}: BadRanks, {14, 4, 31}: BadRanks, {6, 0, 3}: BadCopies, {6, 10, 31}: BadCopies,
		{6, 4, 0}: BadLimit, {6, 4, 84}: BadLimit, Deck(1, 1): LoneCard, {13, 9, 400}: TableTooLarge,
		{6, 4, 83}: "", {13, 4, 363}: "", Deck(13, 9): "",
	} {
		if _, err := New(v); CauseOf(err) != want {
			t.Errorf("%+v: got %v, want %q", v, err, want)
		}
	}
	if got := Deck(3, 3).Limit; got != 9 {
		t.Errorf("a small deck's limit is %d, want half of 18", got)
	}
}

func TestASolveCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Must(New(Classic())).Solve(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFullPackAgainstBytes(b *testing.B) {
	v := Variant{Ranks: 13, Copies: 4, Limit: 182}
	for b.Loop() {
		start := time.Now()
		table := solved(v)
		bits := time.Since(start)
		oracle := newByteTable(v)
		plain := time.Since(start) - bits
		if oracle.lost[0] != (table.Winner() == games.Second) {
			b.Fatal("the tables disagree")
		}
		b.ReportMetric(bits.Seconds()*1e3, "bits-ms")
		b.ReportMetric(plain.Seconds()*1e3, "bytes-ms")
		b.ReportMetric(plain.Seconds()/bits.Seconds(), "times-as-fast")
		b.ReportMetric(float64(table.root.SolveBytes())/1e6, "table-MB")
	}
}

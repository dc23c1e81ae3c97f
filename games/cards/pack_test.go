package cards

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sente-bot/sente/games"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// anyGame draws the start of a game on two or more ranks, with at most this many
// positions before the limit is counted.
func anyGame(t *rapid.T, positions int) State {
	var p Pack
	ranks := rapid.SliceOfNDistinct(rapid.IntRange(1, MaxRanks), 2, MaxRanks, rapid.ID).Draw(t, "ranks")
	for _, r := range ranks {
		if positions >= 2 {
			p[r] = uint8(rapid.IntRange(1, min(MaxCopies, positions-1)).Draw(t, "copies"))
			positions /= int(p[r]) + 1
		}
	}
	// Counted from the top, since rapid favours small numbers and they make short games.
	return Must(p.Start(p.total() - rapid.IntRange(1, p.total()-int(p.cards()[0])).Draw(t, "spare")))
}

// A plainGame is minimax with a memory, over the cards left. It shares no code
// with the rules or the table.
type plainGame map[Pack]bool

func (g plainGame) wins(left Pack, room, card int) bool {
	if left[card] == 0 || card > room {
		return false
	}
	left[card]--
	return !g.moverWins(left, room-card)
}

func (g plainGame) moverWins(left Pack, room int) bool {
	won, known := g[left]
	if !known {
		for card := 1; card <= MaxRanks; card++ {
			won = g.wins(left, room, card) || won // every card, so that g holds every position
		}
		g[left] = won
	}
	return won
}

func TestAnyPackIsListedAsMinimaxSolvesIt(t *testing.T) {
	sizes, withBlocks := map[int]bool{}, 0
	rapid.Check(t, func(t *rapid.T) {
		start, plain := anyGame(t, 12_000), plainGame{}
		plain.moverWins(start.pack, start.limit)
		table := Must(start.Table(t.Context()))
		lines := listing(table)
		if len(lines) != len(plain) || !slices.IsSorted(lines) {
			t.Fatalf("%d lines for %d positions, or out of order", len(lines), len(plain))
		}
		for _, line := range lines {
			code, mask, _ := strings.Cut(line, " ")
			var left Pack
			for i := range code {
				left[i+1] = code[i] - '0'
			}
			s := Must(start.ReadCode(code))
			if s.Code() != code || s.Total() != start.pack.total()-left.total() {
				t.Fatalf("%s reads as %v", code, s)
			}
			for i := range mask {
				if (mask[i] == '1') != plain.wins(left, start.limit-s.Total(), i+1) {
					t.Fatalf("%v: %q is wrong about %d", start.pack, line, i+1)
				}
			}
		}
		if sizes[table.layout.wordBits] = true; table.layout.size() > int64(table.layout.words) {
			withBlocks++
		}
	})
	if len(sizes) < 3 || withBlocks < 5 {
		t.Errorf("met only word sizes %v, and %d tables of several blocks", sizes, withBlocks)
	}
}

func TestAnyPackAndItsHistoriesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := anyGame(t, 50_000)
		if got := Must(ReadPack(start.pack.String(), 1)); got != start.pack {
			t.Fatalf("%v reads as %v", start.pack, got)
		}
		moves, end := RandomGame(t, start)
		if s, _, err := end.(State).ReadHistory(names(moves)); err != nil || s != end {
			t.Fatalf("%d leads to %v, %v", moves, s, err)
		}
	})
}

func TestKeyTotalsLoseWithAnEndlessDeck(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyGame(t, 50_000)
		var keys []int
		for total := s.limit; total >= 0; total-- {
			if !slices.ContainsFunc(s.Cards(), func(c games.Move) bool { return slices.Contains(keys, total+int(c)) }) {
				keys = slices.Insert(keys, 0, total)
			}
		}
		moves, _ := RandomGame(t, s)
		for _, card := range moves {
			want := slices.DeleteFunc(s.Moves(), func(c games.Move) bool { return !slices.Contains(keys, s.total+int(c)) })
			if !slices.Equal(s.KeyTotals(), keys) || !slices.Equal(s.Obvious(), want) {
				t.Fatalf("%v: key totals %d made by %d, want %d by %d", s, s.KeyTotals(), s.Obvious(), keys, want)
			}
			s = s.after(card)
		}
	})
}

func TestAbsentRanksTakeNoRoom(t *testing.T) {
	for copies := uint8(1); copies <= MaxCopies; copies++ {
		var spread Pack
		for r := 3; r <= MaxRanks; r += 2 {
			spread[r] = copies
		}
		dense := uniformPack(6, int(copies))
		if got, want := Must(spread.Start(spread.total()-1)).SolveBytes(), Must(dense.Start(dense.total()-1)).SolveBytes(); got != want {
			t.Errorf("%v takes %d bytes, and %v takes %d", spread, got, dense, want)
		}
	}
}

func TestAUniformPackIsItsVariant(t *testing.T) {
	p := Must(ReadPack("6 5 4 3 2 a", 4))
	if s := Must(p.Start(p.DefaultLimit())); s != Must(New(Classic())) || !p.Uniform() {
		t.Errorf("got %v", s)
	}
	for _, p := range []Pack{{}, {2: 4, 3: 4}, {1: 4, 3: 4}, {1: 4, 2: 3}} {
		if p.Uniform() {
			t.Errorf("%q is uniform", p)
		}
	}
}

func TestATableDoesNotCoverAnotherPackOfTheSameBounds(t *testing.T) {
	table := Must(Must(Pack{2: 4, 5: 4}.Start(20)).Table(t.Context()))
	if _, err := table.Value(Must(Pack{2: 1, 5: 4}.Start(20)), 2); !errors.Is(err, games.ErrUnsolved) {
		t.Errorf("got %v", err)
	}
}

// refused returns an error's cause and the piece that it quotes.
func refused(err error) string {
	if e, ok := errors.AsType[*games.InputError](err); ok {
		return strings.TrimSpace(fmt.Sprint(e.Cause, " ", e.Piece))
	}
	return fmt.Sprint(err)
}

func TestReadPack(t *testing.T) {
	for text, want := range map[string]string{
		"2 3 5":              "2x3 3x3 5x3",
		"[5, 3, and 2].":     "2x3 3x3 5x3",
		"2X4,3*2;k×1":        "2x4 3x2 Kx1",
		"２ｘ４、３＊２　Ｋ":          "2x4 3x2 Kx3",
		"A ×4 2 ×3 10 x 2 Q": "Ax4 2x3 10x2 Qx3",
		"[A ×4][2 ×1]":       "Ax4 2x1",
		"ace x2\n12x 9 t✖️1": "Ax2 10x1 Qx9",
		" , ":                "empty_pack",
		"2 14":               "pack_card 14",
		"0 2":                "pack_card 0",
		"235":                "pack_card 235",
		"2-5":                "pack_card 2-5",
		"six 2":              "pack_card six",
		"2, x4":              "pack_card x4",
		"2x0":                "pack_copies 2x0",
		"3 2 × 10":           "pack_copies 2 × 10",
		"4xK":                "pack_copies 4xK",
		"2x, 3":              "pack_copies 2x",
		"2x4 x3":             "pack_copies 2x4 x3",
		"A 2 1x2":            "pack_repeat 1x2",
	} {
		p, err := ReadPack(text, 3)
		got := p.String()
		if err != nil {
			got = refused(err)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestTheLimitsOfAPack(t *testing.T) {
	for _, tt := range []struct {
		pack  Pack
		limit int
		want  string
	}{
		{Pack{}, 1, "empty_pack"},
		{Pack{0: 1, 2: 2}, 2, "pack_card 0"},
		{Pack{2: 10}, 2, "pack_copies 2x10"},
		{Pack{13: 1}, 6, "one_card_pack Kx1"},
		{Pack{3: 2, 5: 1}, 2, "pack_limit 3"},
		{Pack{3: 2, 5: 1}, 11, "pack_limit 3"},
		{Pack{0, 0, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 8}, 400, "table_too_large"},
	} {
		if _, err := tt.pack.Start(tt.limit); refused(err) != tt.want {
			t.Errorf("%v to %d: got %v, want %s", tt.pack, tt.limit, err, tt.want)
		}
	}
}

func TestPositionsOfAPackThatSkipsRanks(t *testing.T) {
	start := Must(Pack{2: 2, 3: 1, 12: 2}.Start(30))
	for history, want := range map[string]string{"2 4": "not_in_pack 4", "33": "too_many_copies 3"} {
		if _, _, err := start.ReadHistory(history); refused(err) != want {
			t.Errorf("%s: got %v, want %s", history, err, want)
		}
	}
	if _, cards, err := start.ReadHistory("3122"); !slices.Equal(cards, []games.Move{3, 12, 2}) {
		t.Errorf("with no aces, 3122 has one reading: got %d, %v", cards, err)
	}
	for code, want := range map[string]games.Cause{"121000000002": CodeAbsent, "022000000002": CodeDigit, "212": CodeShape} {
		if _, err := start.ReadCode(code); CauseOf(err) != want {
			t.Errorf("%s: got %v, want %s", code, err, want)
		}
	}
}

func FuzzPack(f *testing.F) {
	f.Add("2x4, 3 × 2 k")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ReadPack(text, 4); err != nil && CauseOf(err) == "" || err == nil && Must(ReadPack(p.String(), 1)) != p {
			t.Fatalf("got %v, %v", p, err)
		}
	})
}

package games_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
	. "github.com/sente-bot/sente/games/internal/gametest"
)

// A publishedCase is a row of other people's test data. That cannot be kept in
// this project, so SENTE_CASES names the folder that holds it.
type publishedCase struct {
	Game, Text, Refuse, Winner, Encoding string
	Rows                                 [][]int64
	Numbers, Counted                     []int64
	First                                *int64
	FirstWins                            bool `json:"first_wins_or_ties"`
	Played                               []games.Move
	May                                  []string // the outcomes that are right, if not only an answer
	Names                                string   // what a refusal must contain
	NeverSays                            string   `json:"never_says"`
	cards.Variant
}

func eachCase(t *testing.T, file string, agrees func(c publishedCase) bool) {
	dir := os.Getenv("SENTE_CASES")
	if dir == "" {
		t.Skip("SENTE_CASES is not set")
	}
	rows := 0
	for line := range strings.Lines(string(Must(os.ReadFile(filepath.Join(dir, file))))) {
		var c publishedCase
		if err := json.Unmarshal([]byte(line), &c); err != nil || !agrees(c) {
			t.Errorf("disagrees with %s (%v)", line, err)
		}
		rows++
	}
	if rows == 0 {
		t.Errorf("%s is empty", file)
	}
	t.Logf("%s: %d rows", file, rows)
}

func TestPublishedEndsCases(t *testing.T) {
	eachCase(t, "ends.jsonl", func(c publishedCase) bool {
		a := Must(ends.Analyze(c.Numbers))
		if Must(Must(ends.New(c.Numbers)).Table(t.Context())).Totals(0, len(c.Numbers)) != a.Totals {
			return false
		}
		if c.First != nil {
			return a.Totals[games.First] == *c.First
		}
		return (a.Winner == games.First) == c.FirstWins
	})
}

func TestPublishedCardsCases(t *testing.T) {
	eachCase(t, "cards.jsonl", func(c publishedCase) bool {
		s := Must(games.Replay(Must(cards.New(c.Variant)), c.Played)).(cards.State)
		return Must(cards.Analyze(t.Context(), s)).Winner.String() == c.Winner
	})
}

func TestSampleSpellings(t *testing.T) {
	eachCase(t, "spellings.jsonl", func(c publishedCase) bool {
		reading, err := ends.ReadCases(strings.NewReader(c.Text), ends.ReadOptions{})
		got := slices.Concat(reading.Rows...)
		if c.Game == "cards" {
			var played []games.Move
			_, played, err = Must(cards.New(cards.Classic())).ReadHistory(c.Text)
			got = nil
			for _, card := range played {
				got = append(got, int64(card))
			}
		}
		return (err != nil) == (c.Refuse != "") && slices.Equal(got, c.Numbers)
	})
}

func TestSampleLayouts(t *testing.T) { eachCase(t, "layouts.jsonl", isReadRightly) }

func TestSampleReadings(t *testing.T) { eachCase(t, "reading.jsonl", isReadRightly) }

func TestSampleSheets(t *testing.T) { eachCase(t, "sheets.jsonl", isReadRightly) }

func isReadRightly(c publishedCase) bool {
	if c.Encoding != "" {
		name := strings.Replace(c.Encoding, "cp932", "shift_jis", 1)
		c.Text = Must(Must(htmlindex.Get(name)).NewEncoder().String(c.Text))
	}
	if c.Numbers != nil {
		c.Rows = [][]int64{c.Numbers}
	}
	readsAs := func(as games.As, want [][]int64) bool {
		rows, _, err := readFile(c.Game, c.Text, as)
		return err == nil && slices.EqualFunc(rows, want, slices.Equal)
	}
	if c.Counted != nil && !readsAs(games.AsCounted, [][]int64{c.Counted}) {
		return false
	}

	_, said, err := readFile(c.Game, c.Text, "")
	if err != nil {
		// This maps the library's causes to the wording that the cases use for them.
		said = strings.NewReplacer(" column-", " --as column-", "hyphens", "minus").Replace(err.Error())
	}
	if !strings.Contains(said, c.Names) || c.NeverSays != "" && strings.Contains(said, c.NeverSays) {
		return false
	}
	question, asks := errors.AsType[*games.Question](err)
	switch {
	case c.Refuse != "":
		return err != nil
	case asks:
		return slices.Contains(c.May, "ask") && slices.ContainsFunc(question.Readings, func(r games.Reading) bool { return readsAs(r.As, c.Rows) })
	case err != nil:
		return slices.Contains(c.May, "refuse")
	default:
		return (c.May == nil || slices.Contains(c.May, "answer")) && readsAs("", c.Rows)
	}
}

// readFile returns the rows or the histories of a text, and the gist of the answer's notes.
func readFile(game, text string, as games.As) (rows [][]int64, notes string, err error) {
	if game == "ends" {
		in, err := ends.ReadCases(strings.NewReader(text), ends.ReadOptions{As: as})
		if in.Counted {
			notes = "count "
		}
		return in.Rows, notes + in.Ignored, err
	}
	histories, err := Must(cards.New(cards.Classic())).ReadHistoriesAs(strings.NewReader(text), as)
	for _, h := range histories {
		var row []int64
		for _, card := range h.Played {
			row = append(row, int64(card))
		}
		rows = append(rows, row)
	}
	return rows, "", err
}

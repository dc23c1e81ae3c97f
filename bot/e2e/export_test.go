package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// multiply makes the one match in a SQLite database into n. They differ as real
// ones do, and so compress no better.
func multiply(db storetest.DB, n int, setup string) {
	varied := map[string]string{
		"id": "abs(random())", "board_id": "abs(random())", "seed": "abs(random())", "channel_id": "channel_id + i % 50", "setup": setup,
		"moves":      "'0' || (random() & 1)" + strings.Repeat(" || '0' || (random() & 1)", 8),
		"started_at": "started_at - i * 60000 - abs(random() % 30000)", "updated_at": "updated_at - i * 60000 + abs(random() % 30000)",
	}
	columns := db.Rows("SELECT name FROM pragma_table_info('matches')")
	for i, name := range columns {
		if value, ok := varied[name]; ok {
			columns[i] = value
		}
	}
	db.Do(fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO matches SELECT %s FROM n, matches`, n, strings.Join(columns, ", ")))
}

// exported counts the distinct matches in zipped parts.
func exported(events []standin.Event) int {
	ids := map[string]bool{}
	for _, e := range events {
		for _, f := range e.Files {
			var part struct{ Matches []struct{ ID string } }
			archive := Must(zip.NewReader(bytes.NewReader(f.Data), int64(len(f.Data))))
			Must(0, json.NewDecoder(Must(archive.File[0].Open())).Decode(&part))
			for _, m := range part.Matches {
				ids[m.ID] = true
			}
		}
	}
	return len(ids)
}

func TestAnExportTooLargeForOneMessageArrivesInTwo(t *testing.T) {
	h := start(t)
	h.finish(h.say(h.alice, trap).message())
	multiply(h.db(), 600, "hex(randomblob(18000))")
	r := h.say(h.alice, "/privacy export").private("all that Sente stores", "Part 1 of 2", "Part 2 of 2")
	equal(t, "matches", exported(r.events), 600)
	equal(t, "jobs left in the queue", h.Queue.Depth(), 0)
}

// manyGames returns a database in which one user has played 300,000 games.
func manyGames(b *testing.B) (path string, user standin.Actor) {
	h := startSerial(b)
	h.finish(h.say(h.alice, trap).message())
	h.stop()
	multiply(h.db(), 300_000, "(1 + abs(random() % 20))"+strings.Repeat(" || ' ' || (1 + abs(random() % 20))", 8))
	return h.config.DatabaseURL, h.alice
}

// BenchmarkExport has a real process export 300,000 games from SQLite, and again
// once `sente copy` has moved them to PostgreSQL. It fails past 150 MB.
func BenchmarkExport(b *testing.B) {
	binary := buildSente(b)
	path, user := manyGames(b)
	export := func(b *testing.B, databaseURL string) {
		for b.Loop() {
			server := Start(b, standin.Config{})
			cmd, _ := spawn(b, server, binary, "DATABASE_URL="+databaseURL)
			in := Must(server.Slash(user, "/privacy export"))
			Until(b, "the last part arrives", func() bool {
				text := reply{b, in.Events()}.String()
				parts := strings.Count(text, ".zip>")
				return strings.Contains(text, fmt.Sprintf("Part %d of %d", parts, parts))
			})
			peak := peakMemory(b, cmd)
			Must(0, cmd.Process.Kill())
			size := 0
			for _, e := range in.Events() {
				for _, f := range e.Files {
					size += len(f.Data)
				}
			}
			b.ReportMetric(peak, "peak-MB")
			b.ReportMetric(float64(size)/1e6, "sent-MB")
			if n := exported(in.Events()); peak > 150 || n != 300_000 {
				b.Errorf("%d games took %.0f MB", n, peak)
			}
		}
	}
	b.Run("sqlite", func(b *testing.B) { export(b, path) })
	b.Run("postgres", func(b *testing.B) {
		target := storetest.Postgres(b)
		cmd := exec.CommandContext(b.Context(), binary, "copy", target)
		cmd.Dir, cmd.Env = b.TempDir(), []string{"DATABASE_URL=" + path}
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
		export(b, target)
	})
}

package e2e

import (
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// BenchmarkHeap compares the live heap after 100,000 more presses with what it
// was after the first 20,000, and fails if it has grown.
func BenchmarkHeap(b *testing.B) {
	h := startSerial(b, func(h *harness) { h.config.Log, h.deps.Limiter = nil, command.NewLimiter() })
	for user := range snowflake.ID(10_000) { // fill the rate limiter to its bound
		h.say(standin.Actor{User: 1<<30 + user, Channel: 1}, "/board")
	}
	l := newLoad(h.server, 200, h.settle)
	liveMB := func(presses int) float64 {
		l.press(presses)
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	for b.Loop() {
		before, after := liveMB(20_000), liveMB(100_000)
		b.ReportMetric(before, "before-MB")
		b.ReportMetric(after, "after-MB")
		if after > before+1.5 { // 16 bytes a press; connections come and go within that
			b.Errorf("the heap grew from %.1f to %.1f MB", before, after)
		}
	}
}

// BenchmarkHeavyCrowd has forty people ask at once for the heaviest things there
// are, and times presses in other channels against the same presses beforehand.
func BenchmarkHeavyCrowd(b *testing.B) {
	binary := buildSente(b)
	big, medium := tempFile(b, "big.txt", strings.Repeat("-999999999999,     ", 1_000_000)), tempFile(b, "medium.txt", strings.Repeat("1 2 ", 250_000))
	questions := []string{
		"/solve cards ranks:13 limit:363", "/play cards ranks:13 limit:300 first:bot", "/strategy ranks:13 limit:182",
		"/solve ends file:" + big, "/solve ends file:" + medium, "/strategy ranks:13 limit:45",
	}
	for b.Loop() {
		var answered, busy atomic.Int64
		server := Start(b, standin.Config{OnEvent: func(e standin.Event) {
			if e.Channel < 1000 && !e.Loading && e.Kind != standin.Deleted {
				answered.Add(1)
				if strings.Contains(e.Content, "too busy") {
					busy.Add(1)
				}
			}
		}})
		cmd, _ := spawn(b, server, binary)
		games := newLoad(server, 32, nil)
		calm, _ := games.press(2000)
		for i := range snowflake.ID(40) {
			Must(server.Slash(standin.Actor{User: 1 + i, Guild: standin.Guild, Channel: 1 + i}, questions[int(i)%len(questions)]))
		}
		crowded, _ := games.press(2000)
		Until(b, "everyone has an answer", func() bool { return answered.Load() == 40 })
		b.ReportMetric(peakMemory(b, cmd), "peak-MB")
		b.ReportMetric(float64(busy.Load()), "told-busy")
		b.ReportMetric(float64(crowded[1000])/float64(calm[1000]), "p50-ratio")
		b.ReportMetric(crowded[1999].Seconds()*1e3, "max-ms")
		Must(0, cmd.Process.Kill())
	}
}

// BenchmarkFlood has one user ask for the heaviest things there are, without
// pause. It times another's review and full-pack move against one full-pack solve.
func BenchmarkFlood(b *testing.B) {
	binary, file := buildSente(b), tempFile(b, "row.txt", strings.Repeat("1 2 ", 250_000))
	for b.Loop() {
		// Only the events of an interaction's own token are its answer. Any other is a
		// redraw, such as that of the game which a new one replaces.
		changed := make(chan struct{}, 1)
		server := Start(b, standin.Config{OnEvent: func(standin.Event) {
			select {
			case changed <- struct{}{}:
			default:
			}
		}})
		cmd, _ := spawn(b, server, binary)
		flooder, other := server.Actor("flooder"), in(server.Actor("other"), 1)
		timed := func(sent *standin.Interaction, err error) (standin.Message, float64) {
			start := time.Now()
			for ; ; <-changed {
				for _, e := range Must(sent, err).Events() {
					if e.Loading || e.Kind == standin.Deleted {
						continue
					}
					if len(e.Rows) == 0 {
						b.Fatal(e.Content)
					}
					return e.Message, time.Since(start).Seconds()
				}
			}
		}
		press := func(m standin.Message, i int) (standin.Message, float64) {
			return timed(server.Press(other, m, m.Buttons()[i].CustomID))
		}
		_, solve := timed(server.Slash(other, "/solve cards ranks:13 limit:183"))
		lost, _ := timed(server.Slash(other, trap))
		lost, _ = press(lost, 1)
		lost, _ = press(lost, 0)

		var review, move float64
		for round := range 3 {
			other.Channel = snowflake.ID(2 + round)
			pack, _ := timed(server.Slash(other, fmt.Sprint("/play cards ranks:13 limit:", 180+round)))
			for i := range 10 {
				Must(server.Slash(flooder, fmt.Sprint("/solve cards ranks:13 limit:", 184+10*round+i)))
				Must(server.Slash(flooder, "/solve ends file:"+file))
			}
			_, took := timed(server.Press(in(other, 1), lost, lost.Buttons()[1].CustomID))
			review = max(review, took)
			_, took = press(pack, 0)
			move = max(move, took)
		}
		b.ReportMetric(review/solve, "review/solve")
		b.ReportMetric(move/solve, "move/solve")
		b.ReportMetric(peakMemory(b, cmd), "peak-MB")
		Must(0, cmd.Process.Kill())
	}
}

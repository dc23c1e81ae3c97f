package ends

import (
	"bufio"
	"bytes"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	. "github.com/sente-bot/sente/games/internal/gametest"
)

// rollingMargin is the textbook DP with one array: the baseline.
func rollingMargin(row []int64) int64 {
	lead := slices.Clone(row)
	for w := 2; w <= len(row); w++ {
		right := row[w-1:]
		left, shorter, here := row[:len(right)], lead[1:][:len(right)], lead[:len(right)]
		for i := range right {
			here[i] = max(left[i]-shorter[i], right[i]-here[i])
		}
	}
	return lead[0]
}

// cost returns the median time of a call, and the bytes that one allocates.
func cost(calls int, f func()) (seconds, allocated float64) {
	var before, after runtime.MemStats
	times := make([]float64, calls)
	runtime.ReadMemStats(&before)
	for i := range times {
		start := time.Now()
		f()
		times[i] = time.Since(start).Seconds()
	}
	runtime.ReadMemStats(&after)
	slices.Sort(times)
	return times[calls/2], float64(after.TotalAlloc-before.TotalAlloc) / float64(calls)
}

func BenchmarkLinearAgainstDP(b *testing.B) {
	row := eulerRow(100_000)
	for b.Loop() {
		var got, want int64
		dp, _ := cost(1, func() { want = rollingMargin(row) })
		linear, _ := cost(201, func() { got = Must(Analyze(row)).Margin() })
		if got != want {
			b.Fatalf("the margins differ: %d and %d", got, want)
		}
		b.ReportMetric(dp*1e3, "dp-ms")
		b.ReportMetric(linear*1e3, "linear-ms")
		b.ReportMetric(dp/linear, "times-as-fast")
	}
}

func BenchmarkTenTimesTheRow(b *testing.B) {
	long := eulerRow(1_000_000)
	for b.Loop() {
		// Each short row is a fresh tenth, so that the processor can learn its
		// branches no better than the long one's.
		tenth := 0
		shortTime, shortBytes := cost(201, func() { Must(Analyze(long[tenth%10*100_000:][:100_000])); tenth++ })
		longTime, longBytes := cost(41, func() { Must(Analyze(long)) })
		b.ReportMetric(longTime*1e3, "million-ms")
		b.ReportMetric(longTime/shortTime, "time-ratio")
		b.ReportMetric(longBytes/shortBytes, "memory-ratio")
	}
}

func BenchmarkReadAndSolve(b *testing.B) {
	var file []byte
	for _, x := range eulerRow(MaxCount) {
		file = append(strconv.AppendInt(file, x, 10), '\n')
	}
	for b.Loop() {
		bare, _ := cost(11, func() {
			lines := bufio.NewScanner(bytes.NewReader(file))
			for lines.Scan() {
				Must(strconv.ParseInt(lines.Text(), 10, 64))
			}
		})
		ours, allocated := cost(11, func() { Must(Analyze(Must(Read(bytes.NewReader(file))).Numbers)) })
		b.ReportMetric(ours*1e3, "ms")
		b.ReportMetric(ours/bare, "time-ratio")
		b.ReportMetric(allocated/1e6, "MB-allocated")
	}
}

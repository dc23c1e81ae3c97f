package ends

import (
	"bufio"
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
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
		ours, allocated := cost(11, func() { Must(Analyze(Must(ReadCases(bytes.NewReader(file), ReadOptions{})).Rows[0])) })
		b.ReportMetric(ours*1e3, "ms")
		b.ReportMetric(ours/bare, "time-ratio")
		b.ReportMetric(allocated/1e6, "MB-allocated")
	}
}

func listOfLists(lists, length int) string {
	return "[" + strings.Repeat("["+strings.Repeat("42,", length-1)+"7],", lists) + "]"
}

func readAndSolve(text string) func() {
	return func() {
		in, _ := ReadCases(strings.NewReader(text), ReadOptions{}) // a refusal has a cost too
		for _, row := range in.Rows {
			Must(Analyze(row))
		}
	}
}

func BenchmarkListOfLists(b *testing.B) {
	text, flat := listOfLists(700, 1400), listOfLists(1, 700*1400)
	Must(readCases(text))
	for b.Loop() {
		row, _ := cost(5, readAndSolve(flat))
		lists, allocated := cost(5, readAndSolve(text))
		b.ReportMetric(lists/row, "time-ratio")
		b.ReportMetric(allocated/1e6, "MB-allocated")
	}
}

func BenchmarkTenTimesTheCases(b *testing.B) {
	for _, layout := range [][2]string{{"lists", "[%s]\n"}, {"judge", "10\n%s\n"}} {
		var file strings.Builder
		for row := range slices.Chunk(eulerRow(MaxCount), 10) {
			fmt.Fprintf(&file, layout[1], strings.Trim(fmt.Sprint(row), "[]"))
		}
		long := file.String()
		short := strings.Join(strings.SplitAfter(long, "\n")[:strings.Count(long, "\n")/10], "")
		b.Run(layout[0], func(b *testing.B) {
			Must(readCases(long))
			for b.Loop() {
				shortTime, shortBytes := cost(31, readAndSolve(short))
				longTime, longBytes := cost(7, readAndSolve(long))
				b.ReportMetric(longTime*1e3, "ms")
				b.ReportMetric(longTime/shortTime, "time-ratio")
				b.ReportMetric(longBytes/shortBytes, "memory-ratio")
				b.ReportMetric(longBytes/1e6, "MB-allocated")
			}
		})
	}
}

// BenchmarkSlowInput fills the largest file with what each step finds hardest.
func BenchmarkSlowInput(b *testing.B) {
	fill := func(head, unit, tail string) string {
		return head + strings.Repeat(unit, (MaxBytes-len(head)-len(tail))/len(unit)) + tail
	}
	plain := fill("", "-123456789012,       ", "")
	long := strings.Repeat("a", 250)
	for _, tt := range [][4]string{
		{"floats", "", "1.23456789012000e+11 ", "x"},
		{"boxed", "[", "np.int64(123456789), ", "x]"},
		{"commas", "$1 $2", ",", "x 3"},
		{"blank-lines", "$1 $2\n", "\n", "3 x\n4 5 6"},
		{"bars", "$1 $2\n", "|\n", "3 x\n4 5 6"},
		{"words", "$1 $2 ", long + " ", "x 3"},
		{"accents", "$1 $2 ", strings.Repeat("é", 125) + " ", "x 3"},
		{"kanji", "$1 $2 ", strings.Repeat("漢", 80) + " ", "x 3"},
		{"thai", "$1 $2 ", strings.Repeat("ก", 80) + " ", "x 3"},
		{"wide-digits", "", "１２３４５６、", "x"},
		{"undecodable", "", "\xff", ""},
		{"undecodable-words", "$1 $2 ", strings.Repeat("\xff", 250) + " ", "x 3"},
		{"utf16", "\xff\xfe", "\x22\x6f", ""},
		{"units", "", "123456789012 coins,  ", "x"},
		{"stars", "1 x 2 ", "*1* ", ""},
		{"tex", "1 x 2 ", `\,`, ""},
		{"ands", "", "1 and ", ""},
		{"numbering", "", "1. 1\n", ""},
		{"comments", "[1 x $2", " // a\n", "]"},
		{"table", "", "abcdefg,$1234567,abc\n", ""},
		{"float-table", "", "$1.5e1,1.5e1,1.50e+1\n", ""},
		{"boxed-lines", "$1 $2\n", "[" + strings.Repeat("int(1.0e0),", 18) + "1]\n", "[x\n"},
		{"wordy-table", "$1 $2\n", "한국어한국어,1.50e+1,1.5\n", ""},
		{"members", "", "[() 1 2 ()" + strings.Repeat(" ", 200) + "]", ""},
		{"brackets", "", "[1 2" + strings.Repeat("()", 110) + "]\n", "[$1 $2 x]"},
		{"indent", "", " ", "x\n$1 $2 y 3"},
		{"marks", "", "1. 1) $1 and *1* ", ""},
		{"odd-cells", "$1 $2\n", "१ก१,กก1ก,1.5\n", ""},
		{"late-fault", "", "กก1ก,1.50e+1,กก\n", "ก,$1,ก\n"},
		{"late-dollars", "", "กก1ก,$1.5e+1,กก\n", "ก,1.5,ก\n"},
		{"lines", "", "$1.0e0 $2.0e0 $3.0e0 $4.0e0 $5.0e0 $6.0e0 $7.0e0 $8.0e0 $9.0e0 $10.0\n", ""},
	} {
		b.Run(tt[0], func(b *testing.B) {
			text := fill(tt[1], tt[2], tt[3])
			for b.Loop() {
				row, _ := cost(1, readAndSolve(plain))
				slow, allocated := cost(1, readAndSolve(text))
				b.ReportMetric(slow/row, "time-ratio")
				b.ReportMetric(allocated/1e6, "MB-allocated")
			}
		})
	}
}

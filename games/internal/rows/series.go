package rows

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sente-bot/sente/games"
)

// A series is the numbers of one line or one column, before any count or total is taken out.
type series struct {
	numbers []int64
	labels  []Line // what stands by each number, if anything does
	table   Part
	left    []Line

	mayCount  bool // its first number may count the rest
	isColumn  bool
	titled    bool // it has a header
	mayHead   bool // its first number may be part of a header, such as a year
	doubtFrom int  // if set, where a part begins that stands apart, and may not continue the rest
}

// readings returns the ways to take a series. Their names start with base, if it is one of several.
func (s series) readings(base, as games.As) []Reading {
	sure, doubtful := s.totals()
	readings := []Reading{s.without(cmp.Or(base, games.AsPlain), nil)}
	switch {
	case base == "" && s.isColumn && as.Has(games.AsLines):
		return []Reading{{as: games.AsLines, Rows: slices.Collect(slices.Chunk(s.numbers, 1)), left: s.left}}
	case doubtful != nil:
		readings[0] = s.without(base.And(games.AsPlain), sure)
		readings = append(readings, s.without(base.And(games.AsNoTotal), slices.Concat(sure, doubtful)))
	case sure != nil && !as.Has(games.AsPlain) && !s.mayHead:
		return []Reading{s.without(cmp.Or(base, games.AsNoTotal), sure)}
	}
	if s.mayHead {
		readings = append(readings, s.without(base.And(games.AsNoHeader), append(sure, 0)))
	}
	if base == "" && (s.mayCount || as.Has(games.AsCounted)) {
		for _, layout := range layouts(s.numbers, nil) {
			layout.left = s.left
			readings = append(readings, layout)
		}
	}
	return readings
}

// without returns the reading that leaves out the numbers at some places.
func (s series) without(name games.As, dropped []int) Reading {
	r := Reading{as: name, Rows: [][]int64{s.numbers}, Table: s.table, left: slices.Clone(s.left)}
	if len(dropped) == 0 {
		return r
	}
	slices.Sort(dropped)
	r.Rows[0] = nil
	for i, n := range s.numbers {
		switch _, isDropped := slices.BinarySearch(dropped, i); {
		case !isDropped:
			r.Rows[0] = append(r.Rows[0], n)
		case s.labels != nil:
			r.left = append(r.left, s.labels[i])
		default:
			r.left = append(r.left, Line{Text: fmt.Sprint(n)})
		}
	}
	return r
}

// totals returns the places of the totals whose label and sum agree, and of the numbers
// that have only one of those signs. Something is always left.
func (s series) totals() (sure, doubtful []int) {
	var all, running, group int64 // of what is not labelled as a total: in all, so far, and since the last one
	labelled := map[int]bool{}
	for i, n := range s.numbers {
		if s.labels != nil && namesTotal(s.labels[i].Text) {
			labelled[i] = true
		} else {
			all += n
		}
	}
	// Other figures may follow: an average, say, or a total in a language that is not known.
	end := len(s.numbers)
	for end > 1 && s.labels != nil && NamesFigure(s.labels[end-1].Text) {
		end--
	}
	if end == len(s.numbers) && s.mayEndInAverage() {
		end--
	}
	doubtFrom := min(end, s.unlabelledTotal(), cmp.Or(s.doubtFrom, end))
	if len(labelled)*2 > len(s.numbers) { // they are the data
		labelled, doubtFrom = nil, s.unlabelledTotal()
	}

	for i, n := range s.numbers {
		isLabelled := labelled[i]
		switch {
		case isLabelled && (n == all || i > 0 && (n == group || n == running)), i > end && slices.Contains(sure, end):
			sure = append(sure, i)
			group = 0
		case isLabelled, i >= doubtFrom, i == 0 && n*2 == all &&
			doubtFrom == len(s.labels) && doubtFrom > 3 && len(labelled) == 0:
			doubtful = append(doubtful, i)
		default:
			running += n
			group += n
		}
	}
	if len(sure)+len(doubtful) == len(s.numbers) {
		return nil, nil
	}
	return sure, doubtful
}

// unlabelledTotal returns the place of a number near the end that is the sum of all before it, or else the length.
// The less a series looks like a sheet, the more numbers that must add up.
func (s series) unlabelledTotal() int {
	place, last := len(s.numbers), len(s.numbers)-1
	var sum int64
	for i, n := range s.numbers {
		isEnough := i > 2 || last == 2 && i > 1 && (s.titled || s.labels != nil)
		if n == sum && isEnough && (s.isColumn && i == last || s.labels != nil && i >= last-4) {
			place = i
		}
		sum += n
	}
	return place
}

// mayEndInAverage reports whether the last number is the mean of the others, to the nearest or the
// next lower whole number, under a label that could not be decoded.
func (s series) mayEndInAverage() bool {
	last := len(s.labels) - 1
	if last < 2 || !strings.ContainsRune(s.labels[last].Text, lost) {
		return false
	}
	var sum int64
	for _, n := range s.numbers[:last] {
		sum += n
	}
	mean, given := float64(sum)/float64(last), float64(s.numbers[last])
	return given == math.Round(mean) || given == math.Floor(mean)
}

package puzzle

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
)

const secondsPerDay = 24 * 60 * 60

// Day returns the number of the UTC day that t falls in.
func Day(t time.Time) int { return int(t.Unix() / secondsPerDay) }

// Date returns the moment at which a day starts.
func Date(day int) time.Time { return time.Unix(int64(day)*secondsPerDay, 0).UTC() }

// Monday returns the first day of a day's week.
func Monday(day int) int { return day - (day+3)%7 } // day 0 was a Thursday

// KindOn returns the game of a day's puzzle.
func KindOn(kinds kind.Set, day int) kind.Kind {
	return kinds[day%len(kinds)]
}

// TierOn returns how hard a day's puzzle is.
func TierOn(day int) Tier {
	switch Date(day).Weekday() {
	case time.Monday, time.Tuesday:
		return Gentle
	case time.Saturday, time.Sunday:
		return Tough
	default:
		return Medium
	}
}

// cycleWeeks is how long it takes for a lot to come round again: 1,008 days.
const cycleWeeks = 144

// lotOn returns the part of its game's puzzles that a day may use. The days of a tier
// are counted through the cycle, and each two share a lot, since they differ in game.
func lotOn(day int) kind.Lot {
	sinceMonday := day + 3 // day 0 was a Thursday
	week, weekday := sinceMonday/7%cycleWeeks, sinceMonday%7

	var perWeek, earlierInWeek int
	for other := range 7 {
		if TierOn(day-weekday+other) != TierOn(day) {
			continue
		}
		perWeek++
		if other < weekday {
			earlierInWeek++
		}
	}
	return kind.Lot{Index: (week*perWeek + earlierInWeek) / 2, Count: cycleWeeks * perWeek / 2}
}

// firstYear bounds the dates that are read, so that a slip of the finger is refused.
const firstYear = 2000

// threeNumbers matches a date in figures, with any of the usual marks between them.
var threeNumbers = regexp.MustCompile(`^(\d{1,4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,4})\s*[.日]?$|^(\d{4})(\d\d)(\d\d)$`)

// ReadDay returns the day that somebody has typed, which must be today or earlier. Its
// errors are refusals that say what to type.
func ReadDay(text string, today int) (int, error) {
	typed := strings.ToLower(strings.TrimSpace(norm.NFKC.String(text))) // full-width digits become plain
	switch typed {
	case "today", "今日", "きょう":
		return today, nil
	case "yesterday", "昨日", "きのう":
		return today - 1, nil
	case "tomorrow", "明日", "あした":
		return 0, futureDay(today)
	}

	days := readings(typed)
	switch {
	case len(days) == 0:
		return 0, locale.Refuse("daily.refuse.bad_date", locale.Args{"Date": DateText(today - 1)})
	case len(days) > 1:
		return 0, locale.Refuse("daily.refuse.two_dates", locale.Args{"A": DateText(days[0]), "B": DateText(days[1])})
	case days[0] > today:
		return 0, futureDay(today)
	default:
		return days[0], nil
	}
}

func futureDay(today int) error {
	return locale.Refuse("daily.refuse.future", locale.Args{"Date": DateText(today)})
}

// DateText writes a day as 2026-12-31.
func DateText(day int) string { return Date(day).Format(time.DateOnly) }

// readings returns each day that a date in figures can mean. With the year last, either
// of the other two may be the month.
func readings(typed string) (days []int) {
	found := threeNumbers.FindStringSubmatch(typed)
	if found == nil {
		return nil
	}
	var numbers []int
	for _, digits := range found[1:] {
		if n, err := strconv.Atoi(digits); err == nil { // the other form's groups are empty
			numbers = append(numbers, n)
		}
	}
	a, b, c := numbers[0], numbers[1], numbers[2]
	for _, order := range [][3]int{{a, b, c}, {c, a, b}, {c, b, a}} {
		year, month, dayOfMonth := order[0], time.Month(order[1]), order[2]
		date := time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC)
		exists := date.Month() == month && date.Day() == dayOfMonth // time.Date carries an excess over
		if exists && year >= firstYear && !slices.Contains(days, Day(date)) {
			days = append(days, Day(date))
		}
	}
	return days
}

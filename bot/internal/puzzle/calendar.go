package puzzle

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
)

const secondsPerDay = 24 * 60 * 60

// Day returns the number of the UTC day that t falls in.
func Day(t time.Time) int { return int(t.Unix() / secondsPerDay) }

// Date returns the moment at which a day starts.
func Date(day int) time.Time { return time.Unix(int64(day)*secondsPerDay, 0).UTC() }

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

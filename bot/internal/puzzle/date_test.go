package puzzle

import (
	"testing"
	"time"
)

func TestReadDay(t *testing.T) {
	today := Day(time.Date(2026, time.December, 26, 9, 0, 0, 0, time.UTC))
	for typed, want := range map[string]string{
		"yesterday":    "2026-12-25",
		" Yesterday ":  "2026-12-25",
		"昨日":           "2026-12-25",
		"today":        "2026-12-26",
		"2026-12-23":   "2026-12-23",
		"2026/12/23":   "2026-12-23",
		"2026.1.5":     "2026-01-05",
		"２０２６／１２／２３":   "2026-12-23",
		"2026年12月23日":  "2026-12-23",
		"20261223":     "2026-12-23",
		"23/12/2026":   "2026-12-23",
		"12/23/2026":   "2026-12-23",
		"11.11.2026":   "2026-11-11",
		"01/02/2026":   "daily.refuse.two_dates",
		"2026-12-27":   "daily.refuse.future",
		"tomorrow":     "daily.refuse.future",
		"12/23":        "daily.refuse.bad_date",
		"23/12/26":     "daily.refuse.bad_date",
		"2026-02-30":   "daily.refuse.bad_date",
		"2026-23-12":   "daily.refuse.bad_date",
		"1026-12-23":   "daily.refuse.bad_date",
		"last tuesday": "daily.refuse.bad_date",
		"":             "daily.refuse.bad_date",
	} {
		day, err := ReadDay(typed, today)
		got := DateText(day)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

package puzzle

import (
	"testing"
	"time"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestADayBeginsAtMidnightInItsZone(t *testing.T) {
	for _, tt := range []struct {
		zone        Zone
		date, start string
		hours       float64
	}{
		{"", "2027-03-14", "2027-03-14T00:00:00Z", 24},
		{"Asia/Tokyo", "2027-01-01", "2026-12-31T15:00:00Z", 24},
		{"Pacific/Kiritimati", "2027-01-01", "2026-12-31T10:00:00Z", 24},
		{"Pacific/Pago_Pago", "2027-01-01", "2027-01-01T11:00:00Z", 24},
		{"America/New_York", "2027-03-14", "2027-03-14T05:00:00Z", 23},
		{"America/New_York", "2027-11-07", "2027-11-07T04:00:00Z", 25},
		{"America/Havana", "2027-03-14", "2027-03-14T05:00:00Z", 23}, // which has no midnight that day
	} {
		day, start := dayOf(tt.date), Must(time.Parse(time.RFC3339, tt.start))
		got := tt.zone.At(day, 0)
		if !got.Equal(start) || tt.zone.At(day+1, 0).Sub(got).Hours() != tt.hours {
			t.Errorf("%s in %s: from %v to %v", tt.date, tt.zone, got, tt.zone.At(day+1, 0))
		}
		if tt.zone.Day(start) != day || tt.zone.Day(start.Add(-time.Second)) != day-1 {
			t.Errorf("%s in %s: the date does not change at %v", tt.date, tt.zone, start)
		}
	}
	if got := Zone("America/New_York").At(dayOf("2027-03-14"), 2); got.Hour() != 7 {
		t.Errorf("an hour that is skipped comes at %v", got)
	}
}

func TestReadZone(t *testing.T) {
	for typed, want := range map[string]string{
		"Asia/Tokyo": "Asia/Tokyo", " tokyo ": "Asia/Tokyo", "new york": "America/New_York", "utc": "UTC",
		"GMT": "UTC", "Etc/UTC": "UTC", "us/eastern": "US/Eastern",
		"": "", "Local": "", "Tok": "", "Mars/Olympus": "", "../etc/passwd": "",
	} {
		if zone, ok := ReadZone(typed); ok != (want != "") || ok && zone.String() != want {
			t.Errorf("%q: got %q, %t", typed, zone, ok)
		}
	}
	for _, name := range ZonesLike("") {
		Must(time.LoadLocation(name))
	}
}

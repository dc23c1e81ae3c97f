package puzzle

import (
	"cmp"
	_ "embed" // for the names of zones
	"path"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // since a container may have no zone files

	"golang.org/x/text/unicode/norm"

	"github.com/sente-bot/sente/bot/internal/match"
)

// zoneNames has, on each line, an area and some of its places, as the IANA database names them. Go cannot list its own.
//
//go:embed zones.txt
var zoneNames string

// A Zone says when days begin. It is stored by its name, and the zero value is UTC.
type Zone string

func (z Zone) String() string { return cmp.Or(string(z), "UTC") }

func (z Zone) location() *time.Location {
	location, err := time.LoadLocation(string(z))
	if err != nil { // only a name that loaded was stored, and names are never withdrawn
		return time.UTC
	}
	return location
}

// Day returns the number of the date that it is in the zone.
func (z Zone) Day(t time.Time) int {
	year, month, day := t.In(z.location()).Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
}

// At returns when an hour of a day begins. If the clocks skip it, that is when they land.
func (z Zone) At(day, hour int) time.Time {
	year, month, date := Date(day).Date()
	t := time.Date(year, month, date, hour, 0, 0, 0, z.location())
	if t.Day() != date || t.Hour() < hour { // time.Date may step back from the gap
		_, t = t.ZoneBounds()
	}
	return t.UTC()
}

// CountsUntil returns the last moment at which a day's puzzle can be solved for a streak.
func (z Zone) CountsUntil(day int) time.Time { return z.At(day+1, 0).Add(match.DailyGrace) }

// ZonesLike returns the zones whose names hold what was typed, in any case. Those of a place that begins so are first.
func ZonesLike(typed string) []string {
	typed = strings.ToLower(strings.ReplaceAll(strings.TrimSpace(norm.NFKC.String(typed)), " ", "_"))
	var first, others []string
	for line := range strings.Lines(" UTC\n" + zoneNames) {
		area, places, _ := strings.Cut(line, " ")
		for place := range strings.FieldsSeq(places) {
			name := strings.TrimPrefix(area+"/"+place, "/")
			switch lower := strings.ToLower(name); {
			case lower == typed:
				return []string{name}
			case strings.HasPrefix(strings.ToLower(place), typed):
				first = append(first, name)
			case strings.Contains(lower, typed):
				others = append(others, name)
			}
		}
	}
	return append(first, others...)
}

// ReadZone returns the zone with a name, or with a place such as "Tokyo" if there is only one.
func ReadZone(typed string) (_ Zone, ok bool) {
	typed = strings.ReplaceAll(strings.TrimSpace(typed), " ", "_")
	if slices.Contains([]string{"utc", "gmt", "etc/utc", "etc/gmt"}, strings.ToLower(typed)) {
		return "", true
	}
	found := slices.DeleteFunc(ZonesLike(typed), func(name string) bool {
		return !strings.EqualFold(name, typed) && !strings.EqualFold(path.Base(name), typed)
	})
	if len(found) != 1 {
		return "", false
	}
	return Zone(found[0]), true
}

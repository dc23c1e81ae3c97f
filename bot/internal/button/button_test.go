package button

import (
	"math"
	"testing"
)

func TestTheStoredFormat(t *testing.T) {
	for customID, want := range map[string]ID{
		"move:1y2p0ij32e8e7:12:1": {Move, math.MaxInt64, 12, 1},
		"retry:z:2147483647:255":  {Retry, 35, math.MaxInt32, 255},
		"delete:0:0:0":            {Action: Delete},
		"newer:1:2:3":             {"newer", 1, 2, 3},
	} {
		if got, ok := Parse(customID); !ok || got != want || want.String() != customID {
			t.Errorf("%s is read as %+v, %v, and written as %s", customID, got, ok, want)
		}
	}
}

func TestMalformedIDsAreRefused(t *testing.T) {
	for name, customID := range map[string]string{
		"empty":                  "",
		"a part short":           "move:1:1",
		"a part too many":        "move:1:1:1:1",
		"no match":               "move::1:1",
		"a match past 63 bits":   "move:1y2p0ij32e8e8:1:1",
		"a negative version":     "move:1:-1:1",
		"a version past 31 bits": "move:1:2147483648:1",
		"an argument past 255":   "move:1:1:256",
	} {
		if got, ok := Parse(customID); ok {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

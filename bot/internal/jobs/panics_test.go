package jobs

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestCatch(t *testing.T) {
	if err := Catch(func() error { return io.EOF }); !errors.Is(err, io.EOF) || errors.Is(err, ErrPanic) {
		t.Errorf("an ordinary error became %v", err)
	}
	err := Catch(func() error { panic("a bug") })
	if !errors.Is(err, ErrPanic) {
		t.Fatalf("a panic became %v", err)
	}
	for _, part := range []string{"a bug", "panics_test.go"} {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("want %q in: %v", part, err)
		}
	}
}

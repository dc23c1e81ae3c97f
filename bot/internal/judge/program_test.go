//go:build unix

package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// TestMain lets this binary be the program under test.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "misbehave" {
		os.Exit(m.Run())
	}
	switch os.Args[2] {
	case "flood":
		for {
			fmt.Print("more and more and more and more and more and more\n")
		}
	case "crash":
		fmt.Fprint(os.Stderr, "oops\r\n")
		os.Exit(3)
	case "leave a child", "wait for a child": // which holds a pipe open for as long as it lives
		child := exec.CommandContext(context.Background(), os.Args[0], "misbehave", "hang")
		child.Stdout, child.ExtraFiles = os.Stdout, []*os.File{Must(os.OpenFile(os.Args[3], os.O_WRONLY, 0))}
		Must(0, child.Start())
		Must(child.ExtraFiles[0].WriteString("!"))
		if os.Args[2] == "wait for a child" {
			_ = child.Wait()
		}
	default:
		<-time.After(time.Hour)
	}
}

func misbehave(timeout time.Duration, args ...string) Program {
	return Command(append([]string{os.Args[0], "misbehave"}, args...), timeout)
}

func TestARunIsEnded(t *testing.T) {
	if run := Must(misbehave(time.Hour, "flood")(t.Context(), "")); run.Ending != Flooded {
		t.Errorf("a flood ended as %d", run.Ending)
	}
	if run := Must(misbehave(time.Millisecond, "hang")(t.Context(), "")); run.Ending != TimedOut {
		t.Errorf("a hang ended as %d", run.Ending)
	}
	if run := Must(misbehave(time.Hour, "crash")(t.Context(), "")); run != (Run{Errors: "oops\n", Ending: Crashed, Status: "exit status 3"}) {
		t.Errorf("a crash: %+v", run)
	}
}

func TestATimeoutThatLapsesBeforeTheStartIsATimeout(t *testing.T) {
	if run, err := misbehave(0, "hang")(t.Context(), ""); err != nil || run != (Run{Ending: TimedOut}) {
		t.Errorf("got %+v, %v", run, err)
	}
	missing := []string{filepath.Join(t.TempDir(), "missing")}
	if run, err := Command(missing, time.Hour)(t.Context(), ""); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing program got %+v, %v", run, err)
	}
}

func TestNoChildOutlivesARunOrAnInterruption(t *testing.T) {
	for _, how := range []string{"leave a child", "wait for a child"} {
		name := filepath.Join(t.TempDir(), "pipe")
		Must(0, syscall.Mkfifo(name, 0o600))
		ctx, interrupt := context.WithCancel(t.Context())
		done := make(chan error)
		go func() {
			_, err := misbehave(time.Hour, how, name)(ctx, "")
			done <- err
		}()

		pipe := Must(os.Open(name))
		Must(pipe.Read(make([]byte, 1)))
		if how == "wait for a child" {
			interrupt()
		}
		Must(0, <-done)
		Must(0, pipe.SetReadDeadline(time.Now().Add(time.Minute)))
		if _, err := io.ReadAll(pipe); err != nil {
			t.Errorf("%s: it is still alive: %v", how, err)
		}
		interrupt()
		pipe.Close()
	}
}

package judge

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// maxOutput is how much a run may print, on each stream.
const maxOutput = 1 << 20

// An Ending is how a run ended.
type Ending uint8

// The endings.
const (
	Exited Ending = iota
	Crashed
	TimedOut
	Flooded // it printed without end
)

// A Run is what a program did with one input.
type Run struct {
	Output, Errors string
	Ending         Ending
	Status         string // of a crash, as the system words it
}

// A Program runs on an input. Its error means that it could not be started.
type Program func(ctx context.Context, input string) (Run, error)

var errFlood = errors.New("too much output")

// Command returns the program that a command line starts. However a run ends, its children are ended too.
func Command(args []string, timeout time.Duration) Program {
	return func(ctx context.Context, input string) (run Run, err error) {
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()

		cmd := exec.CommandContext(ctx, args[0], args[1:]...)
		cmd.Stdin = strings.NewReader(input)
		cmd.WaitDelay = time.Second // for a child that holds the input open, and does not read it
		inOwnGroup(cmd)
		cmd.Cancel = func() error { return endGroup(cmd.Process) }

		// With pipes of its own, Wait returns when the program ends, whatever its children hold open.
		var readers sync.WaitGroup
		var pipes []*os.File
		for stream, text := range map[*io.Writer]*string{&cmd.Stdout: &run.Output, &cmd.Stderr: &run.Errors} {
			r, w, err := os.Pipe()
			if err != nil {
				return Run{}, err
			}
			defer r.Close()
			*stream, pipes = w, append(pipes, r, w)
			readers.Go(func() {
				data, _ := io.ReadAll(io.LimitReader(r, maxOutput+1)) // what came before any error still counts
				*text = strings.ReplaceAll(string(data), "\r\n", "\n")
				if len(data) > maxOutput {
					stop(errFlood)
				}
			})
		}

		startErr := cmd.Start()
		_, _ = pipes[1].Close(), pipes[3].Close()
		var exit error
		if startErr == nil {
			exit = cmd.Wait()
			_ = endGroup(cmd.Process) // most often nothing is left of it
		}
		timedOut := errors.Is(ctx.Err(), context.DeadlineExceeded)
		for _, pipe := range pipes {
			_ = pipe.SetReadDeadline(time.Now().Add(time.Second)) // for a child that has left the group
		}
		readers.Wait()

		switch {
		case errors.Is(startErr, context.DeadlineExceeded): // its time ran out before it could start
			return Run{Ending: TimedOut}, nil
		case errors.Is(context.Cause(ctx), errFlood):
			run.Ending = Flooded
		case exit == nil || errors.Is(exit, exec.ErrWaitDelay):
		case timedOut:
			run.Ending = TimedOut
		default:
			run.Ending, run.Status = Crashed, exit.Error()
		}
		return run, startErr
	}
}

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
)

// A load keeps a number of games live, and 32 presses in flight among them.
// Each game is a dealt row of 24, in a new channel with a new player.
type load struct {
	server  *Server
	players atomic.Int64
	idle    chan *regular
	// settled returns once the bot needs an interaction's token no longer.
	settled func(*standin.Interaction)
}

func (l *load) send(in *standin.Interaction, err error) (standin.Message, time.Duration) {
	start := time.Now()
	select {
	case <-Must(in, err).Answered():
	case <-time.After(time.Minute):
		panic("an interaction was not answered in time")
	}
	took := time.Since(start)
	if l.settled != nil {
		l.settled(in)
	}
	defer in.Forget()
	events := in.Events()
	answer := events[0]
	for _, advice := range events[1:] { // after a first loss; the stand-in would keep it
		l.server.Delete(advice.ID)
	}
	if answer.OnlyFor != 0 || len(answer.Rows) == 0 {
		panic("not a board: " + answer.Content)
	}
	return answer.Message, took
}

func (l *load) newGame() *regular {
	id := snowflake.ID(1000 + l.players.Add(1))
	r := &regular{Actor: standin.Actor{User: id, Guild: standin.Guild, Channel: id}}
	r.board, _ = l.send(l.server.Slash(r.Actor, "/play ends length:24"))
	return r
}

func newLoad(server *Server, games int, settled func(*standin.Interaction)) *load {
	l := &load{server: server, idle: make(chan *regular, games), settled: settled}
	for range games {
		l.idle <- l.newGame()
	}
	return l
}

// press returns each press's time to its answer, sorted, and the rate. Starting
// the games that replace finished ones takes time, but does not count as presses.
func (l *load) press(presses int) (times []time.Duration, perSecond float64) {
	times = make([]time.Duration, presses)
	var next atomic.Int64
	var workers sync.WaitGroup
	start := time.Now()
	for range 32 {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(presses); i = next.Add(1) - 1 {
				r := <-l.idle
				r.board, times[i] = l.send(l.server.Press(r.Actor, r.board, r.board.Rows[0][0].CustomID))
				if buttonID(r.board).Action != view.ButtonMove {
					l.server.Delete(r.board.ID)
					r = l.newGame()
				}
				l.idle <- r
			}
		})
	}
	workers.Wait()
	perSecond = float64(presses) / time.Since(start).Seconds()
	slices.Sort(times)
	return times, perSecond
}

// A measurement is how one bot did under the load.
type measurement struct {
	times      []time.Duration // sorted
	perSecond  float64
	cpu        time.Duration // of its whole process
	peakMB     float64
	boardBytes int
}

// measure loads a bot in a process of its own.
func measure(b *testing.B, games int, binary string, env ...string) (m measurement) {
	server := Start(b, standin.Config{})
	cmd, _ := spawn(b, server, binary, env...)
	l := newLoad(server, games, nil)
	m.times, m.perSecond = l.press(24_000)
	m.peakMB = peakMemory(b, cmd)
	m.boardBytes = len((<-l.idle).board.Content)

	Must(0, cmd.Process.Kill())
	_ = cmd.Wait() // it reports the kill
	m.cpu = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return m
}

// peakMemory returns the most that a process has had resident, in MB.
func peakMemory(b *testing.B, cmd *exec.Cmd) float64 {
	if runtime.GOOS != "linux" {
		b.Skip("peak memory is read from /proc")
	}
	status := Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)))
	return Must(strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)) * 1024 / 1e6
}

// onSlowDisk returns a script that runs a program with 5 ms added to each of its flushes.
func onSlowDisk(b *testing.B, binary string) string {
	strace, err := exec.LookPath("strace")
	if err != nil {
		b.Skip("the slow disk is simulated by strace")
	}
	const delay = " -D -f --seccomp-bpf -o /dev/null -e trace=fsync,fdatasync -e inject=fsync,fdatasync:delay_exit=5000 "
	script := filepath.Join(b.TempDir(), "slow")
	Must(0, os.WriteFile(script, []byte("#!/bin/sh\nexec "+strace+delay+binary+"\n"), 0o700))
	return script
}

func BenchmarkLoad(b *testing.B) {
	binary := buildSente(b)
	for _, name := range []string{"sqlite", "slow-disk", "postgres"} {
		database := storetest.SQLite
		if name == "postgres" {
			database = storetest.Postgres
		}
		for _, games := range []int{200, 2000} {
			b.Run(fmt.Sprint(name, "/", games), func(b *testing.B) {
				binary := binary
				if name == "slow-disk" {
					binary = onSlowDisk(b, binary)
				}
				for b.Loop() {
					databaseURL := database(b)
					tiny := measure(b, games, Must(os.Executable()), "SENTE_BASELINE_SIZE=0")
					sente := measure(b, games, binary, "DATABASE_URL="+databaseURL)
					sized := measure(b, games, Must(os.Executable()), fmt.Sprint("SENTE_BASELINE_SIZE=", sente.boardBytes))
					b.ReportMetric(sente.perSecond, "presses/s")
					b.ReportMetric(sente.perSecond/tiny.perSecond, "of-tiny-baseline")
					b.ReportMetric(sente.perSecond/sized.perSecond, "of-board-baseline")
					b.ReportMetric(float64(sente.cpu)/float64(sized.cpu), "cpu-ratio")
					b.ReportMetric(sente.peakMB, "peak-MB")
					for unit, share := range map[string]float64{"p50-ms": 0.5, "p99-ms": 0.99, "max-ms": 1} {
						b.ReportMetric(sente.times[int(share*float64(len(sente.times)-1))].Seconds()*1e3, unit)
					}
				}
			})
		}
	}
}

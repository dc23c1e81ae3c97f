package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// buildSente returns the path of the program, which is built once for all the tests.
func buildSente(tb testing.TB) string {
	if runtime.GOOS == "windows" {
		tb.Skip("this needs signals")
	}
	binary, err := program.path()
	if err != nil {
		tb.Fatal(err)
	}
	return binary
}

// spawn starts a bot in a process of its own, and returns once it is serving.
func spawn(tb testing.TB, server *Server, binary string, env ...string) (*exec.Cmd, *bytes.Buffer) {
	server.AddEmojis(picture.TileNames()...) // so it has tiles, and uploads none
	var before int
	server.Await(nil, func(s standin.Status) bool { before = s.Registrations; return s.Connected == 0 })
	cmd, log := exec.CommandContext(tb.Context(), binary), &bytes.Buffer{}
	cmd.Dir, cmd.Stderr = tb.TempDir(), log
	cmd.Env = append([]string{"DISCORD_TOKEN=" + standin.Token, "DISCORD_API_URL=" + server.URL()}, env...)
	Must(0, cmd.Start())
	tb.Cleanup(func() { _ = cmd.Wait() })
	Until(tb, "the process is serving", func() (ready bool) {
		server.Await(nil, func(s standin.Status) bool { ready = s.Registrations > before; return true })
		return ready
	})
	return cmd, log
}

// awaitReply returns the real process's reply. On a busy machine a deferral comes first.
func awaitReply(t *testing.T, in *standin.Interaction) standin.Message {
	t.Helper()
	isReply := func(e standin.Event) bool { return e.Kind != standin.Deleted && !e.Loading }
	Until(t, "the reply arrives", func() bool { return slices.ContainsFunc(in.Events(), isReply) })
	events := in.Events()
	return events[slices.IndexFunc(events, isReply)].Message
}

// answered counts those whose last command or press has brought a board. A deferral is no
// answer: whoever took it for one would press again on the old board, and waste a round.
func (c crowd) answered() (n int) {
	showsBoard := func(e standin.Event) bool { return len(e.Rows) > 0 }
	for _, r := range c {
		if r.last != nil && slices.ContainsFunc(r.last.Events(), showsBoard) {
			n++
		}
	}
	return n
}

func TestAKilledProcessLosesNoAcknowledgedMove(t *testing.T) {
	t.Parallel()
	binary, path := buildSente(t), storetest.SQLite(t)
	// The stand-in's clock stands still, so a slow machine misses no deadline.
	clock := clockwork.NewFakeClockAt(noon())
	server := Start(t, standin.Config{Clock: clock})
	players, rng := newCrowd(40), rand.New(rand.NewPCG(9, 9))
	command := "/play ends numbers:" + strings.Repeat("1 2 3 4 5 ", 8)
	audit := func() int {
		equal(t, "integrity", storetest.Open(t, path).Rows("PRAGMA integrity_check")[0], "ok")
		db := Must(store.Open(t.Context(), path))
		defer db.Close()
		return players.audit(t, server, db)
	}
	round := func(answers int) {
		for _, r := range players {
			r.act(server, command)
		}
		Until(t, "enough presses are answered", func() bool { return players.answered() >= answers })
	}
	for range 20 {
		cmd, _ := spawn(t, server, binary, "DATABASE_URL="+path)
		round(1 + rng.IntN(len(players)-1))
		Must(0, cmd.Process.Kill())
		_ = cmd.Wait()
		audit()
		clock.Advance(time.Second) // or the start-ups would add up to the rate limit
	}

	cmd, log := spawn(t, server, binary, "DATABASE_URL="+path)
	for range 22 { // the command, twenty moves, and one press on a board that a kill left behind
		round(len(players))
	}
	copied := filepath.Join(t.TempDir(), "copy.db")
	Must(0, store.Backup(t.Context(), path, copied))
	Must(0, cmd.Process.Signal(syscall.SIGTERM))
	if err := cmd.Wait(); err != nil || strings.Contains(log.String(), "level=ERROR") {
		t.Errorf("after SIGTERM: %v\n%s", err, log)
	}
	equal(t, "unfinished games", audit(), 0)
	equal(t, "results in the live backup", storetest.Open(t, copied).Rows("SELECT sum(wins + losses) FROM records")[0], "40")
	equal(t, "the database's mode", Must(os.Stat(path)).Mode().Perm(), 0o600)
}

func TestTheOperatorsToolsWorkBesideARunningBot(t *testing.T) {
	t.Parallel()
	binary, server := buildSente(t), Start(t, standin.Config{Clock: clockwork.NewFakeClockAt(noon())})
	running, _ := spawn(t, server, binary)
	tool := func(args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), binary, args...)
		cmd.Dir, cmd.Env = running.Dir, []string{}
		out, err := cmd.Output()
		return string(out), err
	}
	Until(t, "it is healthy", func() bool { out, err := tool("health"); return err == nil && out == "ok\n" })

	alice := server.Actor("alice")
	awaitReply(t, Must(server.Slash(alice, trap)))
	exported := func() int {
		var data struct{ Matches []json.RawMessage }
		Must(0, json.Unmarshal([]byte(Must(tool("privacy", "export", alice.User.String()))), &data))
		return len(data.Matches)
	}
	equal(t, "her games", exported(), 1)
	Must(tool("privacy", "delete", alice.User.String()))
	equal(t, "her games, once erased", exported(), 0)

	Must(0, running.Process.Kill())
	_ = running.Wait()
	_, err := tool("health")
	equal(t, "a killed bot's health", fmt.Sprint(err), "exit status 1")
}

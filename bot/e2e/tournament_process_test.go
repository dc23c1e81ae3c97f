package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// In each round the real process is killed just as Discord takes one of its posts,
// while a second one, on the same database, sweeps the same tournament.
func TestSixteenFinishATournamentThroughAKillInEveryRound(t *testing.T) {
	storetest.Each(t, func(t *testing.T, databaseURL string) {
		t.Parallel()
		binary, log, clock := buildSente(t), &channelLog{}, clockwork.NewFakeClockAt(time.Now())
		server := Start(t, standin.Config{Clock: clock, OnEvent: log.note})
		var cmd *exec.Cmd
		boot := func() {
			clock.Advance(time.Second) // for the stand-in's rate limit
			cmd, _ = spawn(t, server, binary, "DATABASE_URL="+databaseURL)
		}
		boot()
		w := bot.RealDeps()
		w.Claim = unclaimed
		second := Must(bot.New(t.Context(), bot.Config{Token: standin.Token, APIURL: server.URL(), DatabaseURL: databaseURL}, w))
		defer second.CloseDatabase() //nolint:errcheck // it has done its part
		defer second.Client.Close()
		directing, stopDirecting := context.WithCancel(t.Context())
		var director sync.WaitGroup
		director.Go(func() { second.Director.Run(directing) })
		defer director.Wait()
		defer stopDirecting()
		press := func(a standin.Actor, m standin.Message, label string) {
			for _, b := range m.Buttons() {
				if strings.HasPrefix(b.Label, label) {
					if in := Must(server.Press(a, m, b.CustomID)); label != "Start" { // the kill may come before its answer
						if answer := awaitReply(t, in); label == "Resign" {
							awaitReply(t, Must(server.Press(a, answer, answer.Buttons()[0].CustomID)))
						}
					}
				}
			}
		}
		db, host := storetest.Open(t, databaseURL), server.Actor("host")
		lobby := awaitReply(t, Must(server.Slash(host, "/tournament ends clock:120")))
		for i := range 16 {
			press(server.Actor(fmt.Sprint("p", i)), lobby, "Join")
		}

		for round := 1; round <= 4; round++ {
			var posts atomic.Int64
			killed := make(chan struct{})
			server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				if r.Method != http.MethodPost || !strings.Contains(r.URL.Path, "/channels/") || posts.Add(1) != int64(2*round-1) {
					next.ServeHTTP(w, r)
					return
				}
				next.ServeHTTP(httptest.NewRecorder(), r)
				Must(0, cmd.Process.Kill())
				close(killed)
			})
			if round == 1 {
				press(host, lobby, "Start")
			} else {
				db.Do("UPDATE tournaments SET revision = revision + 1, due_at = 1") // the break is over
			}
			select {
			case <-killed:
			case <-time.After(time.Minute):
				t.Fatalf("the post that brings round %d's kill never came", round)
			}
			_ = cmd.Wait()
			sweeping, stop := context.WithCancel(t.Context())
			var rival sync.WaitGroup
			rival.Go(func() {
				server.Await(sweeping.Done(), func(s standin.Status) bool { return s.Connected > 0 })
				for tick := time.Tick(50 * time.Millisecond); sweeping.Err() == nil; <-tick {
					_ = second.Director.Sweep(sweeping, store.Shard{Count: 1})
				}
			})
			boot()
			Until(t, "the boards are posted", func() bool { clock.Advance(time.Millisecond); return len(log.boards(round)) >= 8 })
			for _, board := range log.boards(round) {
				current := func() match.Match { return Must(second.Referee.Current(t.Context(), buttonID(board.Message).Match)) }
				// A player presses the board as they saw it when it was right, whatever lands on it afterwards.
				awaitCurrent := func() (seen standin.Message, m match.Match) {
					m = current()
					Until(t, "the board equals its match", func() bool {
						clock.Advance(time.Millisecond)
						seen, _ = server.Message(board.ID)
						return buttonID(seen).Match == m.ID && buttonID(seen).Version == m.Version
					})
					return seen, m
				}
				// Twice over, each moves and then the second player resigns.
				for _, label := range slices.Repeat([]string{"Left", "Left", "Resign"}, 2) {
					seen, m := awaitCurrent()
					player := standin.Actor{User: m.ToMove(), Guild: standin.Guild, Channel: standin.Channel}
					if label == "Resign" {
						player.User = m.Players[1]
					}
					press(player, seen, label)
					after := current()
					equal(t, "the press counted", after.ID != m.ID || after.Version != m.Version, true)
				}
				awaitCurrent()
			}
			Until(t, "the standings are posted", func() bool { clock.Advance(time.Millisecond); return len(log.with("tandings")) >= round })
			stop()
			rival.Wait()
		}
		Until(t, "it is settled", func() bool { return db.Rows("SELECT 1 FROM tournaments WHERE settled") != nil })
		Must(0, cmd.Process.Kill())

		pings := map[string]int{}
		for _, board := range log.with(", game 1 of 2") {
			for _, who := range board.Pinged {
				pings[who]++
			}
		}
		for who, n := range pings {
			equal(t, "pings of "+who, n, 4)
		}
		got := fmt.Sprint(len(pings), len(log.with("Round ")), len(log.with(", game 1 of 2")), len(log.with("tandings")), len(log.with("wins the tournament")))
		equal(t, "players, rounds, boards, standings and last words", got, "16 4 32 4 1")
		equal(t, "games", db.Rows("SELECT count(*) FROM matches WHERE status = 'decided'")[0], "64")
	})
}

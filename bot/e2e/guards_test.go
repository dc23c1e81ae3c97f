package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/command"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func TestStoppingFinishesWhatIsInFlight(t *testing.T) {
	release, running := make(chan struct{}), &atomic.Int64{}
	h := start(t, with(fullPack(release, running)))
	in := Must(h.server.Slash(h.alice, "/play nim first:bot"))
	Until(t, "it is solving", func() bool { return running.Load() == 1 })
	go func() {
		h.server.Await(nil, func(s standin.Status) bool { return s.Connected == 0 })
		close(release)
	}()
	h.stop()
	reply{t, in.Events()}.public("to move")
}

func TestAPanicCostsOneInteraction(t *testing.T) {
	var calls atomic.Int64
	h := start(t, with(nim{bytes: 1 << 20, onSolve: func(context.Context) {
		if calls.Add(1) == 1 {
			panic("boom")
		}
	}}))
	h.expectErrors = true
	board := h.say(h.alice, "/play nim").message()
	h.press(h.alice, board, "1").private("Sorry", "Reference")
	equal(t, "moves after the panic", len(h.match(board).Moves), 0)
	h.press(h.alice, board, "1").public("took 1")
	equal(t, "panics in the log", strings.Count(h.logged(), "boom"), 1)
}

func TestAFloodIsLimitedPrivately(t *testing.T) {
	h := start(t, func(h *harness) { h.deps.Limiter = command.NewLimiter() })
	for range 150 { // faster than anyone plays
		h.say(h.alice, "/board").private("no game")
		h.clock.Advance(350 * time.Millisecond)
	}
	for range 60 {
		h.say(h.alice, "/board")
	}
	h.say(h.alice, trap).private("too fast")
	h.say(h.bob, trap).public()
	h.pass(time.Second)
	h.say(h.alice, "/board").public()
}

func (h *harness) get(path string) string {
	resp, err := http.DefaultClient.Do(Must(http.NewRequestWithContext(h.Context(), http.MethodGet, "http://"+h.Metrics.Addr().String()+path, nil)))
	if err != nil {
		h.Fatal(err)
	}
	defer http.DefaultClient.CloseIdleConnections()
	defer resp.Body.Close()
	return fmt.Sprint(resp.StatusCode, " ", string(Must(io.ReadAll(resp.Body))))
}

func monitored(h *harness) { h.config.MetricsAddr = "127.0.0.1:0" }

func TestADatabaseFaultLeavesNoHalfMove(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db), monitored)
		h.expectErrors = true
		board := h.duel("ends numbers:1 2 3 clock:15")
		h.press(h.alice, board, "Left")
		h.press(h.bob, board, "Left")

		// In SQLite the last write of the transaction fails, as on a full disk.
		// PostgreSQL goes away altogether.
		const fails = ` BEGIN SELECT RAISE(ABORT, 'disk is full'); END`
		side, mends := h.db(), `DROP TRIGGER no_move; DROP TRIGGER no_probe`
		breaks := []string{`CREATE TRIGGER no_move BEFORE UPDATE ON matches` + fails, `CREATE TRIGGER no_probe BEFORE UPDATE ON installation` + fails}
		if _, rest, ok := strings.Cut(db, "/sente_test_"); ok {
			name, _, _ := strings.Cut("sente_test_"+rest, "?")
			side, mends = storetest.Open(t, os.Getenv("SENTE_TEST_POSTGRES")), "ALTER DATABASE "+name+" ALLOW_CONNECTIONS true"
			breaks = []string{"ALTER DATABASE " + name + " ALLOW_CONNECTIONS false", "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '" + name + "'"}
		}
		for _, statement := range breaks {
			side.Do(statement)
		}
		h.press(h.alice, board, "Take").private("Sorry")
		equal(t, "health", h.get("/healthz")[:13], "503 database:")
		h.pass(time.Minute)
		side.Do(mends)

		h.pass(time.Second)
		equal(t, "records of the failed move", len(h.db().Rows("SELECT 1 FROM records")), 0)
		h.press(h.alice, board, "Take").public(at(h.alice) + " wins, 4 to 2")
		equal(t, "health", h.get("/healthz"), "200 ok\n")
	})
}

func TestMetricsAndHealth(t *testing.T) {
	h := start(t, monitored)
	h.press(h.bob, h.say(h.alice, trap).message(), "Left")
	reconnect := h.disconnect()
	equal(t, "health", h.get("/healthz"), "503 gateway: shard 0 is disconnected\n")
	reconnect()
	metrics := h.get("/metrics")
	for _, want := range []string{
		`sente_interactions_total{kind="play ends",outcome="ok"} 1`, `sente_interactions_total{kind="button move",outcome="refused"} 1`,
		"sente_first_answer_seconds_count 2", "sente_live_games 1", "sente_queue_depth 0", "sente_gateway_reconnects_total 1",
	} {
		if !strings.Contains(metrics, want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
}

func TestARejectedTokenIsNotRetried(t *testing.T) {
	server := Start(t, standin.Config{})
	requests := server.Break("/", 0, nil)
	err := bot.Run(t.Context(), bot.Config{Token: "wrong", APIURL: server.URL(), DatabaseURL: storetest.SQLite(t)})
	if !errors.Is(err, discord.ErrBadToken) || requests.Load() != 1 {
		t.Errorf("got %v after %d requests", err, requests.Load())
	}
}

func TestCommandsInOneServer(t *testing.T) {
	h := start(t)
	h.config.GuildID = standin.Guild.String()
	h.restart(0)
	equal(t, "commands in the server", len(h.server.Commands(standin.Guild)), len(h.server.Commands(0)))
	h.awaitLog("global commands exist too", "scope=bot+applications.commands&permissions=274877959168")
	h.config.GuildID = ""
	h.restart(0)
	h.awaitLog("left over from DISCORD_GUILD_ID", standin.Guild.String())
}

package bot

import (
	"errors"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/try/standin"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
)

// check returns what sente check prints, and holds it to so many faults.
func (h *harness) check(check CheckConfig, faults int, parts ...string) {
	h.Helper()
	var out strings.Builder
	check.Out = &out
	h.clock.Advance(time.Second) // for the stand-in's rate limit
	err := runCheck(h.Context(), h.config, check, h.deps)
	if strings.Count(out.String(), "FAULT") != faults || errors.Is(err, ErrFaults) != (faults > 0) || strings.Contains(out.String(), standin.Token) {
		h.Fatalf("want %d faults, got %v:\n%s", faults, err, out.String())
	}
	reply{h, []standin.Event{{Message: standin.Message{Content: out.String()}}}}.says(parts...)
}

func TestCheckPostsRealSamplesBesideTheBot(t *testing.T) {
	var mu sync.Mutex
	seen, events := "", map[standin.EventKind]int{}
	h := start(t, withTiles, userInstalls, func(h *harness) {
		h.watch = func(e standin.Event) {
			mu.Lock()
			defer mu.Unlock()
			seen, events[e.Kind] = seen+describe(e)+strings.Join(e.Pinged, "PING"), events[e.Kind]+1
		}
	})
	logins := h.server.Break("/gateway", 0, nil)
	h.check(CheckConfig{Channel: "9"}, 0, "user installs are on", "all 142", "scope=bot+applications.commands", "integration_type=1", "ok    database")
	mu.Lock()
	defer mu.Unlock()
	reply{t, []standin.Event{{Message: standin.Message{Content: seen}}}}.
		says("[Accept]", "<:sente_", "```", "⏱", "[Rematch]", "<review.png>", "<table.png>", "<table.txt>", "[Daily puzzle]", "[Play it]",
			"[Try it][Results][Close]", "❤️❤️🖤", "<results.csv>")
	equal(t, "samples edited and deleted", [2]int{events[standin.Edited], events[standin.Deleted]}, [2]int{events[standin.Posted], events[standin.Posted]})
	equal(t, "uses of the gateway", logins.Load(), 0)
}

func TestCheckSaysWhatToDoAboutEachFault(t *testing.T) {
	h := start(t)
	h.check(CheckConfig{}, 1, "142 of 142 are missing")
	withTiles(h)

	h.server.SetCommands(standin.Guild, h.server.Commands(0)[0])
	h.check(CheckConfig{}, 1, "left over from DISCORD_GUILD_ID", "--remove-duplicates")
	h.check(CheckConfig{RemoveDuplicates: true}, 0, "removed the duplicates")
	h.check(CheckConfig{}, 0, "none twice")

	h.server.Break("/channels/", 9, Refuse(http.StatusForbidden, 50013))
	h.check(CheckConfig{Channel: "9"}, 1, "Send Messages")
	h.server.Break("/", 99, LoseRequest)
	h.check(CheckConfig{}, 1, "check the network")
	h.server.Inject(nil)

	h.server.Configure(standin.Settings{Endpoint: "https://example.invalid"})
	h.check(CheckConfig{}, 1, "Interactions Endpoint URL")
	h.config.Token = "wrong"
	h.check(CheckConfig{}, 1, "Reset Token", "ok    database")
	h.config.Token, h.config.DatabaseURL = "", tempFile(t, "sente.db", "not a database, but long enough to be taken for one")
	h.check(CheckConfig{}, 2, "DISCORD_TOKEN is not set", "FAULT database")
}

func TestCheckBeforeTheFirstStartFindsNoFaultAndCreatesNothing(t *testing.T) {
	var out strings.Builder
	path := storetest.SQLite(t)
	err := Check(t.Context(), Config{Token: standin.Token, APIURL: Start(t, standin.Config{}).URL(), DatabaseURL: path}, CheckConfig{Out: &out})
	if _, missing := os.Stat(path); err != nil || missing == nil {
		t.Errorf("got %v, and %v of the database:\n%s", err, missing, out.String())
	}
}

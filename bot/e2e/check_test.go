package e2e

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/check"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// check returns what sente check prints, and holds it to so many faults.
func (h *harness) check(options check.Options, faults int, parts ...string) reply {
	h.Helper()
	var out strings.Builder
	options.Out = &out
	h.clock.Advance(time.Second) // for the stand-in's rate limit
	err := check.Run(h.Context(), h.config, options, h.deps)
	if strings.Count(out.String(), "FAULT") != faults || errors.Is(err, check.ErrFaults) != (faults > 0) || strings.Contains(out.String(), standin.Token) {
		h.Fatalf("want %d faults, got %v:\n%s", faults, err, out.String())
	}
	return reply{h, []standin.Event{{Message: standin.Message{Content: out.String()}}}}.says(parts...)
}

func TestCheckPostsRealSamplesBesideTheBot(t *testing.T) {
	var mu sync.Mutex
	var pinged []string
	seen, events := "", map[standin.EventKind]int{}
	h := start(t, withTiles, userInstalls, func(h *harness) {
		h.watch = func(e standin.Event) {
			mu.Lock()
			defer mu.Unlock()
			seen += describe(e)
			pinged = append(pinged, e.Pinged...)
			events[e.Kind]++
		}
	})
	logins := h.server.Break("/gateway", 0, nil)
	h.check(check.Options{Channel: "9"}, 0, "user installs are on", "all 142", "scope=bot+applications.commands", "integration_type=1", "ok    database")
	mu.Lock()
	defer mu.Unlock()
	reply{t, []standin.Event{{Message: standin.Message{Content: seen}, Pinged: pinged}}}.
		says("[Accept]", "<:sente_", "```", "⏱", "[Rematch]", "<review.png>", "<table.png>", "<table.txt>", "[Daily puzzle]", "[Play it]",
			"[Try it][Results][Close]", "❤️❤️🖤", "<results.csv>").
		pings()
	equal(t, "samples edited and deleted", [2]int{events[standin.Edited], events[standin.Deleted]}, [2]int{events[standin.Posted], events[standin.Posted]})
	equal(t, "uses of the gateway", logins.Load(), 0)
}

func TestCheckSaysWhatToDoAboutEachFault(t *testing.T) {
	h := start(t)
	h.check(check.Options{}, 0, "note  tiles: 142 of 142 are still to come")
	withTiles(h)

	h.server.SetCommands(standin.Guild, h.server.Commands(0)[0])
	h.check(check.Options{}, 1, "left over from DISCORD_GUILD_ID", "--remove-duplicates")
	h.check(check.Options{RemoveDuplicates: true}, 0, "removed the duplicates")
	h.check(check.Options{}, 0, "none twice")

	h.server.Break("/channels/", 9, Refuse(http.StatusForbidden, 50013))
	h.check(check.Options{Channel: "9"}, 1, "Send Messages")
	h.server.Break("/", 99, LoseRequest)
	h.check(check.Options{}, 1, "check the network")
	h.server.Inject(nil)

	h.server.Configure(standin.Settings{Endpoint: "https://example.invalid"})
	h.check(check.Options{}, 1, "Interactions Endpoint URL")
	h.config.Token = "wrong"
	h.check(check.Options{}, 1, "Reset Token", "ok    database")
	h.config.Token, h.config.DatabaseURL = "", tempFile(t, "sente.db", "not a database, but long enough to be taken for one")
	h.check(check.Options{}, 2, "DISCORD_TOKEN is not set", "FAULT database")
}

func TestCheckBeforeTheFirstStartFindsNoFaultAndCreatesNothing(t *testing.T) {
	var out strings.Builder
	path := storetest.SQLite(t)
	err := check.Run(t.Context(), bot.Config{Token: standin.Token, APIURL: Start(t, standin.Config{}).URL(), DatabaseURL: path}, check.Options{Out: &out}, bot.RealDeps())
	if _, missing := os.Stat(path); err != nil || missing == nil {
		t.Errorf("got %v, and %v of the database:\n%s", err, missing, out.String())
	}
}

func TestCheckGivesTheTrueCauseOfAFailedSample(t *testing.T) {
	const first = "FAULT sample: a challenge and its board in ends could not be "
	for name, tt := range map[string]struct {
		method string
		fault  Fault
		want   string
		goesOn bool
	}{
		"a refused message": {"POST", Refuse(400, 50035), "posted: Discord answered 400, code 50035: injected; the message itself", true},
		"a refused edit":    {"PATCH", Refuse(400, 50035), "edited: Discord answered 400, code 50035: injected; the message itself", true},
		"AutoMod":           {"POST", Refuse(400, 200000), "posted: Discord answered 400, code 200000: injected; the server's AutoMod", true},
		"Discord's fault":   {"POST", Refuse(500, 0), "posted: Discord answered 500: injected; the fault is in Discord", true},
		"a category":        {"POST", Refuse(400, 50008), "posted: Discord answered 400, code 50008: injected; give --channel", false},
		"no such channel":   {"POST", Refuse(404, 10003), "posted: Discord answered 404, code 10003: injected; give --channel", false},
		"no permission":     {"POST", Refuse(403, 50013), "posted: Discord answered 403, code 50013: injected; Sente needs", false},
		"no access":         {"POST", Refuse(403, 50001), "posted: Discord answered 403, code 50001: injected; Sente needs", false},
		"a wrong type":      {"POST", Refuse(400, 50024), "posted: Discord answered 400, code 50024: injected; give --channel", false},
		"Discord's proxy":   {"POST", Refuse(403, 40333), "posted: Discord answered 403, code 40333: injected; Discord's proxy", false},
		"a bare 403":        {"POST", Refuse(403, 0), "posted: Discord answered 403: injected; Discord or a proxy", false},
		"a locked thread":   {"POST", Refuse(403, 160005), "posted: Discord answered 403, code 160005: injected; that thread", false},
		"a thread archived": {"POST", Refuse(400, 50083), "posted: Discord answered 400, code 50083: injected; that thread", false},
		"archived mid-way":  {"PATCH", Refuse(400, 50083), "edited: Discord answered 400, code 50083: injected; that thread", false},
		"a reset token":     {"POST", Refuse(401, 0), "posted: Discord answered 401: injected; the token was rejected", false},
		"a rate limit":      {"POST", RateLimit(3600), "posted: Discord answered 429, with a wait of 1h0m0s", false},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, withTiles)
			var once sync.Once
			h.server.Inject(Only(tt.method+" /api/v10/channels/", new(atomic.Int64), func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				serve := next.ServeHTTP
				once.Do(func() { serve = func(w http.ResponseWriter, r *http.Request) { tt.fault(w, r, next) } })
				serve(w, r)
			}))
			out := h.check(check.Options{Channel: "9"}, 1, first+tt.want).omits("network")
			equal(t, "it tried the others", strings.Contains(out.String(), "ok    sample"), tt.goesOn)
		})
	}
}

func TestCheckBlamesDiscordsProxyOnAnyRoute(t *testing.T) {
	h := start(t, withTiles)
	for _, route := range []string{"/applications/@me", "/commands", "/emojis"} {
		h.server.Break(route, 1, Refuse(http.StatusForbidden, 40333))
		h.check(check.Options{}, 1, "Discord's proxy blocked")
	}
}

func TestAnInterruptedCheckBlamesNothing(t *testing.T) {
	for route, want := range map[string]string{
		"GET /api/v10/applications/@me": "ok    settings",
		"/emojis":                       "ok    commands",
		"POST /api/v10/channels/":       "a challenge and its board in ends was interrupted, and may be left",
		"PATCH /api/v10/channels/":      "a challenge and its board in ends was interrupted, and has been deleted",
	} {
		t.Run(route, func(t *testing.T) {
			h := start(t, withTiles)
			h.stop()
			ctx, interrupt := context.WithCancel(t.Context())
			h.server.Inject(Only(route, new(atomic.Int64), func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				interrupt()
				Hang(w, r, next)
			}))

			var out strings.Builder
			err := check.Run(ctx, h.config, check.Options{Out: &out, Channel: "9"}, h.deps)
			if !errors.Is(err, check.ErrInterrupted) || strings.Contains(out.String(), "FAULT") || !strings.Contains(out.String(), want) {
				t.Errorf("got %v:\n%s", err, &out)
			}
		})
	}
}

func TestCheckNotesAMissingPolicy(t *testing.T) {
	h := start(t, withTiles)
	h.check(check.Options{}, 0, "note  privacy policy: there is none")
	withPolicy(h)
	h.check(check.Options{}, 0, "ok    privacy policy: "+policyAddress).omits("note")
}

func TestCheckPromisesNoTimeForTheTiles(t *testing.T) {
	h := start(t)
	h.check(check.Options{}, 0, "Discord makes it wait").omits("minutes")
	h.server.Break("/emojis", 1, RateLimit(3600))
	h.check(check.Options{}, 1, "a wait of 1h0m0s").omits("network")
}

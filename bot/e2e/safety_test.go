package e2e

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/check"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

func TestResigningARatedGameAsksFirstWhileTheClockRuns(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true clock:15")
	deadline := h.match(board).Deadline
	h.pass(5 * time.Second)
	h.pressStale(h.carol, board, "Resign").private("not your game")
	question := h.pressStale(h.alice, board, "Resign").private("[Yes, resign]").message()
	equal(t, "the deadline", h.match(board).Deadline, deadline)
	h.pressStale(h.carol, question, "Yes, resign").private("not your game")
	h.shows(board, "game 1 of 2", "to move")

	h.pressStale(h.alice, question, "Yes, resign").says("You resigned").omits("[Yes")
	h.shows(board, "game 2 of 2", at(h.alice)+" resigned")
}

func TestCancellingARunningTournamentAsksFirst(t *testing.T) {
	e := host(t, 4, "ends").begin()
	e.pressStale(e.bob, e.now(e.lobby), "Cancel").private("Only the host")
	question := e.pressStale(e.alice, e.now(e.lobby), "Cancel").private("[Yes, cancel]").message()
	e.pressStale(e.bob, question, "Yes, cancel").private("Only the host")
	e.pressStale(moderator(in(e.bob, 7)), question, "Yes, cancel").private("lapsed or been deleted")
	equal(t, "its status", e.stored().Status, tournament.Running)

	e.pressStale(e.alice, question, "Yes, cancel")
	e.shows(e.lobby, "cancelled")
}

func TestAGameThatGivesUpItsPlaceGoesOnInPrivate(t *testing.T) {
	for name, takePlace := range map[string]func(*harness){
		"to another's game": func(h *harness) {
			h.pass(match.GivesWayAfter)
			h.say(h.bob, trap).public("to move")
		},
		"to its player's own challenge": func(h *harness) {
			h.finish(h.duel("ends"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			board := h.say(h.alice, trap).message()
			seen := h.press(h.alice, board, "Left").message()
			takePlace(h)
			h.shows(board, "goes on in private")
			h.pressStale(h.alice, seen, "Left").private("`/board`")

			private := h.say(h.alice, "/board").private("took 1 (left)").message()
			h.finish(private)
			h.shows(private, at(h.alice)+" wins")
		})
	}
}

func TestANewGameResignsOnlyOneInWhichThePlayerHasMoved(t *testing.T) {
	h := start(t)
	unplayed := h.say(h.alice, trap+" first:bot").message()
	losing := h.say(h.alice, trap).omits("resigned").message()
	h.shows(unplayed, "No result")

	h.press(h.alice, losing, "Right")
	h.say(h.alice, trap).private("starting this one resigned it")
	h.shows(losing, at(h.alice)+" resigned")
	h.say(h.alice, "/stats").says("0 won, 1 lost")
}

func TestAnotherProgramsDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	for name, tables := range map[string][]string{
		"one of its own": {"CREATE TABLE invoices (id INTEGER)"},
		"one that uses goose": {
			"CREATE TABLE goose_db_version (id INTEGER, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP)",
			"INSERT INTO goose_db_version VALUES (1, 3, TRUE, NULL)",
			"CREATE TABLE matches (id INTEGER)",
		},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, url string) {
				db := storetest.Open(t, url)
				for _, statement := range tables {
					db.Do(statement)
				}

				_, err := bot.New(t.Context(), bot.Config{Token: standin.Token, DatabaseURL: url}, bot.RealDeps())
				if !errors.Is(err, store.ErrForeign) || !strings.Contains(err.Error(), filepath.Base(url)) {
					t.Errorf("got %v", err)
				}
				equal(t, "its tables", len(db.Tables()), 1)
				equal(t, "files beside it", len(Must(filepath.Glob(url+"-*"))), 0)
			})
		})
	}
}

// refusal runs a bot that must stop by itself, and returns why it did. One that serves instead gives nil.
func (h *harness) refusal() error {
	ctx, cancel := context.WithTimeout(h.Context(), time.Minute)
	defer cancel()
	return Must(bot.New(ctx, h.config, h.deps)).Run(ctx)
}

func TestAnotherApplicationsTokenIsRefusedUntilTheDataIsMoved(t *testing.T) {
	for name, change := range map[string][]string{
		"the database names another":                    {"UPDATE installation SET application_id = 7", "UPDATE guilds SET guild_id = 8"},
		"it names none, and knows only other servers":   {"UPDATE installation SET application_id = 0", "UPDATE guilds SET guild_id = 8"},
		"it names none, and shares one server of three": {"UPDATE installation SET application_id = 0", "INSERT INTO guilds VALUES (7, 0), (8, 0)"},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			Until(t, "its server is stored", func() bool { return len(h.db().Rows("SELECT 1 FROM guilds")) == 1 })
			h.stop()
			for _, statement := range change {
				h.db().Do(statement)
			}

			err := h.refusal()
			if !errors.Is(err, bot.ErrConfig) || !strings.Contains(err.Error(), "MOVE_TO_APPLICATION="+standin.App.String()) {
				t.Fatalf("got %v", err)
			}
			equal(t, "servers marked as left", len(h.db().Rows("SELECT 1 FROM guilds WHERE left_at > 0")), 0)

			h.config.MoveToApplication = standin.App.String()
			h.boot()
			h.config.MoveToApplication = ""
			h.restart(time.Second)
			h.say(h.alice, trap).public()
		})
	}
}

func TestAnotherApplicationsTokenIsRefusedAtReadyIfAProxyHidWhoseItIs(t *testing.T) {
	h := start(t)
	Until(t, "its server is stored", func() bool { return len(h.db().Rows("SELECT 1 FROM guilds")) == 1 })
	h.stop()
	h.db().Do("UPDATE installation SET application_id = 7; UPDATE guilds SET guild_id = 8")
	h.server.Break("/applications/@me", 99, Refuse(http.StatusNotFound, 0))

	if err := h.refusal(); !errors.Is(err, bot.ErrConfig) || !strings.Contains(err.Error(), "MOVE_TO_APPLICATION="+standin.App.String()) {
		t.Fatalf("got %v", err)
	}
	h.awaitLog("going on without the application's settings")
	equal(t, "servers marked as left", len(h.db().Rows("SELECT 1 FROM guilds WHERE left_at > 0")), 0)
}

func TestTheLogSaysWhichDatabaseAndWhatWasDoneToIt(t *testing.T) {
	h := start(t)
	h.awaitLog("version=", `msg="created a new database" database=`+h.config.DatabaseURL)
	h.restart(time.Second)
	h.awaitLog(`msg="opened the database" database=` + h.config.DatabaseURL)

	upgraded := startSerial(t, upgradedFrom(t, "../testdata/releases/3/sente.sqlite"))
	upgraded.awaitLog(`msg="migrated the database"`, "from=10")
}

func TestHealthFollowsADatabaseThatTakesNoWrites(t *testing.T) {
	h := start(t, monitored)
	h.db().Do("CREATE TRIGGER full_disk BEFORE UPDATE ON installation BEGIN SELECT RAISE(ROLLBACK, 'disk is full'); END")
	equal(t, "health, before any move has failed", h.get("/healthz"), "503 database: it takes no writes\n")
	h.db().Do("DROP TRIGGER full_disk")
	h.pass(time.Second)
	equal(t, "health, with no move since", h.get("/healthz"), "200 ok\n")
}

func TestTheBotOutlivesTheEndOfAllItsConnectionsToPostgreSQL(t *testing.T) {
	h := start(t, on(storetest.Postgres(t)))
	const others = " FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
	for range 3 {
		var asked []*standin.Interaction
		for range 8 { // so that every connection of its pool has just been used
			asked = append(asked, Must(h.server.Slash(h.alice, "/stats")))
		}
		for _, in := range asked {
			h.await(in)
		}

		h.db().Do("SELECT pg_terminate_backend(pid, 5000)" + others)
		for range 12 {
			h.say(h.alice, "/stats").public("Record of")
		}
	}
	h.db().Do("SELECT pg_terminate_backend(pid)" + others)
	h.refusesASecondCopy()
}

func TestCheckCallsAMalformedSettingABadOne(t *testing.T) {
	for _, config := range []bot.Config{{Token: `"quoted"`}, {Token: standin.Token, DatabaseURL: "sqlite:games.db"}} {
		config.APIURL = Start(t, standin.Config{}).URL()
		config.DatabaseURL = cmp.Or(config.DatabaseURL, storetest.SQLite(t))
		if err := check.Run(t.Context(), config, check.Options{Out: io.Discard}, bot.RealDeps()); !errors.Is(err, bot.ErrConfig) {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}

func TestAnUnlistedMembersPuzzlesAreNotShownToOthers(t *testing.T) {
	h := start(t)
	h.finish(h.say(h.alice, "/daily").message())
	h.say(h.bob, "/stats user:@alice").says("streak")
	h.say(manager(h.carol), "/settings unlist user:@alice")
	h.say(h.bob, "/stats user:@alice").omits("streak")
}

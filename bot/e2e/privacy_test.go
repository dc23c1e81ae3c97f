package e2e

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func TestExportAndDelete(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.alice.User = 0x1234_5678_9ABC_DEF0 // unlike any other number that is stored
		h.finish(h.say(h.alice, "/daily").message())
		h.finish(h.say(h.alice, trap).message())
		h.finish(h.say(h.alice, "/puzzle").message())
		rated := h.duel("ends rated:true")
		h.press(h.bob, rated, "Resign", "Resign")
		h.press(h.alice, rated, "Rematch")
		live, solo := h.duel(quickDuel), h.say(in(h.alice, 7), trap).message()
		pending := h.say(h.alice, "/challenge cards opponent:@carol").message()

		var export struct {
			User                             string `json:"user_id"`
			Matches, Records, Ratings, Pings []json.RawMessage
			Dailies                          []json.RawMessage `json:"daily_puzzles"`
			BestRun                          int               `json:"best_puzzle_run"`
			Servers                          []snowflake.ID    `json:"puzzle_server_ids"`
		}
		Must(0, json.Unmarshal([]byte(h.exportOf(h.alice)), &export))
		equal(t, "export", fmt.Sprint(export.User, len(export.Matches), len(export.Records), len(export.Ratings), len(export.Pings), len(export.Dailies)),
			fmt.Sprint(h.alice.User.String(), 8, 2, 1, 1, 1))
		equal(t, "puzzles", fmt.Sprint(export.BestRun, export.Servers), fmt.Sprint(1, []snowflake.ID{standin.Guild}))

		confirm := h.say(h.alice, "/privacy delete").private("[Delete]").message()
		h.shows(live, "to move")
		h.press(h.alice, confirm, "Delete").private("is erased")

		if found := h.db().Search(h.alice.User.String()); found != nil {
			t.Errorf("the ID is still in %q", found)
		}
		equal(t, "the ID is in a file", h.onDisk(h.alice), false)
		h.shows(live, at(h.bob)+" wins", "A former player resigned", "(Rematch)")
		h.shows(solo, "deleted")
		h.shows(pending, "withdrew")
		h.say(h.bob, "/stats").says("1 won, 2 lost", "**1338?**")
		h.say(h.alice, "/stats").says("No finished game")
	})
}

func TestALessonAndItsRefusedMovesAreKeptAsThePolicySays(t *testing.T) {
	h := start(t)
	lesson := h.say(h.alice, "/learn").message()
	h.press(h.alice, lesson, "Left").says("loses")
	h.finish(lesson)

	var export struct {
		Matches []struct {
			Refused []json.RawMessage `json:"refused_moves"`
		}
	}
	Must(0, json.Unmarshal([]byte(h.exportOf(h.alice)), &export))
	if len(export.Matches) != 1 || len(export.Matches[0].Refused) != 1 {
		t.Errorf("the export holds %s", export)
	}

	h.erase(h.alice)
	equal(t, "games left", len(h.db().Rows("SELECT 1 FROM matches")), 0)

	policy := string(Must(os.ReadFile("../../docs/privacy.md")))
	for _, stored := range []string{"`/learn` lessons", "refused moves"} {
		equal(t, "the policy names "+stored, strings.Contains(policy, stored), true)
	}
}

func TestAServersDataGoesThirtyDaysAfterTheBot(t *testing.T) {
	const month = 30 * 24 * time.Hour
	h := start(t)
	h.press(h.bob, h.duel("ends rated:true"), "Resign", "Resign")
	h.solveDaily(h.alice)
	h.configure()
	db := h.db()
	recorded := func(left int) {
		Until(t, "the change is recorded", func() bool {
			return len(db.Rows("SELECT 1 FROM guilds WHERE left_at > 0 AND guild_id = "+standin.Guild.String())) == left
		})
	}
	kept := func(when string, want int) { equal(t, "ratings "+when, len(db.Rows("SELECT 1 FROM ratings")), want) }

	Must(0, h.server.Announce(standin.Guild, "GUILD_DELETE", fmt.Sprintf(`{"id":"%d","unavailable":true}`, standin.Guild)))
	h.server.SetMember(5, true) // events are handled in order
	Until(t, "the outage has been seen", func() bool { return len(db.Rows("SELECT 1 FROM guilds WHERE guild_id = 5")) == 1 })
	h.pass(month)
	kept("after an outage", 2)

	h.server.SetMember(standin.Guild, false)
	recorded(1)
	h.pass(month - time.Hour)
	h.server.SetMember(standin.Guild, true)
	recorded(0)
	h.pass(month)
	kept("after being added back", 2)

	h.stop()
	h.server.SetMember(standin.Guild, false) // while the bot is offline
	h.boot()
	recorded(1)
	h.pass(month)
	if found := db.Search(standin.Guild.String() + " "); found != nil {
		t.Errorf("the server is still in %q", found)
	}
	kept("after removal", 0)
}

func (h *harness) onDisk(a standin.Actor) bool {
	return slices.ContainsFunc(Must(filepath.Glob(h.config.DatabaseURL+"*")), func(file string) bool {
		// Closing any handle on the database itself would drop this process's locks.
		data := Must(exec.CommandContext(h.Context(), "cat", file).Output())
		return bytes.Contains(data, binary.BigEndian.AppendUint64(nil, uint64(a.User)))
	})
}

func TestErasingDuringALongReadIsFinishedAfterIt(t *testing.T) {
	for _, restart := range []bool{false, true} {
		t.Run(fmt.Sprint("restart ", restart), func(t *testing.T) {
			h := start(t)
			h.alice.User = 0x1234_5678_9ABC_DEF0
			h.finish(h.say(h.alice, trap).message())
			endRead := h.db().Begin("SELECT count(*) FROM matches")
			h.erase(h.alice)
			if restart {
				h.restart(0)
			}
			h.finish(h.say(h.bob, trap).message())
			equal(t, "the ID is in a file during the read", h.onDisk(h.alice), true)
			endRead()
			h.pass(time.Second)
			equal(t, "the ID is in a file after it", h.onDisk(h.alice), false)
		})
	}
}

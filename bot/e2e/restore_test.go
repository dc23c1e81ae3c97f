package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func (h *harness) backUp() string {
	file := filepath.Join(h.TempDir(), "backup.db")
	Must(0, store.Backup(h.Context(), h.config.DatabaseURL, file))
	return file
}

func TestARestoreErasesAgainWhoeverHasErasedSince(t *testing.T) {
	h := start(t)
	h.erase(h.carol) // before the backup, which has her later game
	h.pass(time.Minute)
	h.finish(h.say(in(h.carol, 7), trap).message())
	h.finish(h.duel("ends rated:true"))
	h.duel("cards rated:true")
	backup := h.backUp()

	h.pass(time.Second)
	h.erase(h.alice)
	_, err := bot.Restore(t.Context(), h.config, backup, h.deps)
	equal(t, "beside the running bot", err, store.ErrInUse)

	h.stop()
	restored := Must(bot.Restore(t.Context(), h.config, backup, h.deps))
	equal(t, "people erased again", restored.Erased, 1)
	equal(t, "rated games that it stopped", restored.Stopped, 1)
	equal(t, "ratings from the one that it stopped", len(h.db().Rows("SELECT 1 FROM ratings WHERE kind = 'cards'")), 0)
	equal(t, "what it could not know", restored.Unknown, nil)
	equal(t, "erasures in the database that it kept", len(storetest.Open(t, restored.Kept).Rows("SELECT 1 FROM erasures")), 2)
	equal(t, "rows with her ID", len(h.db().Search(h.alice.User.String())), 0)

	h.boot()
	h.say(h.bob, "/leaderboard").says("`bob`").omits("alice")
	h.say(h.carol, "/stats").says("1 won")
	h.say(h.alice, "/daily").says("counts for nothing")
}

func TestErasuresOutliveTheRestoreOfABackupThatHasNoKey(t *testing.T) {
	const keyless = "../testdata/releases/3/sente.sqlite"
	h := start(t, upgradedFrom(t, keyless))
	newcomer := in(h.server.Actor("newcomer"), 77)
	newcomer.User = 7777777777 // whom only the later backup knows
	h.finish(h.say(newcomer, "/play ends").public("to move").message())
	later := h.backUp()
	h.pass(time.Second)
	h.erase(h.alice)
	h.erase(newcomer)
	h.stop()

	restored := Must(bot.Restore(t.Context(), h.config, storetest.CopyOf(t, keyless), h.deps))
	equal(t, "people erased from the keyless backup", restored.Erased, 1)
	h.restart(time.Second)
	h.stop()

	restored = Must(bot.Restore(t.Context(), h.config, later, h.deps))
	equal(t, "people erased from the later backup", restored.Erased, 2)
	equal(t, "what it could not know", restored.Unknown, nil)
	equal(t, "rows with the newcomer's ID", len(h.db().Search(newcomer.User.String())), 0)
}

func TestAnOldBackupKeepsItsFormatOnlyIfNoErasureWouldBeLost(t *testing.T) {
	h := start(t)
	old := storetest.CopyOf(t, "../testdata/releases/3/sente.sqlite")
	storetest.Open(t, old).Do("DELETE FROM matches; DELETE FROM tournaments")
	const format = "SELECT max(version_id) FROM goose_db_version"
	h.stop()
	equal(t, "it is upgraded with nothing to record", Must(bot.Restore(t.Context(), h.config, old, h.deps)).Upgraded, false)
	equal(t, "its last migration", h.db().Rows(format)[0], "10")

	h.config.DatabaseURL = storetest.CopyOf(t, old)
	h.boot()
	newcomer := h.alice
	newcomer.User = 7777777777
	h.finish(h.say(newcomer, "/play ends").message())
	later := h.backUp()
	h.pass(time.Second)
	h.erase(newcomer)
	h.stop()

	equal(t, "it is upgraded", Must(bot.Restore(t.Context(), h.config, old, h.deps)).Upgraded, true)
	equal(t, "people erased from the later backup", Must(bot.Restore(t.Context(), h.config, later, h.deps)).Erased, 1)
}

func TestARestoreSaysWhenItCannotKnowWhoHasErased(t *testing.T) {
	for name, spoil := range map[string]func(*harness){
		"the old database is damaged": func(h *harness) { Must(0, os.WriteFile(h.config.DatabaseURL, []byte("not SQLite at all"), 0o600)) },
		"it is gone":                  func(h *harness) { Must(0, os.Remove(h.config.DatabaseURL)) },
		"it is new": func(h *harness) {
			Must(0, os.Remove(h.config.DatabaseURL))
			h.boot()
			h.stop()
		},
		"the backup is too old": func(h *harness) { h.clock.Advance(store.ErasureKept + time.Hour) },
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			h.finish(h.say(h.alice, trap).message())
			backup := h.backUp()
			h.stop()
			spoil(h)

			equal(t, "it says so", Must(bot.Restore(t.Context(), h.config, backup, h.deps)).Unknown != nil, true)
			h.boot()
			h.say(h.alice, "/stats").says("1 won")
		})
	}
}

func TestABadBackupIsNeitherMadeNorRestored(t *testing.T) {
	h := start(t)
	h.finish(h.say(h.alice, trap).message())
	whole := Must(os.ReadFile(h.backUp()))
	h.stop()
	before := Must(os.ReadFile(h.config.DatabaseURL))

	foreign := storetest.SQLite(t)
	storetest.Open(t, foreign).Do("CREATE TABLE invoices (id INTEGER)")
	empty := tempFile(t, "empty.db", "")
	for _, file := range []string{empty, foreign, tempFile(t, "cut.db", string(whole[:len(whole)/2])), "nowhere.db", h.config.DatabaseURL} {
		_, err := bot.Restore(t.Context(), h.config, file, h.deps)
		equal(t, "restoring "+file+" fails", err != nil, true)
	}
	equal(t, "the database is as it was", bytes.Equal(Must(os.ReadFile(h.config.DatabaseURL)), before), true)

	for _, file := range []string{empty, foreign} {
		err := store.Backup(t.Context(), file, filepath.Join(t.TempDir(), "backup.db"))
		equal(t, "backing up "+file+" names it", strings.Contains(fmt.Sprint(err), file), true)
	}
}

func TestARestoreFindsSomebodyWhoseGamesHaveBeenDeleted(t *testing.T) {
	h := start(t)
	h.finish(h.say(h.alice, trap).message())
	h.db().Do("DELETE FROM matches")
	backup := h.backUp()
	h.pass(time.Second)
	h.erase(h.alice)
	h.stop()

	restored := Must(bot.Restore(t.Context(), h.config, backup, h.deps))
	equal(t, "it says that the backup's age is unknown", restored.Unknown != nil, true)
	equal(t, "rows with her ID", len(h.db().Search(h.alice.User.String())), 0)
}

func TestARestoreCancelsATournamentThatWasRunning(t *testing.T) {
	e := host(t, 4, "ends").begin()
	backup := e.backUp()
	e.stop()
	Must(bot.Restore(t.Context(), e.config, backup, e.deps))
	equal(t, "live games", len(e.db().Rows("SELECT 1 FROM matches WHERE status = 'live'")), 0)
	equal(t, "cancelled tournaments", len(e.db().Rows("SELECT 1 FROM tournaments WHERE status = 'cancelled'")), 1)
}

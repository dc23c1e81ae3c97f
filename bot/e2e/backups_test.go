package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// backups does the day's backup, and returns the files in the folder.
func (h *harness) backups(folder string) []string {
	h.Background.Backups.Do(h.Context())
	return Must(filepath.Glob(filepath.Join(folder, "*")))
}

func TestSevenDailyBackupsAreKeptAndOneRestores(t *testing.T) {
	h := start(t)
	folder := h.config.DatabaseURL + "-backups"
	h.finish(h.say(h.alice, trap).message())
	first := h.backups(folder)[0]
	equal(t, "the folder's mode", Must(os.Stat(folder)).Mode().Perm(), 0o700)
	equal(t, "the file's mode", Must(os.Stat(first)).Mode().Perm(), 0o600)
	Must(0, os.WriteFile(first+".part123", []byte("left by a crash"), 0o600))
	Must(0, os.WriteFile(filepath.Join(folder, "~mine.db"), nil, 0o600))
	for range 9 {
		h.pass(day)
		h.backups(folder)
	}
	kept := h.backups(folder)
	equal(t, "files: seven backups and the operator's", len(kept), 8)
	equal(t, "the oldest is of "+kept[0], strings.HasSuffix(kept[0], "2027-03-04.db"), true)

	h.finish(h.say(h.alice, trap).message())
	h.stop()
	Must(bot.Restore(t.Context(), h.config, kept[0], h.deps))
	h.config.BackupDir = "off"
	h.boot()
	h.say(h.alice, "/stats").says("1 won")
	h.pass(day)
	equal(t, "files once they are off", len(h.backups(folder)), 8)
	h.config.BackupDir = t.TempDir()
	h.restart(store.ErasureKept - day)
	equal(t, "files once they are too old", len(h.backups(folder)), 1)
}

func TestABackupThatFailsHarmsNothing(t *testing.T) {
	folder := t.TempDir()
	h := start(t, func(h *harness) { h.config.BackupDir = folder })
	h.expectErrors = true
	for range 7 {
		h.backups(folder)
		h.pass(day)
	}
	earlier := Must(filepath.Glob(filepath.Join(folder, "*")))
	next := strings.Replace(earlier[0], "03-01", "03-08", 1)
	Must(0, os.Rename(h.config.DatabaseURL, h.config.DatabaseURL+".away"))
	equal(t, "backups", len(h.backups(folder)), 7)
	Must(0, os.Rename(h.config.DatabaseURL+".away", h.config.DatabaseURL))
	h.finish(h.say(h.alice, trap).message())
	equal(t, "the newest, at the next try", h.backups(folder)[6], next)
}

func TestAnUpgradeIsBackedUpFirst(t *testing.T) {
	h := start(t, upgradedFrom(t, "../testdata/releases/3/sente.sqlite"))
	h.restart(day)
	made := Must(filepath.Glob(h.config.DatabaseURL + "-backups/*before-upgrade*"))
	equal(t, "backups", len(made), 1)
	equal(t, "its last migration", storetest.Open(t, made[0]).Rows("SELECT max(version_id) FROM goose_db_version")[0], "10")
}

func TestAnUpgradeWaitsForItsBackupAndKeepsOnlyTheLastTry(t *testing.T) {
	database := storetest.CopyOf(t, "../testdata/releases/3/sente.sqlite")
	config := bot.Config{Token: "token", DatabaseURL: database, BackupDir: tempFile(t, "no-folder", "")}
	_, err := bot.New(t.Context(), config, bot.RealDeps())
	equal(t, fmt.Sprint("it says why, in: ", err), strings.Contains(fmt.Sprint(err), "its backup failed"), true)

	var last string
	for try := range time.Duration(3) {
		last = Must(store.NewBackups(database, "").MakeBeforeMigration(t.Context(), noon().Add(try*time.Minute)))
	}
	equal(t, "the backups", fmt.Sprint(Must(filepath.Glob(database+"-backups/*"))), "["+last+"]")
}

func TestTheDaysBackupIsMadeAtTheStart(t *testing.T) {
	h := start(t, onTimers)
	h.awaitLog("backed up the database")
}

func TestBackupsThatKeepFailingAreReportedEachDay(t *testing.T) {
	h := start(t, func(h *harness) { h.config.BackupDir = tempFile(t, "no-folder", "") })
	h.expectErrors = true
	for range 5 {
		h.Background.Backups.Do(t.Context())
		h.pass(day / 2)
	}
	equal(t, "reports", strings.Count(h.logged(), "the backup failed"), 3)
}

func TestANewDatabaseLeavesTheOldOnesBackupsAloneForADay(t *testing.T) {
	h := start(t)
	folder := h.config.DatabaseURL + "-backups"
	old := h.backups(folder)[0]
	h.stop()
	Must(0, os.Remove(h.config.DatabaseURL))
	h.restart(store.ErasureKept)

	h.awaitLog("there are backups of an earlier one")
	equal(t, "the backups", fmt.Sprint(h.backups(folder)), "["+old+"]")
	h.pass(day)
	equal(t, "the old one is kept after that", slices.Contains(h.backups(folder), old), false)
}

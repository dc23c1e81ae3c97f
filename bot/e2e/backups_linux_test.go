package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
)

func TestABackupLeavesTheDatabaseRoomToGrow(t *testing.T) {
	h := start(t)
	h.stop()
	var disk syscall.Statfs_t
	Must(0, syscall.Statfs(h.config.DatabaseURL, &disk))
	// A hole takes no room, and SQLite ignores it. One copy of that size would fit, but not two.
	if err := os.Truncate(h.config.DatabaseURL, int64(disk.Bavail)*int64(disk.Bsize)/10*9); err != nil { //nolint:unconvert // it is an int32 on some systems
		t.Skip("this disk has no sparse files: ", err)
	}

	_, err := store.NewBackups(h.config.DatabaseURL, "").MakeDaily(t.Context(), noon())
	equal(t, fmt.Sprint("it says why, in: ", err), strings.Contains(fmt.Sprint(err), "too little free space"), true)
}

func TestABackupThatRunsOutOfRoomLeavesNothing(t *testing.T) {
	h := start(t)
	h.finish(h.say(h.alice, trap).message())
	folder := t.TempDir()

	// The limit on a file's size stands for a disk that fills up during the copy.
	script := fmt.Sprintf("ulimit -f 100; DATABASE_URL='%s' '%s' backup copy.db || echo status $?", h.config.DatabaseURL, buildSente(t))
	output := runScript(t, folder, script, nil)
	equal(t, "it fails, in "+output, strings.Contains(output, "copying") && strings.HasSuffix(output, "status 1\n"), true)
	equal(t, "files left", len(Must(os.ReadDir(folder))), 0)
	h.finish(h.say(h.alice, trap).message())
}

package store

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
)

// unprivileged makes permissions bind the rest of a test, even under root, and
// returns a database that it may only read. The thread ends with the test.
func unprivileged(t *testing.T) string {
	runtime.LockOSThread()
	if os.Geteuid() == 0 {
		const nobody = 65534
		Must(0, unix.Setfsuid(nobody))
	}
	path := made(t, filepath.Join(t.TempDir(), "sente.db"))
	Must(0, os.Chmod(path, 0o400))
	return path
}

func TestABackupNamesAFolderThatItCannotEnter(t *testing.T) {
	path, folder := unprivileged(t), filepath.Join(t.TempDir(), "closed")
	Must(0, os.Mkdir(folder, 0))
	wantError(t, Backup(t.Context(), path, filepath.Join(folder, "copy.db")), "cannot enter the backup's folder")
}

func TestInspectFindsAFileThatCannotBeWritten(t *testing.T) {
	if r := Inspect(t.Context(), unprivileged(t)); r.State != NotWritable {
		t.Errorf("got %+v", r)
	}
}

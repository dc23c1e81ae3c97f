package store

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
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

func TestAFileOfAnotherUserIsPermissionDenied(t *testing.T) {
	for name, tt := range map[string]struct {
		file string
		mode os.FileMode
	}{
		"a database that only they may read":  {"sente.db", 0},
		"a database that only they may write": {"sente.db", 0o400},
		"a log that they left":                {"sente.db-wal", 0},
		"an index that they left":             {"sente.db-shm", 0o400},
		"their folder":                        {".", 0o500},
	} {
		t.Run(name, func(t *testing.T) {
			path := unprivileged(t)
			Must(0, os.Chmod(path, 0o600))
			theirs := filepath.Join(filepath.Dir(path), tt.file)
			if _, err := os.Stat(theirs); err != nil {
				Must(0, os.WriteFile(theirs, nil, 0o600))
			}
			Must(0, os.Chmod(theirs, tt.mode))
			t.Cleanup(func() { _ = os.Chmod(theirs, 0o700) })

			want := theirs + ": permission denied"
			_, err := Open(t.Context(), path)
			wantError(t, err, want)
			report := Inspect(t.Context(), path)
			wantError(t, report.Err, want)
			if report.State != NotWritable {
				t.Errorf("its state is %s", report.State)
			}
			if tt.mode == 0 {
				wantError(t, Backup(t.Context(), path, path+".copy"), want)
			}
		})
	}
}

func TestInspectAgreesWithTheClaimAboutALockOfAnotherUser(t *testing.T) {
	for name, tt := range map[string]struct {
		database, lock string
		mode           os.FileMode
		shards         []int
		want           State
	}{
		"the lock on all shards":       {database: "sente.db", lock: "-lock", want: NotWritable},
		"one left by a lost database":  {database: "lost.db", lock: "-lock", want: NotWritable},
		"the lock on one of ours":      {database: "sente.db", lock: "-lock-1", shards: []int{0, 1}, want: NotWritable},
		"the lock on another's shard":  {database: "sente.db", lock: "-lock-2", shards: []int{0, 1}, want: Fine},
		"a lock that anybody may read": {database: "sente.db", lock: "-lock", mode: 0o444, want: Fine},
	} {
		t.Run(name, func(t *testing.T) {
			existing := unprivileged(t)
			Must(0, os.Chmod(existing, 0o600))
			path := filepath.Join(filepath.Dir(existing), tt.database)
			Must(0, os.WriteFile(path+tt.lock, nil, tt.mode))

			report := Inspect(t.Context(), path, tt.shards...)
			if report.State != tt.want {
				t.Fatalf("got %+v", report)
			}

			claim, err := ClaimShards(t.Context(), path, tt.shards)
			if tt.want == Fine {
				Must(claim, err).Release()
				return
			}
			want := path + tt.lock + ": permission denied"
			wantError(t, err, want)
			wantError(t, report.Err, want)
		})
	}
}

// closeFolder keeps the rest of a test from making files beside a database, and returns
// the error to expect.
func closeFolder(t *testing.T, database string) (want string) {
	folder := filepath.Dir(database)
	Must(0, os.Chmod(folder, 0o500))
	t.Cleanup(func() { _ = os.Chmod(folder, 0o700) })
	return folder + ": permission denied"
}

func TestAFolderThatBarsTheLogIsPermissionDenied(t *testing.T) {
	for name, hasLog := range map[string]bool{"no log": false, "a log without its index": true} {
		t.Run(name, func(t *testing.T) {
			path := unprivileged(t)
			Must(0, os.Chmod(path, 0o600))
			if hasLog {
				Must(0, os.WriteFile(path+"-wal", nil, 0o600))
			}
			want := closeFolder(t, path)

			wantError(t, Backup(t.Context(), path, filepath.Join(t.TempDir(), "copy.db")), want)
			wantError(t, Inspect(t.Context(), path).Err, want)
		})
	}
}

func TestABackupOfARunningBotNeedsNoRightToWriteInItsFolder(t *testing.T) {
	path := unprivileged(t)
	Must(0, os.Chmod(path, 0o600))
	running := Must(Open(t.Context(), path))
	defer running.Close()

	closeFolder(t, path)
	Must(0, Backup(t.Context(), path, filepath.Join(t.TempDir(), "copy.db")))
}

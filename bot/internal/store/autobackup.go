package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

const (
	dailyBackupsKept = 7
	// backupLife keeps a backup from outliving the record of an erasure that it would undo.
	backupLife = ErasureKept - 2*dayLength
)

// Backups are the automatic backups of a database. PostgreSQL has none.
type Backups struct {
	database, folder string
	off              bool
}

// NewBackups returns a database's backups in a folder, which is beside it for "". For "off"
// none is made. Those beside it always go when they are too old.
func NewBackups(database, folder string) Backups {
	if isPostgres(database) || database == InMemory {
		return Backups{off: true}
	}
	b := Backups{database: database, folder: folder, off: folder == "off"}
	if folder == "" || b.off {
		b.folder = b.defaultFolder()
	}
	return b
}

func (b Backups) defaultFolder() string { return b.database + "-backups" }

// MakeDaily makes the day's backup unless there is one, and returns its path if it did.
// Only then does it delete the oldest, so a failure costs none that may still be kept.
func (b Backups) MakeDaily(ctx context.Context, now time.Time) (string, error) {
	made, err := b.write(ctx, now.UTC().Format(time.DateOnly))
	return made, errors.Join(err, b.deleteOld(now))
}

// MakeBeforeMigration makes a backup if [Open] would migrate the database, and returns its path if it did.
func (b Backups) MakeBeforeMigration(ctx context.Context, now time.Time) (string, error) {
	if b.off || checkSource(ctx, b.database) != nil { // Open says what is wrong with it
		return "", nil
	}
	version, err := peekVersion(ctx, b.database)
	if errors.Is(err, ErrNewer) || version == latestVersion() {
		return "", nil
	}
	made, err := b.write(ctx, fmt.Sprint(now.UTC().Format(time.DateOnly+"-150405"), "-before-upgrade-from-", version))
	_ = b.deleteOld(now) // or a migration that keeps failing would fill the disk; the day's backup reports any fault
	return made, err
}

func (b Backups) write(ctx context.Context, label string) (string, error) {
	target := filepath.Join(b.folder, filepath.Base(b.database)+"-"+label+".db")
	if _, err := os.Stat(target); b.off || err == nil {
		return "", nil
	}
	if err := os.MkdirAll(b.folder, 0o700); err != nil {
		return "", err
	}

	source, err := os.Stat(b.database)
	if err != nil {
		return "", err
	}
	if !hasRoom(b.folder, 2*source.Size()) { // the copy must not take the room that the database needs
		return "", fmt.Errorf("%s has too little free space for a backup", fullPath(b.folder))
	}
	if err := Backup(ctx, b.database, target); err != nil {
		return "", err
	}
	return fullPath(target), nil
}

func (b Backups) deleteOld(now time.Time) error {
	if b.database == "" {
		return nil
	}
	return errors.Join(b.deleteOldIn(b.folder, now), b.deleteOldIn(b.defaultFolder(), now))
}

// names matches a backup's name: its date, any version that it was upgraded from, and any mark of a half-made one.
func (b Backups) names() *regexp.Regexp {
	return regexp.MustCompile(`^` + regexp.QuoteMeta(filepath.Base(b.database)) +
		`-(\d{4}-\d\d-\d\d)(?:-\d{6}-before-upgrade-from-(\d+))?\.db(\.part.*)?$`)
}

// Exist reports whether the folder holds any.
func (b Backups) Exist() bool {
	entries, _ := os.ReadDir(b.folder) // one that cannot be read is reported when a backup fails
	ours := b.names()
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return ours.MatchString(entry.Name()) })
}

// deleteOldIn keeps the newest dailies, and the newest backup from before each upgrade. It also
// deletes what a crash left half made, and touches no file of another name.
func (b Backups) deleteOldIn(folder string, now time.Time) error {
	entries, failures := os.ReadDir(folder)
	if errors.Is(failures, fs.ErrNotExist) {
		return nil
	}

	ours := b.names()
	oldestKept, today := now.Add(-backupLife).UTC().Format(time.DateOnly), now.UTC().Format(time.DateOnly)
	seen := map[string]int{} // by the version that an upgrade began from, or "" for the dailies
	for _, entry := range slices.Backward(entries) {
		name := ours.FindStringSubmatch(entry.Name())
		if name == nil || name[1] > today { // one from a wrong clock must not push out the others
			continue
		}
		date, series, isWhole := name[1], name[2], name[3] == ""
		kept := 1
		if series == "" {
			kept = dailyBackupsKept
		}
		if isWhole {
			seen[series]++
		}
		if !isWhole || date < oldestKept || seen[series] > kept {
			failures = errors.Join(failures, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return failures
}

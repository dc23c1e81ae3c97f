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
	// backupLife leaves a week in which a backup that is due to go can still be restored with every erasure known.
	backupLife = ErasureKept - 7*dayLength
)

// Backups are the automatic backups of a database. PostgreSQL has none.
type Backups struct {
	database, folder string
	off              bool
}

// NewBackups returns a database's backups in a folder, which is beside it for "". For "off"
// none is made, but those beside it still go when they are too old.
func NewBackups(database, folder string) Backups {
	if isPostgres(database) || database == InMemory {
		return Backups{off: true}
	}
	b := Backups{database: database, folder: folder, off: folder == "off"}
	if folder == "" || b.off {
		b.folder = database + "-backups"
	}
	return b
}

// MakeDaily makes the day's backup unless there is one, and returns its path if it did.
// Only then does it delete the oldest, so a failure costs none.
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
	return b.write(ctx, now.UTC().Format(time.DateOnly+"-150405")+"-before-upgrade")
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

// deleteOld also deletes what a crash left half made. It touches no file of another name.
func (b Backups) deleteOld(now time.Time) error {
	entries, failures := os.ReadDir(b.folder)
	if b.folder == "" || errors.Is(failures, fs.ErrNotExist) {
		return nil
	}

	ours := regexp.MustCompile(`^` + regexp.QuoteMeta(filepath.Base(b.database)) +
		`-(\d{4}-\d\d-\d\d)(-\d{6}-before-upgrade)?\.db(\.part.*)?$`)
	oldestKept := now.Add(-backupLife).UTC().Format(time.DateOnly)
	dailies := 0
	for _, entry := range slices.Backward(entries) {
		name := ours.FindStringSubmatch(entry.Name())
		if name == nil {
			continue
		}
		date, isDaily, isWhole := name[1], name[2] == "", name[3] == ""
		if isDaily && isWhole {
			dailies++
		}
		if !isWhole || date < oldestKept || isDaily && dailies > dailyBackupsKept {
			failures = errors.Join(failures, os.Remove(filepath.Join(b.folder, entry.Name())))
		}
	}
	return failures
}

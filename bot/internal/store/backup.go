package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Reasons why a backup is not attempted.
var (
	ErrNotSQLite    = errors.New("only SQLite can be backed up this way: use pg_dump for PostgreSQL")
	ErrBackupExists = errors.New("the backup file exists already: choose a new name")
)

var errEmpty = errors.New("it is empty, and holds none of Sente's data: check DATABASE_URL and the working folder")

// Backup writes a consistent copy of a SQLite database, which may be in use, to
// a new file. The file appears only once it is whole and on the disk.
func Backup(ctx context.Context, name, target string) (err error) {
	if isPostgres(name) {
		return ErrNotSQLite
	}
	if err := checkSource(ctx, name); err != nil {
		return err
	}
	_, err = os.Lstat(target)
	if err == nil {
		return ErrBackupExists
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot enter the backup's folder: %w", err)
	}

	db, err := openSQLite(name, "mode=ro")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	part, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".part*")
	if err != nil {
		return fmt.Errorf("creating the backup: %w", err)
	}
	defer os.Remove(part.Name())

	_, copyErr := db.ExecContext(ctx, `VACUUM INTO $1`, part.Name())
	syncErr := part.Sync()
	closeErr := part.Close()
	if err := blameFolder(name, copyErr); err != nil {
		return fmt.Errorf("SQLite needs a log beside the database, even to read it: %w", err)
	}
	if err := errors.Join(copyErr, syncErr, closeErr); err != nil {
		return fmt.Errorf("copying %s: %w", name, err)
	}
	return renameDurably(part.Name(), target)
}

// checkSource refuses a name that is not that of a SQLite file with Sente's data.
func checkSource(ctx context.Context, name string) error {
	if err := checkPath(name); err != nil {
		return err
	}

	_, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no database there: %w", err)
	}
	if err != nil {
		return fmt.Errorf("cannot reach the database: %w", err)
	}
	if err := checkFiles(name, readAccess); err != nil {
		return err
	}

	version, err := peekVersion(ctx, name)
	if err := blameFolder(name, err); err != nil {
		return fmt.Errorf("SQLite needs a log beside the database, even to read it: %w", err)
	}
	if err == nil && version == 0 {
		err = errEmpty
	}
	if err != nil && !errors.Is(err, ErrNewer) { // a copy of that is as good as any
		return fmt.Errorf("%s: %w", fullPath(name), err)
	}
	return nil
}

// renameDurably renames a file, and flushes the new name where the system allows that.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync() // Windows cannot
		_ = folder.Close()
	}
	return nil
}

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

// Backup writes a consistent copy of a SQLite database, which may be in use, to
// a new file. The file appears only once it is whole and on the disk.
func Backup(ctx context.Context, name, target string) (err error) {
	if isPostgres(name) {
		return ErrNotSQLite
	}
	if err := checkSource(name); err != nil {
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
	return os.Rename(part.Name(), target)
}

// checkSource refuses a name that is not that of an existing SQLite file.
func checkSource(name string) error {
	if err := checkPath(name); err != nil {
		return err
	}

	_, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no database to back up or copy: %w", err)
	}
	if err != nil {
		return fmt.Errorf("cannot reach the database: %w", err)
	}
	return checkFiles(name, readAccess)
}

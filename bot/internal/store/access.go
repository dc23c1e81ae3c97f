package store

import (
	"errors"
	"io/fs"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"
)

// An access is a right to a file.
type access string

// The rights, as errors word them.
const (
	readAccess  access = "read"
	writeAccess access = "write to"
)

// checkUsable names what keeps this user from reading and writing a SQLite database, if
// anything does. SQLite would say only "unable to open database file", or would open it
// read-only and fail at the first move.
func checkUsable(name string) error {
	if err := checkFiles(name, readAccess); err != nil {
		return err
	}
	if err := checkFiles(name, writeAccess); err != nil {
		return err
	}
	return checkFolder(name)
}

// checkFolder checks that SQLite can make a database's log, which even a reader needs.
func checkFolder(name string) error {
	return checkAccess(filepath.Dir(realPath(name)), writeAccess)
}

// checkStartable names what keeps this user from claiming these shards of a SQLite
// database and then opening it, if anything does.
func checkStartable(name string, shards []int) error {
	for _, lock := range locksFor(shards) {
		err := checkAccess(lock.file(name), readAccess) // a lock's file is opened only to read
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return checkUsable(name)
}

// blameFolder returns the folder's fault if that is why SQLite failed to read a database,
// and otherwise nil. It cannot be asked beforehand, since a log that exists needs no making.
func blameFolder(name string, readErr error) error {
	code := sqliteCode(readErr)
	if code != sqlite3.SQLITE_READONLY && code != sqlite3.SQLITE_CANTOPEN {
		return nil
	}
	return checkFolder(name)
}

// checkFiles checks a right to those of a database's files that exist.
func checkFiles(name string, right access) error {
	path := realPath(name)
	for _, suffix := range sqliteFiles() {
		err := checkAccess(path+suffix, right)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// realPath follows any links to a database, since its log and locks are beside the real file.
func realPath(name string) string {
	path, err := filepath.EvalSymlinks(name)
	if err != nil {
		return name // it is yet to be made, or whatever uses it will say what is wrong
	}
	return path
}

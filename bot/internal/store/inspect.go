package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// A State is what Inspect makes of a database.
type State string

// The states. Open would succeed on the first two.
const (
	Missing     State = "missing" // no file, or no tables: Open will create them
	Fine        State = "fine"
	Newer       State = "newer"
	Damaged     State = "damaged"
	Unreachable State = "unreachable" // also a mistyped name, with ErrBadURL
	NotWritable State = "not writable"
)

// A Report describes a database.
type Report struct {
	State    State
	Postgres bool
	// Version is the last migration that it has had, of the Latest that there are.
	Version, Latest int64
	// Err says what is wrong, unless it is Missing or Fine. It holds no password.
	Err error
}

// Inspect looks at the database that a DATABASE_URL names, which may be in use.
// It creates and migrates nothing.
func Inspect(ctx context.Context, name string) Report {
	r := Report{Postgres: isPostgres(name), Latest: latestVersion()}
	inspect := r.inspectSQLite
	if r.Postgres {
		inspect = r.inspectPostgres
	}
	switch r.State, r.Err = inspect(ctx, name); {
	case errors.Is(r.Err, ErrNewer):
		r.State = Newer
	case r.Err == nil && r.Version == 0:
		r.State = Missing
	case r.Err == nil:
		r.State = Fine
	}
	return r
}

// inspectSQLite returns an error, if there is one, and the state that it stands for.
func (r *Report) inspectSQLite(ctx context.Context, name string) (State, error) {
	if err := checkPath(name); err != nil || name == InMemory {
		return Unreachable, err
	}
	path, err := filepath.EvalSymlinks(name)
	if errors.Is(err, fs.ErrNotExist) {
		return NotWritable, checkWritable(filepath.Dir(name))
	} else if err != nil {
		return Unreachable, err
	}
	if err := r.readSQLite(ctx, path); err != nil {
		if code := sqliteCode(err); code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || errors.Is(err, errQuickCheck) {
			return Damaged, fmt.Errorf("%s is damaged, or is no SQLite database: %w", name, err)
		}
		return Unreachable, fmt.Errorf("%s: %w", name, err)
	}
	return NotWritable, errors.Join(checkWritable(path), checkWritable(filepath.Dir(path))) // its log goes beside it
}

var errQuickCheck = errors.New("quick_check failed")

func (r *Report) readSQLite(ctx context.Context, path string) error {
	options := "mode=ro"
	if _, err := os.Stat(path + "-wal"); err != nil {
		options += "&immutable=1" // nobody has it open, and even a reader would leave a log behind
	}
	db, err := openSQLite(path, options)
	if err != nil {
		return err
	}
	defer db.Close()
	if r.Version, err = readVersion(ctx, db, false); err != nil {
		return err
	}
	var verdict string
	if err = db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err == nil && verdict != "ok" {
		err = fmt.Errorf("%w: %s", errQuickCheck, verdict)
	}
	return err
}

// sqliteCode returns an error's primary result code, or 0.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xFF
	}
	return 0
}

func (r *Report) inspectPostgres(ctx context.Context, name string) (State, error) {
	db, err := openPostgres(ctx, name)
	if err != nil {
		return Unreachable, err
	}
	defer db.Close()
	if r.Version, err = readVersion(ctx, db, true); err != nil {
		return Unreachable, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var readOnly, creates, writes bool
	err = db.QueryRowContext(ctx, `SELECT current_setting('transaction_read_only') = 'on',
		coalesce(has_schema_privilege(current_schema(), 'CREATE'), FALSE),
		NOT EXISTS (SELECT `+visibleTables+` AND relname = 'matches' AND NOT
			(has_table_privilege(oid, 'INSERT') AND has_table_privilege(oid, 'UPDATE') AND has_table_privilege(oid, 'DELETE')))`,
	).Scan(&readOnly, &creates, &writes)
	switch {
	case err != nil:
		return Unreachable, err
	case readOnly:
		return NotWritable, errors.New("PostgreSQL is read-only here, as a replica is")
	case !creates && r.Version < r.Latest:
		return NotWritable, errors.New("the PostgreSQL user may not create tables: make it the database's owner")
	case !writes:
		return NotWritable, errors.New("the PostgreSQL user may not write to Sente's tables: make it their owner")
	default:
		return Fine, nil
	}
}

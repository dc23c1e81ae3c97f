package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A State is what Inspect makes of a database.
type State string

// The states. Open would succeed on the first two.
const (
	Missing     State = "missing" // no file, or no tables: Open will create them
	Fine        State = "fine"
	Newer       State = "newer"
	Foreign     State = "foreign"
	Damaged     State = "damaged"
	Unreachable State = "unreachable"  // also a mistyped name, with ErrBadURL
	NotWritable State = "not writable" // or not even readable
)

// A Report describes a database.
type Report struct {
	State    State
	Postgres bool
	// Version is the last migration that it has had, of the Latest that there are.
	Version, Latest int64
	// Application is the one whose data it holds, if that is known.
	Application snowflake.ID
	// Err says what is wrong, unless it is Missing or Fine. It holds no password.
	Err error
}

// Inspect looks at the database that a DATABASE_URL names, which may be in use.
// It creates and migrates nothing. The shards are those that the bot would claim.
func Inspect(ctx context.Context, name string, shards ...int) Report {
	r := Report{Postgres: isPostgres(name), Latest: latestVersion()}
	if r.Postgres {
		r.State, r.Err = r.inspectPostgres(ctx, name)
	} else {
		r.State, r.Err = r.inspectSQLite(ctx, name, shards)
	}

	switch {
	case errors.Is(r.Err, ErrNewer):
		r.State = Newer
	case errors.Is(r.Err, ErrForeign):
		r.State = Foreign
	case r.State == Fine && r.Version == 0:
		r.State = Missing
	}
	return r
}

// inspectSQLite sets r.Version, and returns the state with any error that explains it.
func (r *Report) inspectSQLite(ctx context.Context, name string, shards []int) (State, error) {
	if err := checkPath(name); err != nil {
		return Unreachable, err
	}
	if name == InMemory {
		return Missing, nil
	}

	path, err := filepath.EvalSymlinks(name)
	if errors.Is(err, fs.ErrNotExist) {
		if err := checkStartable(name, shards); err != nil {
			return NotWritable, err
		}
		return Missing, nil
	}
	if err == nil {
		err = checkFiles(path, readAccess)
	}
	if errors.Is(err, fs.ErrPermission) {
		return NotWritable, err
	}
	if err != nil {
		return Unreachable, err
	}

	err = r.readSQLite(ctx, path)
	if err := blameFolder(path, err); err != nil {
		return NotWritable, err
	}
	code := sqliteCode(err)
	if code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || errors.Is(err, errQuickCheck) {
		return Damaged, fmt.Errorf("%s is damaged, or is no SQLite database: %w", name, err)
	}
	if err != nil {
		return Unreachable, fmt.Errorf("%s: %w", name, err)
	}

	if err := checkStartable(path, shards); err != nil {
		return NotWritable, err
	}
	return Fine, nil
}

func (r *Report) readApplication(ctx context.Context, db *sql.DB) {
	_ = db.QueryRowContext(ctx, `SELECT application_id FROM installation`).Scan(&r.Application) // an old one has no such table
}

var errQuickCheck = errors.New("quick_check failed")

// readSQLite sets r.Version, and has SQLite check the file for damage.
func (r *Report) readSQLite(ctx context.Context, path string) error {
	db, err := openToRead(path)
	if err != nil {
		return err
	}
	defer db.Close()

	r.Version, err = readVersion(ctx, db, false)
	if err != nil {
		return err
	}

	r.readApplication(ctx, db)

	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %s", errQuickCheck, verdict)
	}
	return nil
}

// inspectPostgres sets r.Version, and returns the state with any error that explains it.
func (r *Report) inspectPostgres(ctx context.Context, name string) (State, error) {
	db, err := openPostgres(ctx, name)
	if err != nil {
		return Unreachable, err
	}
	defer db.Close()

	r.Version, err = readVersion(ctx, db, true)
	if err != nil {
		return Unreachable, fmt.Errorf("%s: %w", postgresName(ctx, db), err)
	}
	r.readApplication(ctx, db)
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	var readOnly, mayCreate, mayWrite bool
	err = db.QueryRowContext(ctx, `SELECT current_setting('transaction_read_only') = 'on',
		coalesce(has_schema_privilege(current_schema(), 'CREATE'), FALSE),
		NOT EXISTS (SELECT `+visibleTables+` AND relname = 'matches' AND NOT
			(has_table_privilege(oid, 'INSERT') AND has_table_privilege(oid, 'UPDATE') AND has_table_privilege(oid, 'DELETE')))`,
	).Scan(&readOnly, &mayCreate, &mayWrite)
	switch {
	case err != nil:
		return Unreachable, err
	case readOnly:
		return NotWritable, errors.New("PostgreSQL is read-only here, as a replica is")
	case !mayCreate && r.Version < r.Latest:
		return NotWritable, errors.New("the PostgreSQL user may not create tables: make it the database's owner")
	case !mayWrite:
		return NotWritable, errors.New("the PostgreSQL user may not write to Sente's tables: make it their owner")
	default:
		return Fine, nil
	}
}

// openToRead opens a SQLite file, and leaves nothing beside it.
func openToRead(path string) (*sql.DB, error) {
	if _, err := os.Stat(realPath(path) + "-wal"); err != nil {
		// With no log, nobody has it open. Even a reader would leave a log behind, unless it is immutable.
		return openSQLite(path, "mode=ro&immutable=1")
	}
	return openSQLite(path, "mode=ro")
}

// peekVersion is readVersion for a SQLite file that is not open.
func peekVersion(ctx context.Context, path string) (int64, error) {
	db, err := openToRead(path)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	return readVersion(ctx, db, false)
}

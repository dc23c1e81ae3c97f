package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// Restored says what Restore did.
type Restored struct {
	Kept    string // where the database that was replaced is now; empty if there was none
	Erased  int    // how many people were erased again
	Stopped int    // how many rated games and tournaments were ended with no result
	// Upgraded is set if the backup was of an older Sente, which cannot open it any more.
	Upgraded bool
	// Unknown is why it could not know who had erased their data since the backup, if it could not.
	Unknown error
}

// A Mender changes a backup by the rules of the games, before it becomes the database.
type Mender interface {
	// Stop ends a game with no result.
	Stop(ctx context.Context, id match.ID) error
	// Erase erases a user, whatever they are playing.
	Erase(ctx context.Context, user snowflake.ID, at time.Time) error
}

// Restore replaces a SQLite database that no bot is using with a backup, from which it first
// erases whoever has erased their data since. If it fails, the database is as it was.
func Restore(ctx context.Context, name, backup string, now time.Time, mender func(*Store) Mender) (restored Restored, err error) {
	if isPostgres(name) {
		return restored, errors.New("only SQLite can be restored this way: use pg_restore for PostgreSQL")
	}
	if err := checkBackup(ctx, name, backup); err != nil {
		return restored, err
	}
	claim, err := claimStopped(ctx, name)
	if err != nil {
		return restored, err
	}
	defer claim.Release()

	path := fullPath(realPath(name))
	next := path + ".restoring"
	removeSQLite(next) // an earlier try may have been killed
	defer removeSQLite(next)
	if err := Backup(ctx, backup, next); err != nil {
		return restored, err
	}
	onlyMigrated, err := restored.mend(ctx, path, next, now, mender)
	if err != nil {
		return restored, err
	}
	if onlyMigrated { // keep its format, so that the older Sente that made it can open it
		removeSQLite(next)
		if err := Backup(ctx, backup, next); err != nil {
			return restored, err
		}
	}

	restored.Kept, err = setAside(path, now)
	if err != nil {
		return restored, err
	}
	return restored, renameDurably(next, path)
}

func checkBackup(ctx context.Context, name, backup string) error {
	if err := checkSource(ctx, backup); err != nil {
		return err
	}
	if fullPath(realPath(backup)) == fullPath(realPath(name)) {
		return errors.New("that file is the database itself: name a backup of it")
	}
	if err := new(Report).readSQLite(ctx, backup); err != nil {
		return fmt.Errorf("the backup %s cannot be used: %w", backup, err)
	}
	return nil
}

// mend ends the next database's competitions, and carries the old one's erasures over to it.
// It reports whether a migration is all that has changed it.
func (r *Restored) mend(ctx context.Context, old, next string, now time.Time, mender func(*Store) Mender) (_ bool, err error) {
	s, err := Open(ctx, next)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	const selectLatest = `SELECT coalesce(max(erased_at), 0) FROM erasures`
	ownLatest, err := queryOne(ctx, s.read, scalar[int64], selectLatest)
	if err != nil {
		return false, err
	}
	m := mender(s)
	r.Stopped, err = s.stopCompetitions(ctx, now, m)
	if err == nil {
		err = r.eraseAgain(ctx, s, old, now, m)
	}
	if err != nil || s.foundVersion == latestVersion() {
		return false, err
	}

	// The backup as it was made lacks the erasures since, without which a later restore would undo them.
	latest, err := queryOne(ctx, s.read, scalar[int64], selectLatest)
	r.Upgraded = r.Stopped+r.Erased > 0 || latest > ownLatest
	return !r.Upgraded, err
}

// stopCompetitions ends the rated matches and tournaments that were under way. They have had
// their real ends since, and to let their clocks run out would make up others.
func (s *Store) stopCompetitions(ctx context.Context, now time.Time, m Mender) (count int, err error) {
	tournaments, err := selectRows(ctx, s.read, tournamentColumns, `tournaments WHERE status = 'running'`)
	if err != nil {
		return 0, err
	}
	for _, t := range tournaments {
		t.End(tournament.Cancelled, now)
		if err := s.SaveTournament(ctx, &t); err != nil {
			return 0, err
		}
	}

	live, err := queryAll(ctx, s.read, matchFields, s.selectMatches+`status = 'live' AND clock_ms > 0`)
	for _, game := range live {
		if game.Rules().Binding {
			count++
			err = errors.Join(err, m.Stop(ctx, game.ID))
		}
	}
	return count + len(tournaments), err
}

func (r *Restored) eraseAgain(ctx context.Context, s *Store, old string, now time.Time, m Mender) error {
	if _, err := os.Stat(old); errors.Is(err, fs.ErrNotExist) {
		r.Unknown = errors.New("there was no database here before")
		return nil
	}
	key, erasures, err := readErasures(ctx, old)
	if err != nil {
		r.Unknown = fmt.Errorf("the old database could not be read (%w)", err)
		return nil
	}
	ownKey, keyErr := queryOne(ctx, s.read, scalar[string], selectErasureKey)
	lastPlayed, playedErr := queryOne(ctx, s.read, scalar[instant], `SELECT coalesce(max(updated_at), 0) FROM matches`)
	switch {
	case keyErr != nil || playedErr != nil:
		return errors.Join(keyErr, playedErr)
	case ownKey == "":
		r.Unknown = errors.New("the backup was made before Sente kept a record of erasures")
		if _, err := s.exec(ctx, `UPDATE installation SET erasure_key = $1`, key); err != nil {
			return err
		}
	case ownKey != key:
		r.Unknown = errors.New("the backup is of another database than the one that it replaces")
	case now.Sub(time.Time(lastPlayed)) > ErasureKept:
		r.Unknown = errors.New("the backup has no game from the 35 days for which erasures are recorded")
	}
	r.Erased, err = s.eraseRecorded(ctx, key, erasures, m)
	return err
}

// eraseRecorded erases the users whose erasures s has not had, and records every erasure.
func (s *Store) eraseRecorded(ctx context.Context, key string, erasures []erasure, m Mender) (count int, err error) {
	users, err := s.users(ctx)
	if err != nil {
		return 0, err
	}
	ownKey, err := queryOne(ctx, s.read, scalar[string], selectErasureKey)
	if err != nil {
		return 0, err
	}
	keepsKey := ownKey == key // or else their hashes mean nothing here
	byHash := map[string]snowflake.ID{}
	for _, user := range users {
		byHash[hashUser(key, user)] = user
	}

	for _, e := range erasures {
		user, isStored := byHash[e.userHash]
		predatesBackup, err := s.ErasedSince(ctx, user, e.at)
		if err == nil && isStored && !predatesBackup {
			count++
			err = m.Erase(ctx, user, e.at)
		}
		if err == nil && keepsKey {
			err = s.run(ctx, e.write())
		}
		if err != nil {
			return count, err
		}
	}
	return count, nil
}

// users returns everybody whom the database names, some of them twice.
func (s *Store) users(ctx context.Context) ([]snowflake.ID, error) {
	users, err := queryAll(ctx, s.read, scalar[snowflake.ID], `SELECT first_id FROM matches UNION SELECT second_id FROM matches
		UNION SELECT user_id FROM records UNION SELECT user_id FROM ratings UNION SELECT user_id FROM titles
		UNION SELECT user_id FROM dailies UNION SELECT user_id FROM runs UNION SELECT user_id FROM members
		UNION SELECT user_id FROM exercise_attempts UNION SELECT setter_id FROM exercises
		UNION SELECT user_id FROM ladders UNION SELECT user_id FROM preferences
		UNION SELECT sender_id FROM pings UNION SELECT target_id FROM pings`)
	if err != nil {
		return nil, err
	}

	tournaments, err := selectRows(ctx, s.read, tournamentColumns, `tournaments`)
	for _, t := range tournaments {
		users = append(append(users, t.Host), t.Removed...)
		for _, e := range t.Entrants {
			users = append(users, e.User)
		}
	}
	return users, err
}

func readErasures(ctx context.Context, path string) (key string, erasures []erasure, err error) {
	db, err := openToRead(path)
	if err != nil {
		return "", nil, err
	}
	defer db.Close()

	old := newPool(db, 1)
	if version, err := readVersion(ctx, db, false); err == nil && version < erasuresSince {
		return "", nil, nil
	}
	key, err = queryOne(ctx, old, scalar[string], selectErasureKey)
	if err != nil {
		return "", nil, err
	}
	erasures, err = selectRows(ctx, old, erasureColumns, `erasures`)
	return key, erasures, err
}

// sqliteFiles returns what follows a database's name in the names of its files.
func sqliteFiles() []string { return []string{"", "-wal", "-shm"} }

func removeSQLite(path string) {
	for _, suffix := range sqliteFiles() {
		_ = os.Remove(path + suffix) // most often there is none
	}
}

// setAside renames a database with its log, and returns its new path: empty, if there is none.
func setAside(path string, now time.Time) (kept string, err error) {
	name := path + ".replaced-" + now.UTC().Format("20060102-150405.000")
	for _, suffix := range sqliteFiles() {
		err := os.Rename(path+suffix, name+suffix)
		if err == nil {
			kept = name
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}

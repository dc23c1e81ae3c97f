package store

import (
	"cmp"
	"context"
	"database/sql"
	"strconv"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

func dailyPuzzleFields(p *puzzle.Puzzle) values {
	return values{&p.Kind, &p.Setup, (*moveList)(&p.Moves), &p.Seed}
}

// DailyPuzzle returns a day's puzzle, or ErrNotFound if nobody has opened it.
func (s *Store) DailyPuzzle(ctx context.Context, day int) (puzzle.Puzzle, error) {
	return queryOne(ctx, s.read, dailyPuzzleFields, `SELECT kind, setup, moves, seed FROM daily_puzzles WHERE day = $1`, day)
}

// KeepDailyPuzzle stores a day's puzzle unless another process has, and returns the one that is stored.
func (s *Store) KeepDailyPuzzle(ctx context.Context, day int, p puzzle.Puzzle, now time.Time) (puzzle.Puzzle, error) {
	if _, err := s.exec(ctx, `INSERT INTO daily_puzzles (day, kind, setup, moves, seed, opened_at) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (day) DO NOTHING`, day, p.Kind, p.Setup, moveList(p.Moves), p.Seed, instant(now)); err != nil {
		return p, err
	}
	return s.DailyPuzzle(ctx, day)
}

// DailyOpened returns when a day's puzzle was stored, or ErrNotFound.
func (s *Store) DailyOpened(ctx context.Context, day int) (time.Time, error) {
	opened, err := queryOne(ctx, s.read, scalar[instant], `SELECT opened_at FROM daily_puzzles WHERE day = $1`, day)
	return time.Time(opened), err
}

// numberList reads whole numbers that have spaces between them.
type numberList []int

func (l *numberList) Scan(src any) error {
	var text sql.NullString
	err := text.Scan(src)
	for field := range strings.FieldsSeq(text.String) {
		n, parseErr := strconv.Atoi(field)
		*l, err = append(*l, n), cmp.Or(err, parseErr)
	}
	return err
}

// Ladders returns a user's ratings at the games whose puzzles they have played.
func (s *Store) Ladders(ctx context.Context, user snowflake.ID) ([]match.Ladder, error) {
	fields := func(l *match.Ladder) values {
		return values{&l.User, &l.Kind, &l.Rating, &l.Puzzles, (*numberList)(&l.Course)}
	}
	return queryAll(ctx, s.read, fields,
		`SELECT user_id, kind, rating, played, course FROM ladders WHERE user_id = $1 ORDER BY kind`, user)
}

func ladderWrite(l match.Ladder) statement {
	return write(`INSERT INTO ladders (user_id, kind, rating, played, course)
		VALUES ($1, $2, $3, 1, $4) ON CONFLICT (user_id, kind)
		DO UPDATE SET rating = $3, played = ladders.played + 1, course = ladders.course || ' ' || excluded.course`,
		l.User, l.Kind, l.Rating, strconv.Itoa(l.Rating))
}

// Preferences are what a user has chosen, wherever they play.
type Preferences struct {
	Zone  puzzle.Zone // in which they last opened a daily puzzle
	Pings bool        // of slow games
}

// Preferences returns a user's, which are stored only once they differ from the defaults.
func (s *Store) Preferences(ctx context.Context, user snowflake.ID) (Preferences, error) {
	fields := func(p *Preferences) values { return values{&p.Zone, &p.Pings} }
	return queryOneOr(ctx, s.read, fields, Preferences{Pings: true},
		`SELECT zone, pings FROM preferences WHERE user_id = $1`, user)
}

// KeepZone notes the zone in which a user is playing.
func (s *Store) KeepZone(ctx context.Context, user snowflake.ID, zone puzzle.Zone) error {
	known, err := s.Preferences(ctx, user)
	if err != nil || known.Zone == zone {
		return err
	}
	return s.run(ctx, write(`INSERT INTO preferences (user_id, zone) VALUES ($1, $2)
		ON CONFLICT (user_id) DO UPDATE SET zone = $2`,
		user, string(zone)))
}

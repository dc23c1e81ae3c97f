package store

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Record counts one player's results at one game against one kind of opponent.
type Record struct {
	Kind         string
	Level        games.Level // empty against people
	Assisted     bool
	Wins, Losses int
}

// Records returns a user's records, added up over all servers and DMs.
func (s *Store) Records(ctx context.Context, user snowflake.ID) ([]Record, error) {
	return all(ctx, s.read, func(r *Record) values { return values{&r.Kind, &r.Level, &r.Assisted, &r.Wins, &r.Losses} },
		`SELECT kind, level, assisted, sum(wins), sum(losses) FROM records WHERE user_id = $1
		 GROUP BY kind, level, assisted ORDER BY kind, level, assisted`, user)
}

// A Standing is a rating, and whose it is.
type Standing struct {
	User, Guild snowflake.ID
	Kind        string
	match.Rating
}

const (
	standingColumns = `user_id, guild_id, kind, rating, deviation, volatility, matches, updated_at`
	selectStandings = `SELECT ` + standingColumns + ` FROM ratings WHERE `
)

func standingFields(s *Standing) values {
	return values{&s.User, &s.Guild, &s.Kind, &s.Value, &s.Deviation, &s.Volatility, &s.Matches, (*instant)(&s.Updated)}
}

// Standings returns a user's ratings in every server.
func (s *Store) Standings(ctx context.Context, user snowflake.ID) ([]Standing, error) {
	return all(ctx, s.read, standingFields, selectStandings+`user_id = $1 ORDER BY guild_id, kind`, user)
}

// Leaders returns a server's highest ratings at one game.
func (s *Store) Leaders(ctx context.Context, guild snowflake.ID, kind string, limit int) ([]Standing, error) {
	return all(ctx, s.read, standingFields,
		selectStandings+`guild_id = $1 AND kind = $2 ORDER BY rating DESC, user_id LIMIT $3`, guild, kind, limit)
}

// An Attempt is somebody's first try at a daily puzzle.
type Attempt struct {
	Day     int
	Match   match.ID
	Outcome Outcome
}

// An Outcome is how an attempt went.
type Outcome string

// The outcomes.
const (
	Unfinished Outcome = "open"
	Solved     Outcome = "solved"
	Missed     Outcome = "missed"
)

// Attempts returns a user's attempts, the latest first.
func (s *Store) Attempts(ctx context.Context, user snowflake.ID) ([]Attempt, error) {
	return all(ctx, s.read, func(a *Attempt) values { return values{&a.Day, &a.Match, &a.Outcome} },
		`SELECT day, match_id, outcome FROM dailies WHERE user_id = $1 ORDER BY day DESC`, user)
}

// Streak returns for how many days in a row attempts were solved, up to the
// given day or, while that one can still be solved, the day before.
func Streak(attempts []Attempt, day int) int {
	attempts = slices.DeleteFunc(slices.Clone(attempts), func(a Attempt) bool {
		return a.Day > day || a.Day == day && a.Outcome == Unfinished
	})
	if len(attempts) > 0 && attempts[0].Day < day {
		day--
	}
	for streak, a := range attempts {
		if a.Day != day-streak || a.Outcome != Solved {
			return streak
		}
	}
	return len(attempts)
}

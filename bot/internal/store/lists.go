package store

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A ListQuery asks for the top of one of a server's lists.
type ListQuery struct {
	Guild snowflake.ID
	Asker snowflake.ID // whose own entry is wanted too
	Limit int
}

// A listSource says where a list comes from.
type listSource struct {
	// from follows FROM, and ends in a condition. It has user_id and name, and takes args.
	from string
	args values
	// columns are those after the user and the name, and fields says where in an entry they go.
	columns string
	fields  func(*match.Entry) values
	// sortedBy is the column that the list is sorted by, downwards.
	sortedBy string
	// leastAbove returns the least value of that column that gives a higher score than an entry's.
	leastAbove func(match.Entry) any
}

// counted is the source of a list whose score is a column of whole numbers.
func counted(column, from string, args ...any) listSource {
	return listSource{
		from:       from,
		args:       args,
		columns:    column,
		fields:     func(e *match.Entry) values { return values{&e.Score} },
		sortedBy:   column,
		leastAbove: func(e match.Entry) any { return e.Score + 1 },
	}
}

// next returns the placeholder that follows the source's own.
func (l listSource) next() string { return "$" + strconv.Itoa(len(l.args)+1) }

// entries returns the rows that a further clause picks, which has one argument.
func (l listSource) entries(ctx context.Context, r runner, clause string, arg any) ([]match.Entry, error) {
	fields := func(e *match.Entry) values { return append(values{&e.User, &e.Name}, l.fields(e)...) }
	query := `SELECT user_id, coalesce(name, ''), ` + l.columns + ` FROM ` + l.from + clause
	entries, err := queryAll(ctx, r, fields, query, append(slices.Clone(l.args), arg)...)
	for i, e := range entries {
		if e.Rating.Matches > 0 { // ratings that look equal are equal
			entries[i].Score = e.Rating.Rounded()
		}
	}
	return entries, err
}

// top returns the highest entries of all these sources together. Each is a stretch of an
// index, which is sorted only within it.
func (s *Store) top(ctx context.Context, limit int, sources ...listSource) (top []match.Entry, err error) {
	for _, source := range sources {
		found, err := source.entries(ctx, s.read, ` ORDER BY `+source.sortedBy+` DESC, user_id LIMIT `+source.next(), limit)
		if err != nil {
			return nil, err
		}
		top = append(top, found...)
	}
	if len(sources) > 1 {
		slices.SortFunc(top, func(a, b match.Entry) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.User, b.User))
		})
		// Somebody whose result came between two of the queries may be in both.
		top = slices.CompactFunc(top, func(a, b match.Entry) bool { return a.User == b.User })
	}
	top = top[:min(limit, len(top))]
	match.NumberPlaces(top)
	return top, nil
}

// list returns the top of a list, and the asker's entry if that is further down.
func (s *Store) list(ctx context.Context, q ListQuery, sources ...listSource) (match.List, error) {
	top, err := s.top(ctx, q.Limit, sources...)
	list := match.List{Top: top}
	askerIsShown := slices.ContainsFunc(top, func(e match.Entry) bool { return e.User == q.Asker })
	if err != nil || askerIsShown || len(top) < q.Limit {
		return list, err
	}
	for _, source := range sources {
		own, err := source.entries(ctx, s.read, ` AND user_id = `+source.next(), q.Asker)
		if err != nil {
			return list, err
		}
		if len(own) > 0 {
			list.Own = &own[0]
			list.Own.Place, err = s.placeOf(ctx, own[0], sources)
			return list, err
		}
	}
	return list, nil
}

// placeOf counts those who are ahead of an entry, so its cost grows with their number.
func (s *Store) placeOf(ctx context.Context, e match.Entry, sources []listSource) (int, error) {
	place := 1
	for _, source := range sources {
		query := `SELECT count(*) FROM ` + source.from + ` AND ` + source.sortedBy + ` >= ` + source.next()
		ahead, err := queryOne(ctx, s.read, scalar[int], query, append(slices.Clone(source.args), source.leastAbove(e))...)
		if err != nil {
			return 0, err
		}
		place += ahead
	}
	return place, nil
}

// withNames follows a table that has no names. Somebody who is no member has not been unlisted.
const withNames = ` LEFT JOIN members USING (guild_id, user_id) WHERE guild_id = $1 AND coalesce(listed, TRUE)`

// Leaders returns a server's highest ratings at one game.
func (s *Store) Leaders(ctx context.Context, q ListQuery, kind string) (match.List, error) {
	return s.list(ctx, q, listSource{
		from:    `ratings` + withNames + ` AND kind = $2`,
		args:    values{q.Guild, kind},
		columns: `rating, deviation, volatility, matches, updated_at`,
		fields: func(e *match.Entry) values {
			r := &e.Rating
			return values{&r.Value, &r.Deviation, &r.Volatility, &r.Matches, (*instant)(&r.Updated)}
		},
		sortedBy:   `rating`,
		leastAbove: func(e match.Entry) any { return float64(e.Score) + 0.5 },
	})
}

// Champions returns those who have won the most of a server's tournaments.
func (s *Store) Champions(ctx context.Context, q ListQuery) (match.List, error) {
	return s.list(ctx, q, counted(`won`, `titles`+withNames, q.Guild))
}

// BestRuns returns a server's longest runs of puzzles.
func (s *Store) BestRuns(ctx context.Context, q ListQuery) (match.List, error) {
	return s.list(ctx, q, counted(`best_run`, `members WHERE guild_id = $1 AND listed AND best_run > 0`, q.Guild))
}

// streaksAlive returns the sources of the streaks that are alive on a day, with a further condition. Each
// is a stretch of an index. One lasts two days past its last solve, which may be ahead by two in another zone.
func streaksAlive(guild snowflake.ID, day int, condition string, args ...any) (sources []listSource) {
	for until := day; until <= day+4; until++ {
		sources = append(sources, counted(`streak`, `members WHERE guild_id = $1 AND listed AND alive_until = $2`+condition,
			append(values{guild, until}, args...)...))
	}
	return sources
}

// Streaks returns a server's longest streaks that are still alive today.
func (s *Store) Streaks(ctx context.Context, q ListQuery, today int) (match.List, error) {
	return s.list(ctx, q, streaksAlive(q.Guild, today, ``)...)
}

// YesterdaysSolvers returns those of a server who solved the puzzle of the day before today, by their streaks.
func (s *Store) YesterdaysSolvers(ctx context.Context, guild snowflake.ID, today, limit int) ([]match.Entry, error) {
	const lives = `(SELECT lives FROM dailies WHERE dailies.user_id = members.user_id AND day = $3 AND outcome = 'solved')`
	sources := streaksAlive(guild, today-1, ` AND `+lives+` IS NOT NULL`, today-1)
	for i := range sources {
		sources[i].columns += `, ` + lives
		sources[i].fields = func(e *match.Entry) values { return values{&e.Score, &e.Lives} }
	}
	return s.top(ctx, limit, sources...)
}

// Week returns those who have kept the most lives in the dailies from Monday to today.
func (s *Store) Week(ctx context.Context, q ListQuery, today int) (match.List, error) {
	return s.list(ctx, q, counted(`kept`, `(SELECT user_id, name, sum(lives) AS kept FROM members JOIN dailies USING (user_id)
		WHERE guild_id = $1 AND listed AND alive_until >= $2 AND day BETWEEN $2 AND $3 AND outcome = 'solved'
		GROUP BY user_id, name) AS week WHERE kept > 0`, q.Guild, puzzle.Monday(today), today))
}

// Climbers returns a server's highest ratings on one game's ladder.
func (s *Store) Climbers(ctx context.Context, q ListQuery, kind string) (match.List, error) {
	return s.list(ctx, q, counted(`rating`,
		`members JOIN ladders USING (user_id) WHERE guild_id = $1 AND listed AND puzzles AND kind = $2`, q.Guild, kind))
}

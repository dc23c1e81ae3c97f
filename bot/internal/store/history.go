package store

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// matchesOf yields a user's matches, the oldest first. It lists them once, at 16
// bytes each, and then reads a page at a time: so no read stays open while the
// caller works, and a game that moves meanwhile is neither missed nor repeated.
func (s *Store) matchesOf(ctx context.Context, user snowflake.ID) iter.Seq2[match.Match, error] {
	const pageSize = 100
	return func(yield func(match.Match, error) bool) {
		listed, err := all(ctx, s.read, cursorFields, `SELECT updated_at, id FROM matches WHERE `+playedBy, user)
		if err != nil {
			yield(match.Match{}, err)
			return
		}
		slices.SortFunc(listed, func(a, b Cursor) int { return cmp.Or(cmp.Compare(a.updated, b.updated), cmp.Compare(a.id, b.id)) })
		places, ids := make([]string, pageSize), make(values, pageSize)
		for i := range places {
			places[i] = "$" + strconv.Itoa(i+1)
		}
		query := s.selectMatches + `id IN (` + strings.Join(places, ", ") + `) ORDER BY updated_at, id`
		for page := range slices.Chunk(listed, pageSize) {
			for i := range ids {
				ids[i] = page[i%len(page)].id // a short page repeats itself, to share the statement
			}
			found, err := all(ctx, s.read, matchFields, query, ids...)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				yield(match.Match{}, err)
				return
			}
			for _, m := range found {
				if _, still := m.SeatOf(user); still && !yield(m, nil) {
					return
				}
			}
		}
	}
}

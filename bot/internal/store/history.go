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

// historyPage is how many matches are read at a time.
const historyPage = 100

// matchesOf yields a user's matches, the oldest first. It lists them once, at 16
// bytes each, and then reads a page at a time: so no read stays open while the
// caller works, and a game that moves meanwhile is neither missed nor repeated.
func (s *Store) matchesOf(ctx context.Context, user snowflake.ID) iter.Seq2[match.Match, error] {
	return func(yield func(match.Match, error) bool) {
		listed, err := queryAll(ctx, s.read, cursorFields, `SELECT updated_at, id FROM matches WHERE `+playedBy, user)
		if err != nil {
			yield(match.Match{}, err)
			return
		}
		slices.SortFunc(listed, func(a, b Cursor) int {
			return cmp.Or(cmp.Compare(a.updated, b.updated), cmp.Compare(a.id, b.id))
		})

		for page := range slices.Chunk(listed, historyPage) {
			found, err := s.readHistoryPage(ctx, page)
			if err != nil {
				yield(match.Match{}, err)
				return
			}
			for _, m := range found {
				if _, seated := m.SeatOf(user); !seated { // they were erased from it meanwhile
					continue
				}
				if !yield(m, nil) {
					return
				}
			}
		}
	}
}

// readHistoryPage reads up to historyPage matches. A short page repeats its IDs to fill
// every placeholder, so that all pages share one prepared statement.
func (s *Store) readHistoryPage(ctx context.Context, page []Cursor) ([]match.Match, error) {
	placeholders := make([]string, historyPage)
	ids := make(values, historyPage)
	for i := range historyPage {
		placeholders[i] = "$" + strconv.Itoa(i+1)
		ids[i] = page[i%len(page)].id
	}

	query := s.selectMatches + `id IN (` + strings.Join(placeholders, ", ") + `) ORDER BY updated_at, id`
	found, err := queryAll(ctx, s.read, matchFields, query, ids...)
	if err != nil {
		return nil, err
	}
	return found, ctx.Err() // SQLite's readers do not watch ctx themselves
}

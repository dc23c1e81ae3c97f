package match

import "github.com/sente-bot/sente/bot/internal/snowflake"

// An Entry is somebody on one of a server's lists.
type Entry struct {
	User snowflake.ID
	Name string // as last seen; empty if it never was
	// Score is what the list is sorted by: days, puzzles, titles or a rounded rating.
	Score int
	// Place counts from 1. Equal scores share one.
	Place int
	// Rating is set only on a list of ratings.
	Rating Rating
	// Lives is set only for yesterday's solvers: those that they had left, if the puzzle gave any.
	Lives int
}

// A List is the top of one of a server's lists.
type List struct {
	Top []Entry
	// Own is the entry of whoever asked, if they are on the list but below the top.
	Own *Entry
}

// NumberPlaces gives each entry its place. The highest score must be first.
func NumberPlaces(entries []Entry) {
	for i := range entries {
		entries[i].Place = i + 1
		if i > 0 && entries[i].Score == entries[i-1].Score {
			entries[i].Place = entries[i-1].Place
		}
	}
}

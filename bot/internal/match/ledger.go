package match

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Ledger is what a change to a match means for its players.
type Ledger struct {
	Records          []Record // to add to theirs
	Ratings          []PlayerRating
	Attempts         []Attempt
	Runs             []Run
	Ladders          []Ladder // with only the new rating
	ExerciseAttempts []ExerciseAttempt
	// Binds and Frees say that a binding game begins or ends.
	Binds, Frees bool
	// GuestAccepted says that the guest agreed to play, and so did not mind being pinged.
	GuestAccepted bool
}

// A Record counts one player's results at one game against one kind of opponent.
type Record struct {
	User, Guild  snowflake.ID
	Kind         string
	Level        games.Level // empty against people
	Assisted     bool
	Wins, Losses int
}

// A PlayerRating is a rating, and whose it is.
type PlayerRating struct {
	User, Guild snowflake.ID
	Kind        string
	Rating
}

// An Attempt is somebody's first try at a daily puzzle.
type Attempt struct {
	User   snowflake.ID
	Day    int
	Match  ID
	Result PuzzleResult
	Lives  int // that were left at its end
}

// An ExerciseAttempt is somebody's first try at an exercise.
type ExerciseAttempt struct {
	Exercise          ID
	User              snowflake.ID
	Match             ID
	Result            PuzzleResult
	Lives             int // that are left
	Slips             []Slip
	Started, Finished time.Time
}

// A Run is somebody's solves in a row, on the ladder.
type Run struct {
	User   snowflake.ID
	Match  ID   // their latest puzzle
	Open   bool // that is being played
	Length int  // how many they have solved in a row
	Best   int  // the most that they have solved in any run
}

// A PuzzleResult is how an attempt at a puzzle went.
type PuzzleResult string

// The results of a puzzle. They are stored.
const (
	Unfinished PuzzleResult = "open"
	Solved     PuzzleResult = "solved"
	Missed     PuzzleResult = "missed"
)

// Ledger returns what follows from m's change.
func (m Match) Ledger() Ledger {
	was := m.Was()
	if was.Status == m.Status && len(was.Slips) == len(m.Slips) {
		return Ledger{}
	}
	if was.Status == m.Status {
		return Ledger{ExerciseAttempts: m.exerciseAttempts()}
	}
	l := Ledger{
		ExerciseAttempts: m.exerciseAttempts(),
		Records:          m.records(),
		Ratings:          m.newRatings,
		Binds:            m.Rules().Binding && m.Status == Live,
		Frees:            m.Rules().Binding && was.Status == Live,
		GuestAccepted:    m.Status == Live && !m.AgainstBot(),
	}
	host := m.Players[m.Host]
	if m.Counts(ForStreak) && m.Status != Closed && !m.Late() {
		l.Attempts = []Attempt{{User: host, Day: m.Day, Match: m.ID, Result: m.PuzzleResult(), Lives: m.LivesLeft()}}
	}
	if m.Counts(ForRun) {
		run := Run{User: host, Match: m.ID, Open: m.Status == Live, Best: m.Round - 1}
		if m.PuzzleResult() == Solved {
			run.Best = m.Round
		}
		if run.Open || m.PuzzleResult() == Solved {
			run.Length = run.Best
		}
		l.Runs = []Run{run}
	}
	if m.Stake > 0 && m.Status == Decided {
		l.Ladders = []Ladder{{User: host, Kind: m.Kind, Rating: m.Ratings[m.Host].After, Puzzles: 1}}
	}
	return l
}

// exerciseAttempts returns m's row in its exercise's results, if it has one.
func (m Match) exerciseAttempts() []ExerciseAttempt {
	if !m.Counts(ForExercise) || m.Status == Closed {
		return nil
	}
	attempt := ExerciseAttempt{
		Exercise: m.Exercise, User: m.Players[m.Host], Match: m.ID, Result: m.PuzzleResult(),
		Lives: m.LivesLeft(), Slips: m.Slips, Started: m.Started,
	}
	if m.Over() {
		attempt.Finished = m.Updated
	}
	return []ExerciseAttempt{attempt}
}

// records returns the win or the loss that m gives each person in it.
func (m Match) records() []Record {
	if !m.Counts(ForRecord) || m.Status != Decided {
		return nil
	}
	var records []Record
	for seat, user := range m.Players {
		if user == Bot {
			continue
		}
		record := Record{User: user, Guild: m.Guild, Kind: m.Kind, Level: m.Level, Assisted: m.Assisted}
		if games.Seat(seat) == m.Winner {
			record.Wins = 1
		} else {
			record.Losses = 1
		}
		records = append(records, record)
	}
	return records
}

// An Entry is somebody on one of a server's lists.
type Entry struct {
	User snowflake.ID
	Name string // as last seen; empty if it never was
	// Score is what the list is sorted by: days, lives, puzzles, titles or a rounded rating.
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

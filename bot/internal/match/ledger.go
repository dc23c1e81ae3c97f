package match

import (
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Ledger is what a change to a match means for its players.
type Ledger struct {
	Records  []Record // to add to theirs
	Ratings  []PlayerRating
	Attempts []Attempt
	Runs     []Run
	// Binds and Frees say that a binding game begins or ends.
	Binds, Frees bool
	// Welcome says that the guest agreed to play, and so did not mind being pinged.
	Welcome bool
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
}

// A Run is somebody's latest run of puzzles.
type Run struct {
	User  snowflake.ID
	Match ID   // its latest puzzle
	Open  bool // none has been lost
	Best  int  // the most that they have solved in any run
}

// A PuzzleResult is how an attempt went.
type PuzzleResult string

// The outcomes.
const (
	Unfinished PuzzleResult = "open"
	Solved     PuzzleResult = "solved"
	Missed     PuzzleResult = "missed"
)

// Ledger returns what follows from m's change.
func (m Match) Ledger() Ledger {
	was := m.Was()
	if was.Status == m.Status {
		return Ledger{}
	}
	l := Ledger{
		Ratings: m.newRatings, Welcome: m.Status == Live && !m.AgainstBot(),
		Binds: m.Rules().Binding && m.Status == Live, Frees: m.Rules().Binding && was.Status == Live,
	}
	if m.Counts(ForStreak) && m.Status != Closed {
		l.Attempts = []Attempt{{m.Players[m.Host], m.Day, m.ID, m.PuzzleResult()}}
	}
	if m.Counts(ForRun) {
		run := Run{m.Players[m.Host], m.ID, m.Status == Live, m.Round - 1}
		if m.PuzzleResult() == Solved {
			run.Open, run.Best = true, m.Round
		}
		l.Runs = []Run{run}
	}
	for seat, user := range m.Players {
		if m.Counts(ForRecord) && m.Status == Decided && user != Bot {
			lost := seat ^ int(m.Winner)
			l.Records = append(l.Records, Record{user, m.Guild, m.Kind, m.Level, m.Assisted, 1 - lost, lost})
		}
	}
	return l
}

// A Leader is a standing on a server's list.
type Leader struct {
	PlayerRating
	Name string // as last seen; empty if it never was
}

// An Entry is somebody on a server's list of streaks or runs.
type Entry struct {
	User  snowflake.ID
	Name  string // as last seen; empty if it never was
	Count int
}

// Package match is the life of a contest, as pure transitions. Each takes a
// match by value and returns a [Change] for the store to commit, or a [Refusal].
//
//	Pending ──Accept──▶ Live ──last move, Resign, timeout──▶ Decided
//	   │                 │
//	   └─Decline, lapse──┴──Stop, lapse, replaced, void────▶ Closed
package match

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// An ID names a match. It is random, so that it cannot be guessed.
type ID int64

// Players that are not a Discord user.
const (
	Nobody snowflake.ID = 0 // the free seat of an open challenge
	Bot    snowflake.ID = -1
	Erased snowflake.ID = -2 // somebody who had their data deleted
)

// A Mode says who plays, and what the result counts for.
type Mode string

// The modes. These values, and those of Status and Ending, are stored.
const (
	Solo     Mode = "solo"     // against the bot
	Practice Mode = "practice" // against the bot from a known position; counts for nothing
	Daily    Mode = "daily"    // the first attempt at a puzzle
	Casual   Mode = "casual"
	Rated    Mode = "rated"
)

// A Status is a stage in a match's life.
type Status string

// The stages.
const (
	Pending Status = "pending"
	Live    Status = "live"
	Decided Status = "decided" // over, with a winner
	Closed  Status = "closed"  // over, without one
)

// An Ending says how a match came to be over.
type Ending string

// The endings. The first three decide a match, and the rest close it.
const (
	PlayedOut Ending = "played_out"
	Resigned  Ending = "resigned"
	TimedOut  Ending = "timed_out"
	Void      Ending = "void" // time ran out before both had moved
	Stopped   Ending = "stopped"
	Replaced  Ending = "replaced"
	Lapsed    Ending = "lapsed"
	Declined  Ending = "declined"
	Withdrawn Ending = "withdrawn"
)

// How long things last.
const (
	OfferLife     = 10 * time.Minute   // a challenge, or an offer of a rematch
	IdleLife      = 7 * 24 * time.Hour // an untouched game against the bot
	GivesWayAfter = 5 * time.Minute    // an untouched game against the bot keeps its channel
	MaxRatedClock = 120 * time.Second
)

// MaxRatedPerDay is how many rated matches one pair may start in a UTC day.
const MaxRatedPerDay = 3

// A Match is one game between two seats. A rated match is two, linked by Next.
type Match struct {
	ID ID
	// Revision counts writes, for compare-and-swap; it is 0 until stored.
	Revision int
	// Version counts changes to the position, and is what buttons carry.
	// A hint or a fresh clock is a write that leaves old buttons good.
	Version int

	Guild, Channel snowflake.ID
	Board          snowflake.ID // the newest public message that shows it, if known
	Private        bool
	Locale         string

	Kind  string
	Plan  string // how the kind deals a set-up
	Setup string // what it dealt; empty while pending
	Seed  int64  // of the bot's choices
	Mode  Mode
	Level games.Level
	Clock time.Duration // for each move; 0 against the bot
	Day   int           // of a daily puzzle

	Players [2]snowflake.ID
	Host    games.Seat // of whoever asked for the game
	Drawn   bool       // the seats were drawn by lot, and stay hidden while pending

	Status   Status
	Moves    []games.Move
	Given    int // how many of Moves were part of the starting position
	Assisted bool
	Ending   Ending
	Winner   games.Seat

	Started, Updated time.Time
	Deadline         time.Time // zero once over

	Offered snowflake.ID // who asked for a rematch, at Updated
	Next    ID           // the rematch, or the second game of a rated match

	// Only in the second game of a rated match.
	Previous       ID
	PreviousWinner games.Seat      // in this game's seats
	Ratings        [2]RatingChange // once decided

	start, state games.State
}

// From returns m with its moves replayed from the state that Setup stands for.
// Every transition needs this first, unless the match is pending.
func (m Match) From(start games.State) (Match, error) {
	var err error
	m.start = start
	m.state, err = games.Replay(start, m.Moves)
	return m, err
}

// State returns the position now.
func (m Match) State() games.State { return m.state }

// StateAt returns the position after the first n moves.
func (m Match) StateAt(n int) games.State {
	s, _ := games.Replay(m.start, m.Moves[:n]) // From has checked every move
	return s
}

// SeatOf returns a player's seat, and whether they have one.
func (m Match) SeatOf(player snowflake.ID) (games.Seat, bool) {
	if player == m.Players[games.Second] {
		return games.Second, true
	}
	return games.First, player == m.Players[games.First]
}

// AgainstBot reports whether the bot has a seat.
func (m Match) AgainstBot() bool { return slices.Contains(m.Players[:], Bot) }

// BotToMove reports whether the game waits for the bot.
func (m Match) BotToMove() bool { return m.Status == Live && m.Players[m.state.ToMove()] == Bot }

// Over reports whether nothing more can be played.
func (m Match) Over() bool { return m.Status == Decided || m.Status == Closed }

// Begun reports whether the match got past being a challenge.
func (m Match) Begun() bool { return !m.Started.IsZero() }

// AwaitsSecondGame reports whether m is the first game of a rated match.
func (m Match) AwaitsSecondGame() bool { return m.Mode == Rated && m.Previous == 0 }

// Dice returns the randomness for the bot's move after so many plies. It depends
// on nothing else but the seed, so an undo cannot roll again, and a puzzle plays
// the same for everyone.
func Dice(seed int64, plies int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(seed), uint64(plies)))
}

// A Change is what one transition does. It is committed whole or not at all.
type Change struct {
	// Matches are written in order. The last is the one to show.
	Matches []Match
	// Results names those of them that this change decides.
	Results []ID
	// Begins is set if the last match is a new contest, which needs a channel
	// and players who are free.
	Begins bool
}

// Last returns the match to show.
func (c Change) Last() Match { return c.Matches[len(c.Matches)-1] }

// After returns earlier and then c, as one change to distinct matches.
func (c Change) After(earlier Change) Change {
	return Change{slices.Concat(earlier.Matches, c.Matches), slices.Concat(earlier.Results, c.Results), c.Begins}
}

// Then returns c followed by next, a further change to its last match.
func (c Change) Then(next Change) Change {
	next.Begins = c.Begins
	c.Matches = c.Matches[:len(c.Matches)-1]
	return next.After(c)
}

func (m Match) change() Change { return Change{Matches: []Match{m}} }

// A Refusal is an error that the player should see. It is the code of a
// message in the catalogue.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals of this package.
const (
	ErrBystander      Refusal = "bystander"
	ErrNotYourTurn    Refusal = "not_your_turn"
	ErrStaleBoard     Refusal = "stale_board"
	ErrOver           Refusal = "over"
	ErrIllegalMove    Refusal = "illegal_move"
	ErrNoHelp         Refusal = "no_help"
	ErrNothingToUndo  Refusal = "nothing_to_undo"
	ErrOwnChallenge   Refusal = "own_challenge"
	ErrNotChallenged  Refusal = "not_challenged"
	ErrChallengeGone  Refusal = "challenge_gone"
	ErrAlreadyOffered Refusal = "already_offered"
	ErrNoRematch      Refusal = "no_rematch"
)

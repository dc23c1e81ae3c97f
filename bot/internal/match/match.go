// Package match is the life of a contest, as pure transitions. An [Action]
// on a match gives a [Change] for the store to commit, or a [Refusal].
//
//	Pending ──Accept──▶ Live ──last move, Resign, timeout──▶ Decided
//	   │                 │
//	   └─Decline, lapse──┴──Stop, lapse, replaced, void────▶ Closed
package match

import (
	"errors"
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

// A Status is a stage in a match's life. Like an [Ending], it is stored.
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

// The endings. The first four decide a match, and the rest close it.
const (
	PlayedOut  Ending = "played_out"
	Resigned   Ending = "resigned"
	TimedOut   Ending = "timed_out"
	OutOfLives Ending = "out_of_lives"
	Void       Ending = "void" // time ran out before both had moved
	Stopped    Ending = "stopped"
	Replaced   Ending = "replaced"
	Lapsed     Ending = "lapsed"
	Declined   Ending = "declined"
	Withdrawn  Ending = "withdrawn"
	Unseen     Ending = "unseen"    // its board never arrived, or stopped showing it
	LookedUp   Ending = "looked_up" // its player asked the solver about it, once its day was over
	Damaged    Ending = "damaged"
)

// IsForfeit reports whether the loser gave the game up, or let their time run out.
func (e Ending) IsForfeit() bool { return e == Resigned || e == TimedOut }

// How long things last.
const (
	OfferLife     = 10 * time.Minute       // a challenge, or an offer of a rematch, unless the clock is longer
	IdleLife      = 7 * 24 * time.Hour     // an untouched game against the bot
	GivesWayAfter = 5 * time.Minute        // an untouched game against the bot keeps its channel
	UnseenLife    = 15 * time.Second       // so does a game whose board is not known to have arrived
	Grace         = 500 * time.Millisecond // a move may be on its way when the clock runs out
	DailyGrace    = 6 * time.Hour          // after its day, in which a puzzle's solve still counts
	MaxRatedClock = 120 * time.Second
)

// Tables is how many games between people a channel holds.
const Tables = 8

// MaxRatedPerDay is how many rated matches one pair may start in a UTC day.
const MaxRatedPerDay = 3

// A Match is one game between two seats. A rated match or a tournament pairing is a
// pair of them, linked by Next and Previous.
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
	Table          int  // in its channel: 0 against the bot, 1 to [Tables] between people, or -1 if it is slow
	Detached       bool // the bot is no member of the channel
	Locale         string

	Kind     string
	Plan     string // how the kind deals a set-up
	Setup    string // what it dealt; empty while pending
	Seed     int64  // of the bot's choices
	Mode     Mode
	Level    games.Level
	Clock    time.Duration // for each move; 0 against the bot
	Day      int           // of a daily puzzle
	Round    int           // of a run, a course or a tournament, from 1
	Mixed    bool          // the ladder's games take turns
	Exercise ID            // that it is a try at
	Familiar bool          // its player has finished this game before, and needs no rules
	// CountsUntil is the time after which a daily puzzle is only practice.
	CountsUntil time.Time
	// Difficulty and Stake are a ladder puzzle's rating, and the most by which it can move its player's.
	Difficulty, Stake int
	Lives             int // at the start; see [Match.RefusesLosingMoves]

	Players [2]snowflake.ID
	Host    games.Seat // of whoever asked for the game
	Drawn   bool       // the seats were drawn by lot, and stay hidden while pending

	Status   Status
	Moves    []games.Move
	Given    int // how many of Moves were part of the starting position
	Slips    []Slip
	Assisted bool
	Shared   bool
	Ending   Ending
	Winner   games.Seat

	Started, Updated time.Time
	Deadline         time.Time // zero once over

	Offered snowflake.ID // who asked for a rematch, at Updated
	Next    ID           // the rematch, or the second game of a pair

	// Only in the second game of a pair.
	Previous       ID
	PreviousWinner games.Seat // in this game's seats
	PreviousEnding Ending     // if it is empty, the first game has no score
	PreviousMoves  []games.Move
	Ratings        [2]RatingChange // once decided; also of a puzzle's player, on the ladder

	start, state games.State
	was          *Match
	newRatings   []PlayerRating // that this change gives
}

// ReplayedFrom returns m with its moves replayed from the state that Setup stands for.
// Every transition needs this first, unless the match is pending.
func (m Match) ReplayedFrom(start games.State) (Match, error) {
	state, err := games.Replay(start, m.Moves)
	if err != nil {
		return m, err
	}
	if _, err := games.Replay(start, m.PreviousMoves); err != nil {
		return m, err
	}
	if _, over := state.Outcome(); over && m.Status == Live {
		return m, errors.New("it is live, but its moves end the game")
	}
	if m.Given > len(m.Moves) {
		return m, errors.New("it has fewer moves than its starting position")
	}
	if err := m.checkSlips(start); err != nil {
		return m, err
	}
	m.start = start
	m.state = state
	return m, nil
}

// State returns the position now.
func (m Match) State() games.State { return m.state }

// StateAt returns the position after the first n moves.
func (m Match) StateAt(n int) games.State {
	s, _ := games.Replay(m.start, m.Moves[:n]) // ReplayedFrom has checked every move
	return s
}

// PositionAt returns the position after the first n moves, or all that there are.
func (m Match) PositionAt(n int) Position {
	return Position{Kind: m.Kind, Setup: m.Setup, Moves: m.Moves[:min(n, len(m.Moves))]}
}

// StartingPosition returns the position that its players were given.
func (m Match) StartingPosition() Position { return m.PositionAt(m.Given) }

// CurrentPosition returns the position after all its moves.
func (m Match) CurrentPosition() Position { return m.PositionAt(len(m.Moves)) }

// SeatOf returns a player's seat, and whether they have one.
func (m Match) SeatOf(player snowflake.ID) (games.Seat, bool) {
	if player == m.Players[games.Second] {
		return games.Second, true
	}
	return games.First, player == m.Players[games.First]
}

// Has reports whether a player has a seat.
func (m Match) Has(player snowflake.ID) bool { return slices.Contains(m.Players[:], player) }

// Guest returns the opponent of whoever asked for the game.
func (m Match) Guest() snowflake.ID { return m.Players[m.Host.Other()] }

// ToMove returns the player whose turn it is, in a game that has begun.
func (m Match) ToMove() snowflake.ID { return m.Players[m.state.ToMove()] }

// AgainstBot reports whether the bot has a seat.
func (m Match) AgainstBot() bool { return m.Has(Bot) }

// BotToMove reports whether the game waits for the bot.
func (m Match) BotToMove() bool {
	return m.Status == Live && !m.Damaged() && m.ToMove() == Bot
}

// Over reports whether nothing more can be played.
func (m Match) Over() bool { return m.Status == Decided || m.Status == Closed }

// JustDecided reports whether m's change is the one that gives it a winner.
func (m Match) JustDecided() bool { return m.Status == Decided && m.Was().Status == Live }

// Begun reports whether the match got past being a challenge.
func (m Match) Begun() bool { return !m.Started.IsZero() }

// Damaged reports whether m could not be replayed.
func (m Match) Damaged() bool { return m.Begun() && m.state == nil }

// FirstOfTwo reports whether m is the first game of a pair.
func (m Match) FirstOfTwo() bool { return m.Rules().Paired && m.Previous == 0 }

// Continued reports whether the second game of a pair has taken over m's board.
func (m Match) Continued() bool { return m.FirstOfTwo() && m.Status == Decided }

// Dice returns the randomness for the bot's move after so many plies. It depends
// on nothing else but the seed, so an undo cannot roll again, and a puzzle plays
// the same for everyone.
func Dice(seed int64, plies int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(seed), uint64(plies)))
}

// A Position is where a game can be started from.
type Position struct {
	Kind, Setup string
	Moves       []games.Move
	Line        []games.Move // one way to go on from there, if any is known
}

// ToMove returns the seat whose turn it is. The seats take turns in every game.
func (p Position) ToMove() games.Seat { return games.Seat(len(p.Moves) % 2) }

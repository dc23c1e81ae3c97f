// Package tournament is the life of a Swiss tournament, as pure transitions. Each works
// on a tournament that was just loaded, which is then stored by compare-and-swap.
//
//	Open ──Start──▶ Running ──last round──▶ Finished
//	  └───────────────┴──────Cancel───────▶ Cancelled
package tournament

import (
	"math/rand/v2"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// How many may play, and how long things last.
const (
	MinPlayers = 3
	MaxPlayers = 16
	// maxNoShows lets somebody who made no move in a round come back once.
	maxNoShows = 2

	LobbyLife = time.Hour
	Break     = 15 * time.Second // between rounds
	// Patience is how long a round waits for a player who is on a clock elsewhere, and
	// for a table when other games hold them all.
	Patience = 3 * time.Minute
)

// A Status is a stage in a tournament's life. It is stored.
type Status string

// The stages. The last four are ways to end with no winner.
const (
	Open       Status = "open"
	Running    Status = "running"
	Finished   Status = "finished"
	Cancelled  Status = "cancelled"
	Lapsed     Status = "lapsed"
	CannotPost Status = "silenced" // its channel refused a post, or was deleted
	NoTables   Status = "no_tables"
)

// The refusals.
const (
	ErrOver       match.Refusal = "tournament.refuse.over"
	ErrStarted    match.Refusal = "tournament.refuse.started"
	ErrLastRound  match.Refusal = "tournament.refuse.last_round"
	ErrFull       match.Refusal = "tournament.refuse.full"
	ErrJoined     match.Refusal = "tournament.refuse.joined"
	ErrNotJoined  match.Refusal = "tournament.refuse.not_joined"
	ErrRemoved    match.Refusal = "tournament.refuse.removed"
	ErrNoShow     match.Refusal = "tournament.refuse.no_show"
	ErrErased     match.Refusal = "tournament.refuse.erased"
	ErrNotEntered match.Refusal = "tournament.refuse.not_entered"
	ErrNotHost    match.Refusal = "tournament.refuse.not_host"
	ErrTooFew     match.Refusal = "tournament.refuse.too_few"
	ErrNoTables   match.Refusal = "tournament.refuse.no_tables"
	ErrCannotPost match.Refusal = "tournament.refuse.cannot_post"
)

// A Tournament is a lobby, and then rounds of paired matches, in one channel.
type Tournament struct {
	ID       match.ID
	Revision int // 0 until stored

	Guild, Channel, Host snowflake.ID
	HostName             string
	Lobby                snowflake.ID // the newest message with its buttons, if known
	Locale, Kind         string
	Clock                time.Duration
	Rounds               int // 0 for the default, until it starts

	Status Status
	Opened time.Time
	// Due is when the lobby lapses, when the next round starts, or when it ended.
	Due      time.Time
	Entrants []Entrant      // a player's number is their place here
	Removed  []snowflake.ID // who may not join again
	Played   []Round
	Closing  Post
	Settled  bool // it is over, and nothing is left to do
}

// An Actor is somebody who presses a button or gives a command.
type Actor struct {
	User      snowflake.ID
	Name      string
	Moderator bool
}

// Over reports whether nothing more will be played.
func (t *Tournament) Over() bool { return t.Status != Open && t.Status != Running }

// CheckInCharge refuses anyone but the host or a moderator of a tournament that is not over.
func (t *Tournament) CheckInCharge(by Actor) error {
	if t.Over() {
		return ErrOver
	}
	if by.User != t.Host && !by.Moderator {
		return ErrNotHost
	}
	return nil
}

// CheckStart says why somebody cannot start it, if they cannot.
func (t *Tournament) CheckStart(by Actor) error {
	if t.Status == Running {
		return ErrStarted
	}
	if err := t.CheckInCharge(by); err != nil {
		return err
	}
	if len(t.Entrants) < MinPlayers {
		return ErrTooFew
	}
	return nil
}

// Start draws the players' numbers, and makes the first round due.
func (t *Tournament) Start(by Actor, freeTables int, now time.Time) error {
	if err := t.CheckStart(by); err != nil {
		return err
	}
	if freeTables == 0 {
		return ErrNoTables
	}
	rng := rand.New(rand.NewPCG(uint64(t.ID), uint64(now.UnixNano())))
	rng.Shuffle(len(t.Entrants), func(i, j int) { t.Entrants[i], t.Entrants[j] = t.Entrants[j], t.Entrants[i] })
	t.Rounds = t.Planned()
	t.Status = Running
	t.Due = now
	return nil
}

// Reopen takes back a Start whose first round could not be announced, so that nobody
// has played. The lobby gets back the rounds and the lapse that it had.
func (t *Tournament) Reopen(lobby *Tournament) {
	t.Status = Open
	t.Rounds = lobby.Rounds
	t.Due = lobby.Due
	t.Played = nil
	t.Entrants = t.Active()
}

// Planned returns how many rounds there are to be, among those who have joined.
func (t *Tournament) Planned() int {
	rounds := t.Rounds
	if rounds == 0 {
		rounds = defaultRounds(len(t.Entrants))
	}
	if len(t.Entrants) < MinPlayers {
		return rounds
	}
	return min(rounds, RoundRobin(len(t.Entrants)))
}

// defaultRounds is enough to leave at most one player who has won every round.
func defaultRounds(players int) int {
	if players > 8 {
		return 4
	}
	return 3
}

// Cancel ends it for its host or a moderator.
func (t *Tournament) Cancel(by Actor, now time.Time) error {
	if err := t.CheckInCharge(by); err != nil {
		return err
	}
	t.End(Cancelled, now)
	return nil
}

// End ends it, unless it is over already.
func (t *Tournament) End(status Status, now time.Time) {
	if !t.Over() {
		t.Status = status
		t.Due = now
	}
}

// Lapses reports whether it is a lobby that has had its time, or whose message never arrived.
func (t *Tournament) Lapses(now time.Time) bool {
	opened := t.Due.Add(-LobbyLife)
	neverSeen := t.Lobby == 0 && now.Sub(opened) >= match.UnseenLife
	return t.Status == Open && (neverSeen || !now.Before(t.Due))
}

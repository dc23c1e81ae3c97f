// Package tournament is the life of a tournament, as pure transitions. Each works
// on a tournament that was just loaded, which is then stored by compare-and-swap.
//
//	Open ──Start──▶ Running ──last round──▶ Finished
//	  └───────────────┴──────Cancel───────▶ Cancelled
package tournament

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// How many may play, and how long things last.
const (
	MinPlayers = 3

	LobbyLife = time.Hour
	Break     = 15 * time.Second // between rounds
	// Patience is how long a pairing waits for a player who is on a clock elsewhere.
	Patience = 3 * time.Minute
)

// A Status is a stage in a tournament's life. It is stored.
type Status string

// The stages. The last three are ways to be cancelled.
const (
	Open       Status = "open"
	Running    Status = "running"
	Finished   Status = "finished"
	Cancelled  Status = "cancelled"
	Lapsed     Status = "lapsed"
	CannotPost Status = "silenced" // the bot cannot post in its channel
)

// The refusals.
const (
	ErrOver      match.Refusal = "tournament.refuse.over"
	ErrStarted   match.Refusal = "tournament.refuse.started"
	ErrFull      match.Refusal = "tournament.refuse.full"
	ErrJoined    match.Refusal = "tournament.refuse.joined"
	ErrNotJoined match.Refusal = "tournament.refuse.not_joined"
	ErrNotHost   match.Refusal = "tournament.refuse.not_host"
	ErrTooFew    match.Refusal = "tournament.refuse.too_few"
)

// A Tournament is a lobby, and then rounds of paired matches, in one channel.
type Tournament struct {
	ID       match.ID
	Revision int // 0 until stored

	Guild, Channel, Host snowflake.ID
	Lobby                snowflake.ID // the newest message with its buttons, if known
	Locale, Kind         string
	Clock                time.Duration
	Rounds               int // 0 for the default, until it starts

	Status Status
	// Due is when the lobby lapses, when the next round starts, or when it ended.
	Due      time.Time
	Entrants []Entrant // by their number
	Played   []Round
	Closing  Post
	Settled  bool // it is over, and nothing is left to do
}

// An Entrant is somebody who has joined. It is stored as JSON.
type Entrant struct {
	User snowflake.ID `json:"user"`
	Left bool         `json:"left,omitzero"`
}

// Over reports whether nothing more will be played.
func (t *Tournament) Over() bool { return t.Status != Open && t.Status != Running }

func (t *Tournament) number(user snowflake.ID) int {
	return slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.User == user && !e.Left })
}

func (t *Tournament) checkOpen() error {
	switch {
	case t.Over():
		return ErrOver
	case t.Status == Running:
		return ErrStarted
	default:
		return nil
	}
}

// Join enters a player.
func (t *Tournament) Join(user snowflake.ID) error {
	switch err := t.checkOpen(); {
	case err != nil:
		return err
	case t.number(user) >= 0:
		return ErrJoined
	case len(t.Entrants) == MaxPlayers:
		return ErrFull
	}
	t.Entrants = append(t.Entrants, Entrant{User: user})
	return nil
}

// Leave withdraws a player. Once it has started, they keep their results.
func (t *Tournament) Leave(user snowflake.ID) error {
	switch i := t.number(user); {
	case t.Over():
		return ErrOver
	case i < 0:
		return ErrNotJoined
	case t.Status == Open:
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	default:
		t.Entrants[i].Left = true
	}
	return nil
}

// Start closes the lobby, and draws the players' numbers.
func (t *Tournament) Start(by snowflake.ID, moderator bool, now time.Time) error {
	switch err := t.checkOpen(); {
	case err != nil:
		return err
	case by != t.Host && !moderator:
		return ErrNotHost
	case len(t.Entrants) < MinPlayers:
		return ErrTooFew
	}
	rand.New(rand.NewPCG(uint64(t.ID), uint64(now.UnixNano()))).Shuffle(len(t.Entrants), func(i, j int) {
		t.Entrants[i], t.Entrants[j] = t.Entrants[j], t.Entrants[i]
	})
	t.Status, t.Due, t.Rounds = Running, now, t.Planned()
	return nil
}

// Planned returns how many rounds there are to be, among those who have joined.
func (t *Tournament) Planned() int {
	rounds := t.Rounds
	if rounds == 0 {
		if rounds = 3; len(t.Entrants) > 8 {
			rounds = 4
		}
	}
	if len(t.Entrants) < MinPlayers {
		return rounds
	}
	return min(rounds, RoundRobin(len(t.Entrants)))
}

// Cancel ends it for its host or a moderator.
func (t *Tournament) Cancel(by snowflake.ID, moderator bool, now time.Time) error {
	switch {
	case t.Over():
		return ErrOver
	case by != t.Host && !moderator:
		return ErrNotHost
	}
	t.End(Cancelled, now)
	return nil
}

// End ends it, unless it is over already.
func (t *Tournament) End(status Status, now time.Time) {
	if !t.Over() {
		t.Status, t.Due = status, now
	}
}

// Erase withdraws a player, and takes their ID out.
func (t *Tournament) Erase(user snowflake.ID) {
	_ = t.Leave(user) // if they have not already
	for i, e := range t.Entrants {
		if e.User == user {
			t.Entrants[i].User = match.Erased
		}
	}
	if t.Host == user {
		t.Host = match.Erased
	}
}

// Seated returns who may be at the channel's tables for people: nil for anyone.
func (t *Tournament) Seated() []snowflake.ID {
	if t.Status != Running {
		return nil
	}
	users := []snowflake.ID{}
	for _, e := range t.Entrants {
		if !e.Left {
			users = append(users, e.User)
		}
	}
	return users
}

// UnmarshalJSON reads [match.Erased] too, which is no ID of Discord's.
func (e *Entrant) UnmarshalJSON(data []byte) error {
	var stored struct {
		User int64 `json:",string"`
		Left bool
	}
	err := json.Unmarshal(data, &stored)
	*e = Entrant{snowflake.ID(stored.User), stored.Left}
	return err
}

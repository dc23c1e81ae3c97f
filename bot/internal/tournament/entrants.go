package tournament

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// An Entrant is somebody who has joined. It is stored as JSON.
type Entrant struct {
	User    snowflake.ID `json:"user"`
	Name    string       `json:"name,omitzero"` // as it was when they last joined
	Left    bool         `json:"left,omitzero"`
	NoShows int          `json:"no_shows,omitzero"` // pairings in which they made no move
	// Removed is set when an erasure takes their ID off the tournament's own list of those.
	Removed bool `json:"removed,omitzero"`
}

// UnmarshalJSON reads [match.Erased] too, which is no ID of Discord's.
func (e *Entrant) UnmarshalJSON(data []byte) error {
	type fields Entrant // without this method
	var stored struct {
		fields
		User int64 `json:"user,string"`
	}
	err := json.Unmarshal(data, &stored)
	*e = Entrant(stored.fields)
	e.User = snowflake.ID(stored.User)
	return err
}

// number returns a user's place among the entrants, or -1.
func (t *Tournament) number(user snowflake.ID) int {
	return slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.User == user })
}

// Entrant returns a user's entry, even if they have left a tournament that has started.
func (t *Tournament) Entrant(user snowflake.ID) (Entrant, bool) {
	i := t.number(user)
	if i < 0 {
		return Entrant{}, false
	}
	return t.Entrants[i], true
}

// Active returns the entrants who have not left.
func (t *Tournament) Active() []Entrant {
	return slices.DeleteFunc(slices.Clone(t.Entrants), func(e Entrant) bool { return e.Left })
}

// Seated returns who may be at the channel's tables for people: nil for anyone.
func (t *Tournament) Seated() []snowflake.ID {
	if t.Status != Running {
		return nil
	}
	users := []snowflake.ID{}
	for _, e := range t.Active() {
		users = append(users, e.User)
	}
	return users
}

// TakesPlayers reports whether a round is still to be paired.
func (t *Tournament) TakesPlayers() bool {
	return t.Status == Open || t.Status == Running && len(t.Played) < t.Rounds
}

// Join enters a player from the next round. One who left and comes back keeps their
// results, so that leaving sheds no loss.
func (t *Tournament) Join(by Actor) error {
	i := t.number(by.User)
	switch {
	case t.Over():
		return ErrOver
	case slices.Contains(t.Removed, by.User):
		return ErrRemoved
	case i >= 0 && !t.Entrants[i].Left:
		return ErrJoined
	case i >= 0 && t.Entrants[i].NoShows >= maxNoShows:
		return ErrNoShow
	case !t.TakesPlayers():
		return ErrLastRound
	case i >= 0:
		t.Entrants[i].Name = cmp.Or(by.Name, t.Entrants[i].Name)
		t.Entrants[i].Left = false
	case len(t.Entrants) == MaxPlayers:
		return ErrFull
	default:
		t.Entrants = append(t.Entrants, Entrant{User: by.User, Name: by.Name})
	}
	return nil
}

// Leave withdraws a player. They keep the results of any round in which they were paired.
func (t *Tournament) Leave(user snowflake.ID) error {
	i := t.number(user)
	switch {
	case t.Over():
		return ErrOver
	case i < 0 || t.Entrants[i].Left:
		return ErrNotJoined
	case t.numberIsUnused(i):
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	default:
		t.Entrants[i].Left = true
	}
	return nil
}

// numberIsUnused reports whether no pairing has this number or a higher one, so that
// taking the player out renumbers nobody who has been paired.
func (t *Tournament) numberIsUnused(number int) bool {
	for _, round := range t.Played {
		for _, p := range round.Pairings {
			for _, player := range p.Players {
				if player >= number && player != Bye {
					return false
				}
			}
		}
	}
	return true
}

// Remove withdraws a player for the host or a moderator, and keeps them from joining again.
func (t *Tournament) Remove(by Actor, user snowflake.ID) error {
	if err := t.CheckInCharge(by); err != nil {
		return err
	}
	if t.number(user) < 0 || slices.Contains(t.Removed, user) {
		return ErrNotEntered
	}
	_ = t.Leave(user) // they may have left already
	t.Removed = append(t.Removed, user)
	return nil
}

func (t *Tournament) wasRemoved(e Entrant) bool {
	return e.Removed || slices.Contains(t.Removed, e.User)
}

// Erase withdraws a player, and takes their ID and name out.
func (t *Tournament) Erase(user snowflake.ID) {
	_ = t.Leave(user) // they may have left already, or it may be over
	for i, e := range t.Entrants {
		if e.User == user {
			t.Entrants[i] = Entrant{User: match.Erased, Left: e.Left, Removed: t.wasRemoved(e)}
		}
	}
	t.Removed = slices.DeleteFunc(t.Removed, func(removed snowflake.ID) bool { return removed == user })
	if t.Host == user {
		t.Host = match.Erased
		t.HostName = ""
	}
}

// WithoutNames returns a copy for display, in which nobody's name is known.
func (t *Tournament) WithoutNames() *Tournament {
	nameless := *t
	nameless.HostName = ""
	nameless.Entrants = slices.Clone(t.Entrants)
	for i := range nameless.Entrants {
		nameless.Entrants[i].Name = ""
	}
	return &nameless
}

package match

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// The terms of slow games.
const (
	SlowClock    = 24 * time.Hour
	ReminderLead = 4 * time.Hour // before the mover's time ends
	MaxSlowGames = 10            // for one person

	// Somebody who pressed within presentFor is looking at the board. They are pinged
	// only if they then leave their turn for leftAfter.
	presentFor = time.Minute
	leftAfter  = 5 * time.Minute
)

// IsSlow reports whether m is a slow game.
func (m Match) IsSlow() bool { return m.Rules().TableKind == SideTable }

// CheckSlowLimit refuses a slow game if one of its players has enough among these live games.
func (m Match) CheckSlowLimit(live []Match) error {
	for _, player := range m.Players {
		count := 0
		for _, other := range live {
			if other.IsSlow() && other.ID != m.ID && other.Has(player) {
				count++
			}
		}
		if count >= MaxSlowGames {
			return ErrSlowLimit
		}
	}
	return nil
}

// ReminderTime returns when the player to move in a slow game is to be reminded.
func (m Match) ReminderTime() time.Time { return m.Deadline.Add(-ReminderLead) }

// A TurnPing is what is next to be said of a slow game's turn.
type TurnPing struct {
	Match          ID
	Guild, Channel snowflake.ID
	Version        int          // of the match, which names the turn
	Reminder       bool         // the turn has had its first ping
	Due            time.Time    // zero once all is said
	Claimed        time.Time    // since when the post may have arrived
	Message        snowflake.ID // the last ping, which the next one replaces
}

// NewTurnPing returns the ping of the turn that m's change begins, if there is one. The end
// of a game has one too, which only tidies the last away.
func (m Match) NewTurnPing() (_ TurnPing, exists bool) {
	was := m.Was()
	if !m.IsSlow() || !m.Begun() || m.Detached || m.Version == was.Version {
		return TurnPing{}, false
	}

	ping := TurnPing{Match: m.ID, Guild: m.Guild, Channel: m.Channel, Version: m.Version, Due: m.Updated}
	switch {
	case m.Over():
	case was.Status == Pending && m.ToMove() == m.Players[m.Host]: // the news of the acceptance is their ping
		ping.Reminder = true
		ping.Due = m.ReminderTime()
	case !was.Begun() || m.Updated.Sub(was.Updated) < presentFor:
		ping.Due = m.Updated.Add(leftAfter)
	}
	return ping, true
}

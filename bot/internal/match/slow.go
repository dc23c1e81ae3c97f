package match

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// The terms of slow games.
const (
	SlowClock    = 24 * time.Hour
	MaxSlowGames = 10 // for one person

	// How long before the mover's time ends they are reminded, and their board is checked. The
	// second leaves time to give up on a board that does not work.
	reminderLead = 4 * time.Hour
	checkLead    = 20 * time.Minute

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

// A Stage is a step in looking after a slow game's turn. It is stored.
type Stage int

// The stages, in order.
const (
	FirstPing Stage = iota
	Reminder
	LastCheck // that the board still works, which pings nobody
	AllSaid
)

// TimeOf returns when a stage after the first is due, or zero if it never is.
func (m Match) TimeOf(stage Stage) time.Time {
	switch stage {
	case Reminder:
		return m.Deadline.Add(-reminderLead)
	case LastCheck:
		return m.Deadline.Add(-checkLead)
	default:
		return time.Time{}
	}
}

// A TurnPing is what is next to be said of a slow game's turn.
type TurnPing struct {
	Match          ID
	Guild, Channel snowflake.ID
	Version        int // of the match, which names the turn
	Stage          Stage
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
		ping.Stage = Reminder
		ping.Due = m.TimeOf(Reminder)
	case !was.Begun() || m.Updated.Sub(was.Updated) < presentFor:
		ping.Due = m.Updated.Add(leftAfter)
	}
	return ping, true
}

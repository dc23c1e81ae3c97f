package match

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Verb is a kind of action.
type Verb uint8

// What people do, and then what the referee does.
const (
	Look Verb = iota // changes nothing, but notes which message is the board
	Move
	Hint
	Undo
	Resign
	Accept
	Decline
	Rematch
	Harder  // a rematch at the next level
	NewDeal // a rematch on another plan
	Next    // the next puzzle of a run
	Share
	Stop   // by a moderator, or by Nobody if the channel is gone
	Leave  // by a player whose data is being deleted
	LookUp // its player has asked the solver about it

	Expire       // the deadline has passed
	RestartClock // the player to move gets a full clock again
	Abandon      // its first board never arrived
	GiveUpBoard  // its board has long failed to show the position
	Hide         // its first board arrived, but for one user's eyes only
	Unshare      // the post was refused
	Discard      // it cannot be replayed
)

// An Action is something done to a match.
type Action struct {
	Verb Verb
	By   snowflake.ID
	At   time.Time // when the bot heard of it
	On   Place     // zero unless it was done on a message

	Version   int // of the board, for Move, Hint and Undo
	Move      games.Move
	ThrowsWin bool     // the solver's verdict on Move, if [Match.NeedsVerdict] says so
	Plan      string   // for NewDeal
	From      Position // for Next
	Deal      Deal     // if [Match.NeedsDeal] says so

	Locale string // of a rematch, if the server has chosen one
}

// A Place is a message.
type Place struct {
	Channel, Message snowflake.ID
	Private          bool
}

// A Deal is what chance gives to a new game.
type Deal struct {
	ID    ID
	Seed  int64
	Setup string
	Start games.State
}

// Apply returns what an action does to m.
func (m Match) Apply(a Action, now time.Time) (Change, error) {
	if err := m.CheckPlace(a); err != nil {
		return nil, err
	}
	m = m.beginChange()
	if !m.Private {
		m.Board = max(m.Board, a.On.Message)
	}
	switch a.Verb {
	case Look:
		return m.look(now), nil
	case Move:
		return m.move(a, now)
	case Hint, Undo:
		return m.help(a, now)
	case Accept:
		return m.accept(a, now)
	case Decline:
		return m.decline(a.By, now)
	case Rematch, Harder, NewDeal:
		return m.rematch(a, now)
	case Next:
		return m.next(a, now)
	case Share, Unshare:
		return m.share(a)
	default:
		return m.interrupt(a, now)
	}
}

func (m Match) look(now time.Time) Change {
	if m.Board == m.Was().Board {
		return nil
	}
	if m.Was().Board == 0 && m.Timed() { // its clock starts once it can be seen
		m = m.withFullClock(now)
	}
	return Change{m}
}

// NeedsDeal returns the game and the plan that an action needs dealt, if it does.
func (m Match) NeedsDeal(a Action) (kind, plan string, needed bool) {
	switch a.Verb {
	case Next:
		return a.From.Kind, a.From.Setup, true
	case Accept:
		return m.Kind, m.Plan, m.Status == Pending
	case Rematch, Harder:
		return m.Kind, m.Plan, m.CanRematch()
	case NewDeal:
		return m.Kind, a.Plan, m.CanRematch()
	default:
		return "", "", false
	}
}

// CheckPlace refuses an action on a message that is not m's board. Message IDs
// only grow, so one below the stored ID has been retired by /board.
func (m Match) CheckPlace(a Action) error {
	switch {
	case a.On == Place{}:
		return nil
	case !m.Visible(a.By, a.On.Channel) || m.Private != a.On.Private:
		return ErrGone
	case a.On.Message < m.Board:
		return ErrMoved
	default:
		return nil
	}
}

// Visible reports whether a user in a channel can see m. It keeps a made-up button
// from reaching a match in another place.
func (m Match) Visible(user, channel snowflake.ID) bool {
	if m.Private {
		return m.Has(user)
	}
	return m.Channel == channel
}

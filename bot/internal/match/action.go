package match

import (
	"slices"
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
	ThrowsWin bool   // the solver's verdict on Move, if [Match.NeedsVerdict] says so
	Plan      string // for NewDeal
	Deal      Deal   // if [Match.NeedsDeal] says so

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
	if !m.Private && !a.On.Private {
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
	case !m.Visible(a.By, a.On.Channel):
		return ErrGone
	case a.On.Private && m.Has(a.By): // a player may have a private copy of a public board
		return nil
	case a.On.Private:
		return ErrGone
	case m.Private:
		return ErrWentPrivate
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

// A Change is the matches that one action writes, whole or not at all.
type Change []Match

// Last returns the match to show.
func (c Change) Last() Match { return c[len(c)-1] }

// ReplaceLast returns c with its last match replaced by a further change to it.
func (c Change) ReplaceLast(next ...Match) Change { return slices.Concat(c[:len(c)-1], next) }

// Was returns m as it was stored before its change: zero, if it is new.
func (m Match) Was() Match {
	if m.was == nil {
		return Match{}
	}
	return *m.was
}

// beginChange returns m ready to be changed: it remembers what is stored, for
// [Match.Was], unless an earlier step of the same change has done so.
func (m Match) beginChange() Match {
	if m.Was().Revision == m.Revision {
		return m
	}
	stored := m
	stored.was = nil // or every earlier revision would stay in memory
	m.was = &stored
	return m
}

// A Refusal is an error that the player should see: the ID of its message.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrGone           Refusal = "refuse.gone"  // there is no such match, or not where it was asked for
	ErrMoved          Refusal = "refuse.moved" // its board has been posted again
	ErrBystander      Refusal = "refuse.bystander"
	ErrNotYourTurn    Refusal = "refuse.not_your_turn"
	ErrStaleBoard     Refusal = "refuse.stale_board"
	ErrOver           Refusal = "refuse.over"
	ErrIllegalMove    Refusal = "refuse.illegal_move"
	ErrNoHelp         Refusal = "refuse.no_help"
	ErrNothingToUndo  Refusal = "refuse.nothing_to_undo"
	ErrOwnChallenge   Refusal = "refuse.own_challenge"
	ErrNotChallenged  Refusal = "refuse.not_challenged"
	ErrChallengeGone  Refusal = "refuse.challenge_gone"
	ErrAlreadyOffered Refusal = "refuse.already_offered"
	ErrNoRematch      Refusal = "refuse.no_rematch"
	ErrShared         Refusal = "refuse.shared"
	ErrRatedErased    Refusal = "refuse.rated_erased"
	ErrWentPrivate    Refusal = "refuse.went_private"
	ErrRetired        Refusal = "refuse.retired"
	ErrRatedCap       Refusal = "refuse.rated_cap"
)

// The refusals of a game for which a table or a player is not free.
const (
	ErrChannelBusy Refusal = "refuse.channel_busy" // every table is taken
	ErrSeated      Refusal = "refuse.seated"       // a player is at another table of the channel
	ErrTournament  Refusal = "refuse.tournament"   // a tournament has the channel's tables
	ErrBound       Refusal = "refuse.in_rated"     // the asker is in a rated match or a pairing
	ErrPlayerBound Refusal = "refuse.player_rated" // one of the two players is
	ErrSlowLimit   Refusal = "refuse.slow_limit"
	ErrOnTheClock  Refusal = "refuse.on_the_clock" // a player of a rated match or a pairing is in a timed game
)

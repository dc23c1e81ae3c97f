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
	Look Verb = iota // nothing, but for taking note of the message that it was on
	Move
	Hint
	Undo
	Resign
	Accept
	Decline
	Rematch
	Harder // a rematch at the next level
	Next   // the next puzzle of a run
	Share
	Stop  // by a moderator, or by Nobody if the channel is gone
	Leave // by a player whose data is being deleted

	Expire       // the deadline has passed
	RestartClock // the player to move gets a full clock again
	Abandon      // its first board never arrived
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

	Version int // of the board, for Move, Hint and Undo
	Move    games.Move
	From    Position // for Next
	Deal    Deal     // if [Match.Deals] says so

	Locale string // of a rematch, if the server has chosen one
}

// A Place is a message.
type Place struct {
	Channel, Message snowflake.ID
	Private          bool
}

// Deal is what chance gives to a new game.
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
	if m = m.changing(); !m.Private {
		m.Board = max(m.Board, a.On.Message)
	}
	switch a.Verb {
	case Look:
		if m.Board == m.Was().Board {
			return nil, nil
		}
		if m.Was().Board == 0 && m.Timed() { // its clock starts once it can be seen
			m = m.withFullClock(now)
		}
		return Change{m}, nil
	case Move:
		return m.move(a, now)
	case Hint, Undo:
		return m.help(a, now)
	case Accept:
		return m.accept(a, now)
	case Decline:
		return m.decline(a.By, now)
	case Rematch, Harder:
		return m.rematch(a, now)
	case Next:
		return m.next(a, now)
	case Share, Unshare:
		return m.share(a)
	default:
		return m.interrupt(a, now)
	}
}

// NeedsDeal returns the game and the plan that an action needs dealt, if it does.
func (m Match) NeedsDeal(a Action) (kind, plan string, needed bool) {
	if a.Verb == Next {
		return a.From.Kind, a.From.Setup, true
	}
	return m.Kind, m.Plan, a.Verb == Accept && m.Status == Pending || (a.Verb == Rematch || a.Verb == Harder) && m.CanRematch()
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

// Visible keeps a made-up button from reaching a match in another place.
func (m Match) Visible(to, in snowflake.ID) bool {
	_, seated := m.SeatOf(to)
	return m.Private && seated || !m.Private && m.Channel == in
}

// A Change is the matches that one action writes, whole or not at all.
type Change []Match

// Last returns the match to show.
func (c Change) Last() Match { return c[len(c)-1] }

// Then returns c followed by next, a further change to its last match.
func (c Change) Then(next ...Match) Change { return append(c[:len(c)-1:len(c)-1], next...) }

// Was returns m as it was stored before its change: zero, if it is new.
func (m Match) Was() Match {
	if m.was == nil {
		return Match{}
	}
	return *m.was
}

// changing keeps the stored match, unless an earlier step of this change has.
func (m Match) changing() Match {
	if m.Was().Revision != m.Revision {
		was := m
		was.was, m.was = nil, &was
	}
	return m
}

// A Refusal is an error that the player should see: the ID of its message.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrGone           Refusal = "refuse.gone"
	ErrMoved          Refusal = "refuse.moved"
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
	ErrChannelBusy    Refusal = "refuse.channel_busy"
	ErrSeated         Refusal = "refuse.seated"
	ErrTournament     Refusal = "refuse.tournament"
	ErrBound          Refusal = "refuse.in_rated"
	ErrPlayerBound    Refusal = "refuse.player_rated"
	ErrOnTheClock     Refusal = "refuse.on_the_clock"
	ErrRatedCap       Refusal = "refuse.rated_cap"
)

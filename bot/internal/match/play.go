package match

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Move plays a move that was chosen on the given version of the board.
func (m Match) Move(by snowflake.ID, version int, move games.Move, now time.Time) (Change, error) {
	if err := m.checkTurn(by, version); err != nil {
		return Change{}, err
	}
	next, err := m.state.Play(move)
	if err != nil {
		return Change{}, ErrIllegalMove
	}
	m.state, m.Moves = next, append(slices.Clip(m.Moves), move)
	if outcome, over := next.Outcome(); over {
		return m.decide(outcome.Winner, PlayedOut, now), nil
	}
	return m.advanced(now).change(), nil
}

// AllowsHelp reports whether the game has hints and undo.
func (m Match) AllowsHelp() bool { return m.Mode == Solo || m.Mode == Practice }

// CanUndo reports whether the player to move has a move to take back.
func (m Match) CanUndo() bool { return m.AllowsHelp() && len(m.Moves)-m.Given >= 2 }

// Hint marks the game as assisted, and leaves the position as it is.
func (m Match) Hint(by snowflake.ID, version int, now time.Time) (Change, error) {
	if err := m.checkHelp(by, version); err != nil {
		return Change{}, err
	}
	m.Assisted, m.Updated, m.Deadline = true, now, now.Add(IdleLife)
	return m.change(), nil
}

// Undo takes back the player's last move and the bot's reply.
func (m Match) Undo(by snowflake.ID, version int, now time.Time) (Change, error) {
	if err := m.checkHelp(by, version); err != nil {
		return Change{}, err
	}
	if !m.CanUndo() {
		return Change{}, ErrNothingToUndo
	}
	m.Moves, m.Assisted = m.Moves[:len(m.Moves)-2], true
	m.state = m.StateAt(len(m.Moves))
	return m.advanced(now).change(), nil
}

func (m Match) checkPlayer(by snowflake.ID) (games.Seat, error) {
	seat, seated := m.SeatOf(by)
	switch {
	case m.Over():
		return seat, ErrOver
	case !seated:
		return seat, ErrBystander
	case m.Status != Live:
		return seat, ErrStaleBoard
	default:
		return seat, nil
	}
}

func (m Match) checkTurn(by snowflake.ID, version int) error {
	seat, err := m.checkPlayer(by)
	switch {
	case err != nil:
		return err
	case version != m.Version:
		return ErrStaleBoard
	case seat != m.state.ToMove():
		return ErrNotYourTurn
	default:
		return nil
	}
}

func (m Match) checkHelp(by snowflake.ID, version int) error {
	if err := m.checkTurn(by, version); err != nil || m.AllowsHelp() {
		return err
	}
	return ErrNoHelp
}

// advanced returns m with a new version of its position, and a fresh deadline.
func (m Match) advanced(now time.Time) Match {
	m.Version++
	m.Updated, m.Deadline = now, now.Add(m.Clock)
	if m.Clock == 0 {
		m.Deadline = now.Add(IdleLife)
	}
	return m
}

package command

import (
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// This file is how a handler reaches a match: the referee changes it, and package
// boards shows what changed.

var (
	errNoReview = locale.Refuse("refuse.no_review")
	errNoGame   = locale.Refuse("refuse.no_game")
)

// openMatch stores a new match, and shows it.
func (s *services) openMatch(ctx context.Context, r request, terms match.Match) (discord.Reply, error) {
	if terms.AgainstBot() && !terms.Rules().Coached {
		terms.Familiar, _ = s.Store.HasFinished(ctx, r.User, terms.Kind) // in doubt, they get the rules
	}
	result, err := s.Referee.Open(ctx, terms)
	if err != nil {
		return discord.Reply{}, err
	}
	return s.postNewGame(ctx, r, result), nil
}

// postNewGame shows a game that has just begun, and says if it made the user resign their last.
func (s *services) postNewGame(ctx context.Context, r request, result referee.Result) discord.Reply {
	s.Boards.Changed(result.Changed)
	resigned := slices.ContainsFunc(result.Changed,
		func(m match.Match) bool { return m.JustDecided() && m.Ending == match.Resigned })
	return withNote(s.postBoard(ctx, r, result.Match), discord.When(resigned, r.p.T("board.resigned_last")))
}

// openPractice starts a private game against perfect play, with the user to move.
func (s *services) openPractice(ctx context.Context, r request, from match.Position) (discord.Reply, error) {
	if err := s.refusePeekInGame(ctx, r, from); err != nil {
		return discord.Reply{}, err
	}
	return s.openMatch(ctx, r, r.terms(from.Kind, match.Practice).Against(from, r.User))
}

// postBoard shows a match in a new message, and says why if it found no table.
func (s *services) postBoard(ctx context.Context, r request, m match.Match) discord.Reply {
	reply := s.Boards.Post(m, r.Interaction)
	if m.Private && m.Rules().TableKind != match.NoTable && !r.MessagePrivate {
		reply.Text = r.p.T("board.private") + "\n" + reply.Text
	}
	return s.withFooter(ctx, r, m, reply)
}

// applyAndRedraw applies an action whose reply is not the match's board.
func (s *services) applyAndRedraw(ctx context.Context, id match.ID, a match.Action) (match.Match, error) {
	result, err := s.Referee.Apply(ctx, id, a)
	s.Boards.Changed(result.Changed)
	return result.Match, err
}

// boardButton is the handler of a button whose whole answer is its own board, redrawn.
func (s *services) boardButton(verb match.Verb) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		result, err := s.Referee.Apply(ctx, r.button.Match, r.action(verb))
		return s.updateBoard(ctx, r, result, err)
	}
}

// updateBoard shows what came of a press on the board that was pressed. If it was
// refused and the board is out of date, the board is redrawn as well: that one
// path serves a double click, a lost edit and a timeout unseen.
func (s *services) updateBoard(ctx context.Context, r request, result referee.Result, pressErr error) (discord.Reply, error) {
	m := result.Match
	boardIsStale := isRefusal(pressErr) && m.ID != 0 && m.Version != r.button.Version
	failure := pressErr // that leaves no board to show
	if boardIsStale {
		m, failure = s.currentOnBoard(ctx, r, m.ID)
	}
	if failure == nil {
		s.Boards.ChangedOn(result.Changed, r.Message)
		board := s.withFooter(ctx, r, m, s.Boards.Update(m, r.Interaction))
		return withNote(board, s.adviceAfterLoss(ctx, r, m)), pressErr
	}

	s.Boards.Changed(result.Changed)
	if errors.Is(failure, match.ErrMoved) {
		retired := inPlace(s.Boards.Moved(m)) // in case its own edit failed
		return retired, locale.Refuse("refuse.moved", view.Link(r.Guild, m))
	}
	return discord.Reply{}, failure
}

// currentOnBoard returns the match that the pressed message should show now.
func (s *services) currentOnBoard(ctx context.Context, r request, id match.ID) (match.Match, error) {
	m, err := s.Referee.Current(ctx, id)
	if err != nil {
		return m, err
	}
	return m, m.CheckPlace(r.action(match.Look))
}

// finishedGame returns the game that a button names, if it is over, and in sight or
// the presser's own.
func (s *services) finishedGame(ctx context.Context, r request) (match.Match, error) {
	m, err := s.Referee.Load(ctx, r.button.Match)
	if err != nil {
		return m, err
	}
	last := m
	if m.Continued() { // to go over it would give the second game away, even to a spectator
		last, err = s.Referee.Load(ctx, m.Next)
		if err != nil {
			return m, err
		}
	}
	mayLook := m.Has(r.User) || m.Visible(r.User, r.Channel)
	switch {
	case !mayLook || m.Damaged():
		return m, match.ErrGone
	case !last.Over() || !m.Begun():
		return m, errNoReview
	default:
		return m, nil
	}
}

// gameOf returns the one of these games that a player is in.
func gameOf(live []match.Match, player snowflake.ID) (match.Match, bool) {
	for _, m := range live {
		if m.Has(player) {
			return m, true
		}
	}
	return match.Match{}, false
}

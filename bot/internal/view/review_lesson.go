package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/games"
)

// lesson explains the turning point: what would have won, why the move played
// loses, and why one of the winning moves wins.
func (r review) lesson() (string, error) {
	i, thrown := r.decidingPly()
	if !thrown {
		return r.openingLesson()
	}
	ply := r.plies[i]

	winning, err := winningMoves(ply.State, r.sol)
	if err != nil {
		return "", err
	}
	whyLost, err := r.whyLost(i)
	if err != nil {
		return "", err
	}
	whyWins, err := r.reason(i, ply.Best[0])
	if err != nil {
		return "", err
	}

	better := locale.Args{"Best": r.alternatives(ply.State, winning), "Move": r.k.MoveName(r.p, ply.State, ply.Move)}
	return markup.Lines(
		r.p.T("review.better", better),
		terms(r.p, r.k, ply.State),
		markup.When(whyLost != "", "❌ "+whyLost),
		markup.When(whyWins != "", "✅ "+whyWins),
	), nil
}

// openingLesson explains the winner's first move, in a game whose winner never changed.
func (r review) openingLesson() (string, error) {
	glossary := terms(r.p, r.k, r.plies[0].State)
	i := slices.IndexFunc(r.plies, func(ply games.Ply) bool { return ply.After.Win })
	if i < 0 { // the game ended before they moved
		return glossary, nil
	}

	why, err := r.reason(i, r.plies[i].Move)
	if err != nil {
		return "", err
	}
	if why == "" {
		return glossary, nil
	}
	return markup.Lines(glossary, r.p.T("review.opening", r.moveNumber(i), locale.Args{"Reason": why})), nil
}

// reason says why a move at this ply wins or loses. It is empty unless the game is a [kind.Teacher].
func (r review) reason(ply int, m games.Move) (string, error) {
	if teacher, ok := r.k.(kind.Teacher); ok {
		return teacher.Reason(r.p, r.plies[ply].State, m, r.sol)
	}
	return "", nil
}

// whyLost gives the game's own reason why a ply loses, or else names the replies that beat it.
func (r review) whyLost(i int) (string, error) {
	ply := r.plies[i]
	why, err := r.reason(i, ply.Move)
	if err != nil || why != "" {
		return why, err
	}

	next := r.stateAfter(i)
	replies, err := winningMoves(next, r.sol)
	if err != nil || len(replies) == 0 {
		return "", err
	}
	return r.p.T("review.refuted", locale.Args{
		"Move":  r.k.MoveName(r.p, ply.State, ply.Move),
		"Reply": r.alternatives(next, replies),
	}), nil
}

// alternatives names one or more moves, as in "A, 2 or 5".
func (r review) alternatives(s games.State, moves []games.Move) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = r.k.MoveName(r.p, s, m)
	}
	return r.p.Or(names)
}

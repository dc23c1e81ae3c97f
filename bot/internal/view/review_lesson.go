package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/games"
)

// lesson explains the turning point: what would have won, why the move played
// loses, and why one of the others does not.
func (r review) lesson() (string, error) {
	i, thrown := r.lastThrownWin(r.m.Players[:]...)
	if !thrown {
		return r.openingLesson()
	}
	ply := r.plies[i]
	keepers, err := r.winningMoves(ply.State)
	if err != nil {
		return "", err
	}
	loses, err := r.whyLost(i)
	if err != nil {
		return "", err
	}
	wins, err := r.reason(i, ply.Best[0])
	return markup.Lines(
		r.p.T("review.better", locale.Args{"Best": r.alternatives(ply.State, keepers), "Move": r.k.MoveName(r.p, ply.State, ply.Move)}),
		terms(r.p, r.k, ply.State),
		markup.When(loses != "", "❌ "+loses),
		markup.When(wins != "", "✅ "+wins),
	), err
}

// openingLesson explains the winner's first move in a game that never turned.
func (r review) openingLesson() (string, error) {
	words := terms(r.p, r.k, r.plies[0].State)
	i := slices.IndexFunc(r.plies, func(ply games.Ply) bool { return ply.After.Win })
	if i < 0 {
		return words, nil
	}
	why, err := r.reason(i, r.plies[i].Move)
	return markup.Lines(words, markup.When(why != "", r.p.T("review.opening", r.moveNumber(i), locale.Args{"Reason": why}))), err
}

// reason is empty unless a teacher can give one.
func (r review) reason(ply int, m games.Move) (string, error) {
	if teacher, ok := r.k.(kind.Teacher); ok {
		return teacher.Reason(r.p, r.plies[ply].State, m, r.sol)
	}
	return "", nil
}

// whyLost falls back on naming the replies that win.
func (r review) whyLost(i int) (string, error) {
	ply := r.plies[i]
	if why, err := r.reason(i, ply.Move); why != "" || err != nil {
		return why, err
	}
	next := r.stateAfter(i)
	winning, err := r.winningMoves(next)
	if len(winning) == 0 || err != nil {
		return "", err
	}
	return r.p.T("review.refuted", locale.Args{"Move": r.k.MoveName(r.p, ply.State, ply.Move), "Reply": r.alternatives(next, winning)}), nil
}

// alternatives names one or more moves as alternatives.
func (r review) alternatives(s games.State, moves []games.Move) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = r.k.MoveName(r.p, s, m)
	}
	return r.p.Or(names)
}

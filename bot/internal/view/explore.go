package view

import (
	"cmp"
	"slices"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// An Analysis is a position on an analysis board. Its buttons hold all of it, so
// nothing is stored.
type Analysis struct {
	Source match.ID    // the finished game, or the stored position
	Start  games.State // of its set-up
	// Line is the game under review or the perfect line, and Moves lead to the
	// position shown. Both begin with the Given moves, which cannot be taken back.
	Line, Moves []games.Move
	Given       int
	Played      bool // Line is a game
}

// nextOnLine returns the next move of the line, if the position is on it.
func (a Analysis) nextOnLine() (games.Move, bool) {
	if len(a.Moves) >= len(a.Line) || !slices.Equal(a.Moves, a.Line[:len(a.Moves)]) {
		return 0, false
	}
	return a.Line[len(a.Moves)], true
}

// relationToLine says how the position stands to the line.
func (a Analysis) relationToLine(p *locale.Printer) string {
	shared := 0
	for shared < min(len(a.Moves), len(a.Line)) && a.Moves[shared] == a.Line[shared] {
		shared++
	}
	id := "explore.perfect"
	if shared < len(a.Moves) && len(a.Line) > a.Given {
		id = "explore.branch"
	} else if a.Played {
		id = "explore.game"
	}
	return p.T(id, locale.Args{"N": locale.Int(shared + 1)})
}

// Explore shows a position with the exact value of every move.
func Explore(renderer kind.Renderer, k kind.Kind, a Analysis, sol games.Solution) (discord.Message, error) {
	p, d := renderer.Printer, k.Draw(renderer.Printer, a.Start, a.Moves)
	s, err := games.Replay(a.Start, a.Moves)
	if err != nil {
		return discord.Message{}, err
	}
	made := 0
	step := func(label string, moves []games.Move) discord.Button {
		made++ // two buttons may lead to one position, but not have one ID
		return discord.Button{ID: button.ID{Action: button.Step, Match: a.Source, Arg: uint8(made)}.Along(a.Start, moves).String(), Label: label, Style: discord.Plain}
	}
	after := func(move games.Move) []games.Move { return append(slices.Clip(a.Moves), move) }

	next, onLine := a.nextOnLine()
	if best, _, _ := games.Best(s, sol); !onLine && best != nil {
		next = best[0]
	}
	var values []string
	var moves []discord.Button
	for _, c := range d.Choices {
		if !slices.Contains(s.Moves(), c.Move) {
			moves = append(moves, step(c.Label, a.Moves))
			moves[len(moves)-1].Disabled = true
			continue
		}
		text, win, err := describeMove(p, k, s, c.Move, sol, d.Scored)
		if err != nil {
			return discord.Message{}, err
		}
		b := step(c.Label, after(c.Move))
		if b.Style = discord.Danger; win {
			b.Style = discord.Success
		}
		values, moves = append(values, text+markup.When(onLine && a.Played && c.Move == next, " "+p.T("explore.played"))), append(moves, b)
	}

	outcome, over := s.Outcome()
	back, forward := step(p.T("label.back"), a.Moves[:max(a.Given, len(a.Moves)-1)]), step(p.T("label.next"), a.Moves)
	playIt := discord.Button{ID: button.ID{Action: button.PlayFrom, Match: a.Source}.Along(a.Start, a.Moves).String(), Label: p.T("label.playit"), Style: discord.Primary}
	state := markup.Bold(verdict(p, outcome))
	var m discord.Message
	if !over {
		forward, m.Buttons = step(p.T("label.next"), after(next)), moveRows(moves)
		state = "▶ " + markup.Bold(p.T("explore.to_move", kind.Seat(p, s.ToMove()), locale.Args{"N": locale.Int(len(a.Moves) + 1)}))
	}
	back.Disabled, forward.Disabled, playIt.Disabled = len(a.Moves) == a.Given, over, over
	m.Buttons = append(m.Buttons, []discord.Button{back, forward, playIt})

	for _, renderer := range []kind.Renderer{renderer, {Printer: p}} { // in text, if tiles leave the values no room
		m.Text = markup.Lines(
			markup.Bold(k.Title(p))+" · "+p.T("label.explore"), renderer.Position(d), score(renderer, d, p.T("seat.first"), p.T("seat.second")),
			state, markup.Lines(values...), markup.Small(markup.Lines(a.relationToLine(p), d.Digits)))
		if discord.Fits(m.Text) {
			break
		}
	}
	return m, nil
}

func verdict(p *locale.Printer, o games.Outcome) string {
	id := cmp.Or(markup.When(!o.Scored, "answer.won"), markup.When(o.Totals[0] == o.Totals[1], "answer.wins_tie"), "answer.wins_score")
	return p.T(id, kind.Seat(p, o.Winner), kind.Score(o))
}

// describeMove says who wins after a move: by how much or, in a game without points,
// how many replies would lose.
func describeMove(p *locale.Printer, k kind.Kind, s games.State, move games.Move, sol games.Solution, scored bool) (text string, win bool, err error) {
	v, err := sol.Value(s, move)
	if err != nil {
		return "", false, err
	}
	next, _ := s.Play(move) // Value has checked it
	replies, losing := next.Moves(), 0
	for _, reply := range replies {
		if theirs, err := sol.Value(next, reply); err != nil {
			return "", false, err
		} else if !theirs.Win {
			losing++
		}
	}
	id, n := "explore.replies", int64(len(replies))
	switch {
	case scored && v.Margin == 0:
		id = "explore.tie"
	case scored:
		id, n = "explore.margin", max(v.Margin, -v.Margin)
	case n == 0:
		id = "explore.no_reply"
	}
	return cmp.Or(markup.When(v.Win, "🟩 "), "🟥 ") + p.T(id, kind.Seat(p, leader(s.ToMove(), v)),
		locale.Args{"Move": k.MoveName(p, s, move), "N": locale.Int(n), "Losing": locale.Int(losing)}), v.Win, nil
}

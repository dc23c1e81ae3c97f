package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// An Analysis is a position on an analysis board. Its buttons hold all of it, so
// nothing is stored.
type Analysis struct {
	Source match.ID    // the finished game, the stored position or the closed exercise
	Start  games.State // of its set-up
	// Line is the game under review or the perfect line, and Moves lead to the
	// position shown. Both begin with the Given moves, which cannot be taken back.
	Line, Moves []games.Move
	Given       int
	Played      bool // Line is a game that was played, and not the perfect line
}

// nextOnLine returns the next move of the line, if the position is on it.
func (a Analysis) nextOnLine() (games.Move, bool) {
	if len(a.Moves) >= len(a.Line) || !slices.Equal(a.Moves, a.Line[:len(a.Moves)]) {
		return 0, false
	}
	return a.Line[len(a.Moves)], true
}

// relationToLine says whether the position is on the line, or where it left it.
func (a Analysis) relationToLine(p *locale.Printer) string {
	shared := SharedMoves(a.Line, a.Moves)
	nextMove := locale.Args{"N": locale.Int(shared + 1)}

	hasLine := len(a.Line) > a.Given
	switch {
	case hasLine && shared < len(a.Moves):
		return p.T("explore.branch", nextMove)
	case a.Played:
		return p.T("explore.game", nextMove)
	default:
		return p.T("explore.perfect", nextMove)
	}
}

// then returns the moves that lead to the position shown, and one more.
func (a Analysis) then(move games.Move) []games.Move { return append(slices.Clip(a.Moves), move) }

// Explore shows a position with the exact value of every move.
func Explore(renderer kind.Renderer, k kind.Kind, a Analysis, sol games.Solution) (discord.Message, error) {
	p := renderer.Printer
	s, err := games.Replay(a.Start, a.Moves)
	if err != nil {
		return discord.Message{}, err
	}
	drawing := k.Draw(p, a.Start, a.Moves)
	e := explorer{Analysis: a, p: p, kind: k, state: s, solution: sol}

	values, moveButtons, err := e.choices(drawing)
	if err != nil {
		return discord.Message{}, err
	}

	var message discord.Message
	var status string
	outcome, over := s.Outcome()
	if over {
		status = discord.Bold(verdict(p, outcome))
	} else {
		number := locale.Args{"N": locale.Int(len(a.Moves) + 1)}
		status = "▶ " + discord.Bold(p.T("explore.to_move", kind.Seat(p, s.ToMove()), number))
		message.Buttons = moveRows(moveButtons)
	}
	message.Buttons = append(message.Buttons, e.navigation(over))

	layout := func(renderer kind.Renderer) string {
		return discord.Lines(
			discord.Bold(k.Title(p))+" · "+p.T("label.explore"),
			renderer.Position(drawing),
			score(renderer, drawing, p.T("seat.first"), p.T("seat.second")),
			status,
			discord.Lines(values...),
			discord.Small(discord.Lines(a.relationToLine(p), discord.When(e.isCutOff, p.T("explore.too_far")), drawing.Digits)),
		)
	}
	message.Text = discord.FirstThatFits(layout(renderer), layout(renderer.WithoutTiles()))
	return message, nil
}

// An explorer makes the parts of one analysis board.
type explorer struct {
	Analysis
	p         *locale.Printer
	kind      kind.Kind
	state     games.State // the position shown
	solution  games.Solution
	stepsMade int  // buttons that step to a position
	isCutOff  bool // one of them is disabled, since its ID cannot hold so long a branch
}

// choices returns a line on each legal move, and a button for every move that is drawn.
func (e *explorer) choices(drawing kind.Drawing) (values []string, buttons []discord.Button, err error) {
	next, onLine := e.nextOnLine()
	for _, choice := range drawing.Choices {
		if !slices.Contains(e.state.Moves(), choice.Move) {
			illegal := e.stepButton(choice.Label, e.Moves)
			illegal.Disabled = true
			buttons = append(buttons, illegal)
			continue
		}

		text, wins, err := describeMove(e.p, e.kind, e.state, choice.Move, e.solution, drawing.Scored)
		if err != nil {
			return nil, nil, err
		}
		if e.Played && onLine && choice.Move == next {
			text += " " + e.p.T("explore.played")
		}
		values = append(values, text)

		b := e.stepButton(choice.Label, e.then(choice.Move))
		b.Style = discord.Danger
		if wins {
			b.Style = discord.Success
		}
		buttons = append(buttons, b)
	}
	return values, buttons, nil
}

// navigation returns the buttons Back, Next and Play it.
func (e *explorer) navigation(over bool) []discord.Button {
	previous := e.Moves[:max(e.Given, len(e.Moves)-1)]
	back := e.stepButton(e.p.T("label.back"), previous)
	back.Disabled = len(e.Moves) == e.Given

	ahead := e.Moves
	if !over {
		ahead = e.then(e.nextMove())
	}
	forward := e.stepButton(e.p.T("label.next"), ahead)
	forward.Disabled = forward.Disabled || over

	// it fitted the button that led here
	playFrom, _ := ButtonID{Action: ButtonPlayFrom, Match: e.Source}.Along(e.Start, e.Line, e.Moves)
	playIt := discord.Button{ID: playFrom.String(), Label: e.p.T("label.playit"), Style: discord.Primary, Disabled: over}
	return []discord.Button{back, forward, playIt}
}

// nextMove returns the line's next move or, off the line, a best one.
func (e *explorer) nextMove() games.Move {
	if next, onLine := e.nextOnLine(); onLine {
		return next
	}
	best, _, _ := games.Best(e.state, e.solution) // choices has met any error
	return best[0]
}

// stepButton returns a button that shows the position after these moves. Each has a
// number, since two may lead to one position and Discord wants their IDs to differ.
func (e *explorer) stepButton(label string, moves []games.Move) discord.Button {
	e.stepsMade++
	step := ButtonID{Action: ButtonStep, Match: e.Source, Arg: uint16(e.stepsMade)}
	id, fits := step.Along(e.Start, e.Line, moves)
	if !fits {
		e.isCutOff = true
		id = step
	}
	return discord.Button{ID: id.String(), Label: label, Style: discord.Plain, Disabled: !fits}
}

// verdict says who has won a finished game.
func verdict(p *locale.Printer, o games.Outcome) string {
	var id string
	switch {
	case !o.Scored:
		id = "answer.won"
	case o.Totals[games.First] == o.Totals[games.Second]:
		id = "answer.wins_tie"
	default:
		id = "answer.wins_score"
	}
	return p.T(id, kind.Seat(p, o.Winner), kind.Score(o))
}

// describeMove says who wins after a move: by how much or, in a game without points,
// how many replies would lose.
func describeMove(
	p *locale.Printer, k kind.Kind, s games.State, move games.Move, sol games.Solution, scored bool,
) (text string, wins bool, err error) {
	value, err := sol.Value(s, move)
	if err != nil {
		return "", false, err
	}
	next, _ := s.Play(move) // Value has checked that it is legal
	winningReplies, err := kind.WinningMoves(next, sol)
	if err != nil {
		return "", false, err
	}
	replies := len(next.Moves())

	args := kind.Seat(p, leader(s.ToMove(), value))
	args["Move"] = k.MoveName(p, s, move)
	args["Losing"] = locale.Int(replies - len(winningReplies))
	args["N"] = locale.Int(replies)

	var id string
	switch {
	case scored && value.Margin == 0:
		id = "explore.tie"
	case scored:
		id = "explore.margin"
		args["N"] = locale.Int(absMargin(value))
	case replies == 0:
		id = "explore.no_reply"
	default:
		id = "explore.replies"
	}

	square := "🟥 "
	if value.Win {
		square = "🟩 "
	}
	return square + p.T(id, args), value.Win, nil
}

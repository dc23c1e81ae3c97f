package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// solutionShown bounds the moves that a closed exercise's post spells out.
const solutionShown = 16

// maxResultRows is more rows than any message has room for.
const maxResultRows = 250

// exerciseHeading is its title or, with none, what it is.
func exerciseHeading(p *locale.Printer, k kind.Kind, e puzzle.Exercise) string {
	return discord.Join(" · ", "📝 "+discord.Bold(p.T("exercise.heading")), k.Title(p), discord.Inert(e.Title, 2*puzzle.MaxTitle))
}

func exerciseButton(p *locale.Printer, e puzzle.Exercise, action Action, style discord.Style) discord.Button {
	return newButton(p, ButtonID{Action: action, Match: e.ID}, style)
}

// Exercise is an exercise's post. Until it closes, it does not even say which side wins.
func Exercise(
	renderer kind.Renderer, k kind.Kind, e puzzle.Exercise, standings puzzle.Standings, now time.Time,
) (discord.Message, error) {
	p := renderer.Printer
	start, err := k.Start(e.Setup)
	if err != nil {
		return discord.Message{}, err
	}
	if _, err := games.Replay(start, slices.Concat(e.Moves, e.Line)); err != nil {
		return discord.Message{}, err
	}

	drawing := k.Draw(p, start, e.Moves)
	task := discord.Lines(p.T("exercise.task"), discord.Small(drawing.Goal))
	footer := p.T("exercise.closes", Moment(e.Closes))
	tryIt := exerciseButton(p, e, ButtonTryIt, discord.Primary)
	results := exerciseButton(p, e, ButtonResults, discord.Plain)
	buttons := []discord.Button{tryIt, results, exerciseButton(p, e, ButtonClose, discord.Plain)}
	if e.Closed(now) {
		task = solution(p, k, e, start)
		footer = p.T("exercise.closed")
		buttons = []discord.Button{tryIt, results, exerciseButton(p, e, ButtonExplore, discord.Plain)}
	}
	setter := p.T("exercise.setter", locale.Args{"Name": Listed(p, e.Setter, e.SetterName)})

	// A large position gives way to the rest: it loses its tiles, and then all but its digits.
	layout := func(position string) string {
		small := discord.Small(setter + " · " + footer)
		return discord.Lines(exerciseHeading(p, k, e), position, drawing.Stock, task, solverRows(p, standings), small)
	}
	text := discord.FirstThatFits(
		layout(renderer.PositionWithDigits(drawing)),
		layout(renderer.WithoutTiles().PositionWithDigits(drawing)),
		layout(discord.Lines(drawing.Head, drawing.Digits)),
	)
	return discord.Message{Text: text, Buttons: [][]discord.Button{buttons}}, nil
}

// solution says who wins, and spells out the line that every solver was led along.
func solution(p *locale.Printer, k kind.Kind, e puzzle.Exercise, start games.State) string {
	if e.Withheld {
		return p.T("exercise.withheld")
	}
	s, _ := games.Replay(start, e.Moves) // Exercise has checked the moves and the line
	var moves []string
	for _, move := range e.Line[:min(len(e.Line), solutionShown)] {
		name := k.MoveName(p, s, move)
		if s.ToMove() == e.Seat {
			name = discord.Bold(name)
		}
		moves = append(moves, name)
		s, _ = s.Play(move)
	}
	if len(e.Line) > solutionShown {
		moves = append(moves, "…")
	}
	return p.T("exercise.solution", kind.Seat(p, e.Seat), locale.Args{"Line": strings.Join(moves, ", ")})
}

func tally(p *locale.Printer, t puzzle.Tally) string {
	if t.Tried == 0 {
		return p.T("exercise.untried")
	}
	return p.T("exercise.tally", locale.Args{"Solved": locale.Int(t.Solved), "Tried": locale.Int(t.Tried)})
}

func solverRows(p *locale.Printer, standings puzzle.Standings) string {
	lines := []string{discord.Bold(tally(p, standings.Tally))}
	for i, r := range standings.Solvers {
		lines = append(lines, resultRow(p, i, r))
	}
	return discord.Lines(lines...)
}

// resultRow shows the attempt that is at this index of an exercise's results.
func resultRow(p *locale.Printer, index int, r puzzle.Result) string {
	name := Listed(p, r.User, r.Name)
	lives := hearts(r.Lives, match.PuzzleLives)
	switch r.Result {
	case match.Solved:
		return place(index+1) + " " + name + " " + lives
	case match.Missed:
		return place(0) + " " + name + " " + p.T("exercise.missed")
	default:
		return place(0) + " " + name + " " + lives + " " + p.T("exercise.unfinished")
	}
}

// ExerciseResults gives everybody's result, the best first: in a file, if they do not fit a message.
func ExerciseResults(p *locale.Printer, k kind.Kind, e puzzle.Exercise, results []puzzle.Result) discord.Message {
	head := discord.Lines(exerciseHeading(p, k, e), discord.Bold(tally(p, puzzle.TallyOf(results))))
	if number, lost := puzzle.CostliestMove(results); lost > 0 {
		head += "\n" + p.N("exercise.costliest", lost, locale.Args{"Move": locale.Int(number)})
	}
	lines := []string{head}
	for i, r := range results[:min(len(results), maxResultRows)] {
		slips := p.T("exercise.slips", locale.Args{"Moves": strings.Join(r.SlipMoves(), ", ")})
		lines = append(lines, discord.Join(" · ", resultRow(p, i, r), discord.When(len(r.Slips) > 0, slips)))
	}
	file := discord.File{Name: "results.csv", Data: puzzle.ResultsCSV(results)}
	return discord.FitOrAttach(discord.Lines(lines...), discord.Lines(head, p.T("exercise.in_file")), file)
}

// ExerciseResult goes under a finished first attempt.
func ExerciseResult(p *locale.Printer, counted bool, counts puzzle.Tally) string {
	if !counted {
		return p.T("exercise.too_late")
	}
	return tally(p, counts)
}

// ExerciseList gives the buttons of some exercises, for when their posts are lost or far up.
// Each has a row of them.
func ExerciseList(
	p *locale.Printer, kinds kind.Set, exercises []puzzle.Exercise, channel snowflake.ID, now time.Time,
) discord.Message {
	var message discord.Message
	for _, e := range exercises {
		k, err := kinds.Named(e.Kind)
		if err != nil {
			continue
		}
		state := p.T("exercise.closed")
		row := []discord.Button{exerciseButton(p, e, ButtonResults, discord.Plain)}
		if !e.Closed(now) {
			state = p.T("exercise.closes", Moment(e.Closes))
			row = append(row, exerciseButton(p, e, ButtonClose, discord.Plain))
		}
		if e.Channel == channel {
			row = append(row, exerciseButton(p, e, ButtonRepost, discord.Plain))
		}
		number := len(message.Buttons) + 1
		for i := range row {
			row[i].Label += " " + locale.Int(number)
		}
		message.Text = discord.Lines(message.Text, place(number)+" "+exerciseHeading(p, k, e),
			discord.Small(channelMention(e.Channel)+" · "+state))
		message.Buttons = append(message.Buttons, row)
	}
	message.Text = cmp.Or(message.Text, p.T("exercise.none"))
	return message
}

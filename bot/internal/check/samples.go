package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// sampleShown is how long each state of a sample stays, for the operator to see.
const sampleShown = 2 * time.Second

// A sample is a message that `sente check --channel` posts, edits and then deletes.
type sample struct {
	name           string
	posted, edited discord.Message
}

func (c *checker) postSamples(ctx context.Context, channel snowflake.ID, d bot.Deps) {
	s := sampler{
		renderer: kind.Renderer{Printer: c.install.Catalogue.English, Tiles: c.tiles},
		user:     c.install.App.ID,
		now:      d.Clock.Now(),
	}
	samples, err := s.all(ctx, d.Kinds, jobs.NewQueue(d.Clock).ForQuestion(s.user))
	if err != nil {
		c.reportFault("samples", err)
		return
	}

	for _, sample := range samples {
		goOn := c.postSample(ctx, channel, sample)
		if !goOn {
			return
		}
	}
}

// postSample reports on one sample, and returns whether the next is worth trying.
func (c *checker) postSample(ctx context.Context, channel snowflake.ID, s sample) (goOn bool) {
	err := showSample(ctx, c.client, channel, sampleShown, s.posted, s.edited)
	switch {
	case err == nil:
		c.reportFine("sample", s.name+" was posted, edited and deleted")
		return ctx.Err() == nil
	case ctx.Err() == nil:
		c.reportFault("sample", adviseOnSample(s.name, err))
		return isSamplesOwnFault(err, len(s.posted.Files) > 0)
	case errors.Is(err, errNotEdited):
		c.reportNote("sample", s.name+" was interrupted, and has been deleted")
	default:
		c.reportNote("sample", s.name+" was interrupted, and may be left in the channel")
	}
	return false
}

// A sampler makes messages by the bot's own code, with the bot's user as the player.
type sampler struct {
	renderer kind.Renderer
	user     snowflake.ID
	now      time.Time
}

// all returns the samples of every game: its boards, an exercise, its answer and any strategy.
func (s sampler) all(ctx context.Context, kinds kind.Set, requester jobs.Requester) ([]sample, error) {
	p := s.renderer.Printer
	everyone := kind.Audience{Renderer: s.renderer}
	question := kind.Question{
		Asker:       everyone,
		AudienceFor: func(context.Context, ...match.Position) (kind.Audience, error) { return everyone, nil },
		UploadLimit: 1 << 20,
		Requester:   requester,
		Options:     discord.OptionsOf(map[string]string{"numbers": `"8 15 3 7"`, "explain": "true"}),
	}

	var samples []sample
	for _, k := range kinds {
		ofGame, err := s.gameSamples(ctx, k)
		if err != nil {
			return nil, err
		}
		samples = append(samples, ofGame...)

		ofExercise, err := s.exerciseSamples(ctx, k)
		if err != nil {
			return nil, err
		}
		samples = append(samples, ofExercise...)

		answer, err := k.Solve(ctx, question)
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample{
			name:   "an answer in " + k.Name(),
			posted: view.WithPlayIt(p, answer.Message, 0),
			edited: answer.Message,
		})
	}

	question.Options = discord.Options{}
	for _, k := range kinds {
		rule, err := k.Strategy(ctx, question)
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample{
			name:   "a strategy for " + k.Name(),
			posted: rule.Message,
			edited: view.Help(p, kinds),
		})
	}
	return samples, nil
}

// gameSamples plays a game through, and returns samples of its messages from the
// challenge to the review.
func (s sampler) gameSamples(ctx context.Context, k kind.Kind) ([]sample, error) {
	p := s.renderer.Printer
	defaults, _ := k.Plan(p, discord.Options{}) // the defaults are never refused
	plan := defaults.Text
	setup, err := k.Deal(plan, match.Dice(1, 1))
	if err != nil {
		return nil, err
	}
	start, err := k.Start(setup)
	if err != nil {
		return nil, err
	}

	terms := match.Match{Kind: k.Name(), Plan: plan, Mode: match.Casual, Clock: time.Minute}
	terms = terms.Seat(games.First, s.user, match.Bot)
	stages, err := s.playThrough(terms, match.Deal{Setup: setup, Start: start})
	if err != nil {
		return nil, err
	}
	challenge := stages[0]
	middle := stages[len(stages)/2]
	end := stages.Last()

	solution, err := start.Solve(ctx)
	if err != nil {
		return nil, err
	}
	review, err := view.Review(s.renderer, k, end, solution, s.user)
	if err != nil {
		return nil, err
	}

	end.Day = puzzle.Day(s.now)
	withoutTiles := kind.Renderer{Printer: p}
	return []sample{
		{
			name:   "a challenge and its board in " + k.Name(),
			posted: view.Board(s.renderer, k, challenge),
			edited: view.Board(s.renderer, k, middle),
		},
		{
			name:   "a board in text and a result in " + k.Name(),
			posted: view.Board(withoutTiles, k, middle),
			edited: view.Board(s.renderer, k, end),
		},
		{
			name:   "a review and a shared puzzle in " + k.Name(),
			posted: review,
			edited: view.Share(p, k, end, view.DailyStats{}),
		},
	}, nil
}

// playThrough returns a match at each stage, from its challenge to its result. Both
// seats play the first move on offer, so the review has a mistake to show.
func (s sampler) playThrough(terms match.Match, deal match.Deal) (match.Change, error) {
	stages := terms.Propose(s.now)
	accepted, err := stages[0].Apply(match.Action{Verb: match.Accept, By: match.Bot, Deal: deal}, s.now)
	if err != nil {
		return nil, err
	}

	for m := accepted.Last(); !m.Over(); m = stages.Last() {
		moved, err := m.Apply(match.Action{
			Verb:    match.Move,
			By:      m.ToMove(),
			Version: m.Version,
			Move:    m.State().Moves()[0],
		}, s.now)
		if err != nil {
			return nil, err
		}
		stages = append(stages, moved...)
	}
	return stages, nil
}

// The steps at which a sample can fail. Each reads on from the sample's name.
var (
	errNotPosted  = errors.New("could not be posted")
	errNotEdited  = errors.New("could not be edited")
	errNotDeleted = errors.New("could not be deleted")
)

// showSample posts a message, edits it into another, and deletes it, leaving each in
// sight for a while. It cleans up even if ctx ends.
func showSample(
	ctx context.Context, client *discord.Client, channel snowflake.ID, shown time.Duration, first, second discord.Message,
) error {
	id, err := client.Post(ctx, channel, "", first)
	if err != nil {
		return fmt.Errorf("%w: %w", errNotPosted, err)
	}
	client.Wait(ctx, shown)
	editErr := client.Edit(ctx, channel, id, second)
	client.Wait(ctx, shown)

	err = client.Delete(context.WithoutCancel(ctx), channel, id)
	if err != nil && !discord.IsGone(err) {
		return fmt.Errorf("%w: %w", errNotDeleted, err)
	}
	if editErr != nil {
		return fmt.Errorf("%w: %w", errNotEdited, editErr)
	}
	return nil
}

// sampleClass is more pupils than a message has room for, so that their results are a file.
const sampleClass = 100

// exerciseSamples returns an exercise's post, open and closed, an attempt at it and its results.
func (s sampler) exerciseSamples(ctx context.Context, k kind.Kind) ([]sample, error) {
	e := puzzle.Exercise{
		Setter: s.user, SetterName: "Sente", Title: "A sample", Seed: 1, Closes: s.now.Add(puzzle.ExerciseOpenFor),
	}
	var err error
	e.Position, err = puzzle.Deal(ctx, k, puzzle.Medium, e.Seed)
	if err != nil {
		return nil, err
	}
	attempt, err := s.attemptWithSlip(ctx, k, &e)
	if err != nil {
		return nil, err
	}

	solved := puzzle.Result{Name: "Sente", ExerciseAttempt: match.ExerciseAttempt{User: s.user, Result: match.Solved, Lives: 2}}
	results := slices.Repeat([]puzzle.Result{solved}, sampleClass)
	standings := puzzle.Standings{
		Tally: puzzle.Tally{Tried: sampleClass, Solved: sampleClass}, Solvers: results[:puzzle.SolversShown],
	}
	open, err := view.Exercise(s.renderer, k, e, puzzle.Standings{}, s.now)
	if err != nil {
		return nil, err
	}
	closed, err := view.Exercise(s.renderer, k, e, standings, e.Closes)
	if err != nil {
		return nil, err
	}
	return []sample{
		{name: "an exercise in " + k.Name(), posted: open, edited: closed},
		{
			name:   "an exercise's results and a board with lives in " + k.Name(),
			posted: view.ExerciseResults(s.renderer.Printer, k, e, results),
			edited: view.Board(s.renderer, k, attempt),
		},
	}, nil
}

// attemptWithSlip solves an exercise, and returns an attempt at it that has just lost a life.
func (s sampler) attemptWithSlip(ctx context.Context, k kind.Kind, e *puzzle.Exercise) (match.Match, error) {
	start, err := k.Start(e.Setup)
	if err != nil {
		return match.Match{}, err
	}
	state, err := games.Replay(start, e.Moves)
	if err != nil {
		return match.Match{}, err
	}
	solution, err := state.Solve(ctx)
	if err != nil {
		return match.Match{}, err
	}
	if err := e.SetSolution(state, solution); err != nil {
		return match.Match{}, err
	}

	begun, err := e.Attempt(match.Match{Mode: match.Exercise}, s.user).Begin(match.Deal{Setup: e.Setup, Start: start}, s.now)
	if err != nil {
		return match.Match{}, err
	}
	attempt := begun.Last()
	others := slices.DeleteFunc(state.Moves(), func(move games.Move) bool { return move == e.Line[0] })
	attempt.Slips = []match.Slip{{Ply: len(e.Moves), Move: others[0]}}
	return attempt, nil
}

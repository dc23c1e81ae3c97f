package bot

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// sampleShown is how long each state of a sample stays, for the operator to see.
const sampleShown = 2 * time.Second

// A sample is a real message, and what it is then edited into.
type sample struct {
	name          string
	first, second discord.Message
}

func (c *checker) postSamples(ctx context.Context, channel snowflake.ID, w deps) {
	s := sampler{pen: kind.Renderer{Printer: c.install.catalogue.English, Tiles: c.tiles}, user: c.install.app.ID, now: w.clock.Now()}
	samples, err := s.all(ctx, w.kinds, queue.New(w.clock).Question(s.user))
	if err != nil {
		c.report("samples", "", err)
		return
	}
	for _, sample := range samples {
		err := boards.Sample(ctx, c.client, channel, sampleShown, sample.first, sample.second)
		c.report("sample", sample.name+" was posted, edited and deleted", advise(err,
			"for "+sample.name+", Sente needs that channel to exist, with View Channel, Send Messages and Attach Files"))
		if errors.Is(err, boards.ErrNotPosted) && len(sample.first.Files) == 0 {
			return // the rest would fail alike
		}
	}
}

// A sampler makes messages by the bot's own code, with the bot's user as the player.
type sampler struct {
	pen  kind.Renderer
	user snowflake.ID
	now  time.Time
}

func (s sampler) all(ctx context.Context, kinds kind.Set, turn queue.Requester) (samples []sample, err error) {
	q := kind.Question{Renderer: s.pen, UploadLimit: 1 << 20, Requester: turn, Options: discord.OptionsOf(map[string]string{"numbers": `"8 15 3 7"`, "explain": "true"})}
	for _, k := range kinds {
		game, err := s.game(ctx, k)
		if err != nil {
			return nil, err
		}
		answer, err := k.Solve(ctx, q)
		if err != nil {
			return nil, err
		}
		samples = append(append(samples, game...), sample{"an answer in " + k.Name(), view.WithPlayIt(s.pen.Printer, answer.Message, 0), answer.Message})
	}
	for _, k := range kind.Only[kind.Strategist](kinds) {
		q.Options = discord.Options{}
		rule, err := k.Strategy(ctx, q)
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample{"a strategy for " + k.Name(), rule.Message, view.Help(s.pen.Printer, kinds)})
	}
	return samples, nil
}

// game always plays the first move on offer, which loses a win sooner or later.
func (s sampler) game(ctx context.Context, k kind.Kind) ([]sample, error) {
	p := s.pen.Printer
	defaults, _ := k.Plan(p, discord.Options{}) // the defaults are good
	plan := defaults.Text
	setup, err := k.Deal(plan, match.Dice(1, 1))
	if err != nil {
		return nil, err
	}
	start, err := k.Start(setup)
	if err != nil {
		return nil, err
	}
	terms := match.Match{Kind: k.Name(), Plan: plan, Mode: match.Casual, Clock: time.Minute}.Seat(games.First, s.user, match.Bot)
	stages := terms.Propose(s.now)
	next, err := stages[0].Apply(match.Action{Verb: match.Accept, By: match.Bot, Deal: match.Deal{Setup: setup, Start: start}}, s.now)
	for ; err == nil && !next.Last().Over(); stages = append(stages, next...) {
		m := next.Last()
		next, err = m.Apply(match.Action{Verb: match.Move, By: m.Players[m.State().ToMove()], Version: m.Version, Move: m.State().Moves()[0]}, s.now)
	}
	sol, unsolved := start.Solve(ctx)
	if err := errors.Join(err, unsolved); err != nil {
		return nil, err
	}
	middle, end := stages[len(stages)/2], stages.Last()
	plies, err := games.Review(start, sol, end.Moves)
	if err != nil {
		return nil, err
	}
	review, err := view.Review(s.pen, k, end, sol, s.user)
	end.Day = puzzle.Day(s.now)
	return []sample{
		{"a challenge and its board in " + k.Name(), view.Board(s.pen, k, stages[0]), view.Board(s.pen, k, middle)},
		{"a board in text and a result in " + k.Name(), view.Board(kind.Renderer{Printer: p}, k, middle), view.Board(s.pen, k, end)},
		{"a review and a shared puzzle in " + k.Name(), review, view.Share(p, k, end, plies, view.Day{})},
	}, err
}

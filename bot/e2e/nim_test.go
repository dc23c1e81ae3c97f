package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// pile is one-pile Nim: take one to three stones; whoever takes the last wins.
type pile struct {
	stones int
	seat   games.Seat
	nim
}

func (p pile) ToMove() games.Seat  { return p.seat }
func (p pile) Moves() []games.Move { return []games.Move{1, 2, 3}[:min(3, p.stones)] }
func (p pile) SolveBytes() int64   { return p.bytes }

func (p pile) Play(m games.Move) (games.State, error) {
	if m < 1 || int(m) > min(3, p.stones) {
		return nil, games.ErrIllegalMove
	}
	return pile{p.stones - int(m), p.seat.Other(), p.nim}, nil
}

func (p pile) Outcome() (games.Outcome, bool) {
	return games.Outcome{Winner: p.seat.Other()}, p.stones == 0
}

func (p pile) Solve(ctx context.Context) (games.Solution, error) {
	if p.onSolve != nil {
		p.onSolve(ctx)
	}
	return p, ctx.Err()
}

func (p pile) Value(s games.State, m games.Move) (games.Value, error) {
	later, ok := s.(pile)
	if !ok || later.stones > p.stones {
		return games.Value{}, games.ErrUnsolved
	}
	return games.Value{Win: (later.stones-int(m))%4 == 0}, nil
}

// nim is its adapter. Other tests use its fields to make a solve slow or heavy.
type nim struct {
	kind.Kind // nil: these tests ask it for no puzzle and no lesson
	bytes     int64
	onSolve   func(context.Context)
	onPlan    func()
}

func with(k kind.Kind) func(*harness) {
	return func(h *harness) { h.deps.Kinds = append(h.deps.Kinds, k) }
}

func (nim) Name() string                                   { return "nim" }
func (nim) Title(*locale.Printer) string                   { return "Nim" }
func (nim) RatedPlan() string                              { return "9" }
func (nim) Describe(_ kind.Renderer, plan string) string   { return plan + " stones" }
func (nim) Deal(plan string, _ *rand.Rand) (string, error) { return plan, nil }

func (nim) About(*locale.Printer) kind.About {
	stones := []discord.Option{{Name: "stones", Description: "How many", Type: discord.IntOption, Min: 1, Max: 99}}
	return kind.About{
		Summary: "Take the last stone.", Rules: "Take one to three stones.",
		Options:  stones,
		Question: "Who takes the last stone?", QuestionOptions: stones,
	}
}

func (n nim) Plan(_ *locale.Printer, values discord.Options) (kind.Plan, error) {
	if n.onPlan != nil {
		n.onPlan()
	}
	if stones, given := values.Int("stones"); given {
		return kind.Plan{Text: strconv.Itoa(stones), Custom: true}, nil
	}
	return kind.Plan{Text: "10"}, nil
}

func (n nim) Start(setup string) (games.State, error) {
	stones, err := strconv.Atoi(setup)
	return pile{stones: stones, nim: n}, err
}

func (n nim) Draw(p *locale.Printer, start games.State, moves []games.Move) kind.Drawing {
	s, _ := games.Replay(start, moves)
	d := kind.Drawing{Goal: "Take the last stone.", Head: fmt.Sprint(s.(pile).stones, " stones")}
	for _, m := range s.Moves() {
		d.Choices = append(d.Choices, kind.Choice{Move: m, Label: n.MoveName(p, s, m)})
	}
	return d
}

func (nim) MoveName(_ *locale.Printer, _ games.State, m games.Move) string { return fmt.Sprint(m) }

func (nim) Why(*locale.Printer, games.State, games.Solution) (string, error) {
	return "Leave a multiple of four.", nil
}

func (n nim) Solve(ctx context.Context, q kind.Question) (kind.Answer, error) {
	plan, _ := n.Plan(q.Asker.Printer, q.Options)
	start, _ := n.Start(plan.Text)
	return jobs.Solve(ctx, q.Requester, start, 0, func(sol games.Solution) (a kind.Answer, err error) {
		_, value, err := games.Best(start, sol)
		if err != nil {
			return a, err
		}
		a.From = &match.Position{Kind: n.Name(), Setup: plan.Text}
		a.Audience, err = q.AudienceFor(ctx, *a.From)
		a.Text = fmt.Sprint("The first player wins: ", value.Win)
		return a, err
	})
}

func (nim) FreshPlan(string) (string, bool)           { return "", false }
func (nim) Nudge(*locale.Printer, games.State) string { return "Count in fours." }
func (nim) Terms(*locale.Printer, games.State) string { return "" }

func (nim) Reason(_ *locale.Printer, s games.State, m games.Move, _ games.Solution) (kind.Reason, error) {
	return kind.Reason{Text: fmt.Sprint(m, " leaves ", s.(pile).stones-int(m))}, nil
}

func (nim) Chart(*locale.Printer, []games.Ply, int, kind.Reader) (kind.Chart, error) {
	return kind.Chart{PNG: []byte("a chart")}, nil
}

func (nim) GivesAway(game match.Position) func(match.Position) bool {
	return func(asked match.Position) bool { return asked.Setup == game.Setup }
}

func TestNothingOutsideItsAdapterKnowsAGame(t *testing.T) {
	h := start(t, with(nim{}))
	h.say(h.alice, "/help").says("/play nim")
	board := h.say(h.alice, "/play nim stones:6 level:perfect").public("6 stones").message()
	h.press(h.alice, board, "Hint").private("Count in fours", "✅ 2: you win", "multiple of four")
	h.press(h.alice, board, "1", "Undo", "3").says("Sente wins")
	review := h.press(h.alice, board, "Review").private("move 1 threw it away", "❌ 3 leaves 3", "✅ 2 leaves 4").message()
	h.press(h.alice, h.press(h.alice, review, "Explore").private("6 stones", "🟩 2: First wins", "🟥 3: Second wins · losing replies: 2 of 3 ← played").message(), "2", "Next").says("3 stones")
	h.press(h.alice, h.say(h.alice, "/history").private("Nim", "Lost to Sente").message(), "Review").says("review.png")
	retry := h.press(h.alice, review, "Retry").message()
	h.finish(retry)
	h.shows(retry, at(h.alice)+" wins")

	h.say(h.bob, "/solve nim stones:8 private:true").private("wins: false")
	h.press(h.bob, h.say(h.bob, "/solve nim stones:7").public("wins: true").message(), "Play it").private("7 stones")

	rated := h.duel("nim rated:true")
	h.finish(rated)
	h.shows(rated, "a draw")
	h.say(h.bob, "/leaderboard game:nim").says("Nim", "`bob`")
	h.say(h.bob, "/daily").private("to move")
}

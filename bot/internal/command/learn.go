package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// lessonSeed gives every learner the same replies.
const lessonSeed = 1

// learnFeature is /learn. A lesson is a match whose Round is its number, so a course
// stores no progress of its own.
type learnFeature struct{ *services }

func (f learnFeature) commands(p *locale.Printer) []command {
	game := gameOption(p, f.Kinds)
	game.Description = p.T("option.course")
	lesson := discord.Option{
		Name: "lesson", Description: p.T("option.lesson"), Type: discord.IntOption, Min: 1, Max: kind.CourseLength,
	}
	return []command{slash("learn", p.T("command.learn"), alwaysPrivate(f.refuseDuringCompetition(f.learn)), game, lesson)}
}

func (f learnFeature) buttons() buttons {
	return buttons{view.ButtonLesson: f.refuseDuringCompetition(f.next)}
}

func (f learnFeature) learn(ctx context.Context, r request) (discord.Reply, error) {
	courses, err := kindsAskedFor(r, f.Kinds)
	if err != nil {
		return discord.Reply{}, err
	}
	k := courses[0]
	number, given := r.Options.Int("lesson")
	if !given {
		k, number, err = f.firstUnfinished(ctx, r, courses)
		if err != nil {
			return discord.Reply{}, err
		}
	}
	if number < 1 || number > kind.CourseLength {
		return discord.Reply{}, locale.Refuse("learn.no_lesson", locale.Args{"N": locale.Int(kind.CourseLength)})
	}
	return f.openLesson(ctx, r, k, number)
}

// firstUnfinished returns the first lesson of these courses that the user has yet to finish, or else the very first.
func (f learnFeature) firstUnfinished(ctx context.Context, r request, courses kind.Set) (kind.Kind, int, error) {
	for _, k := range courses {
		done, err := f.Store.LessonsDone(ctx, r.User, k.Name())
		for number := 1; number <= kind.CourseLength; number++ {
			if !slices.Contains(done, number) {
				return k, number, err
			}
		}
	}
	return courses[0], 1, nil
}

// next goes on in a new message, so that the earlier lessons can still be read.
func (f learnFeature) next(ctx context.Context, r request) (discord.Reply, error) {
	done, err := f.finishedGame(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	k, _ := f.Kinds.Named(done.Kind) // it has been replayed
	if !done.Rules().Coached {
		return discord.Reply{}, errUnknown
	}
	if done.Round < kind.CourseLength {
		return f.openLesson(ctx, r, k, done.Round+1)
	}

	plan, err := k.Plan(r.p, discord.Options{})
	if err != nil {
		return discord.Reply{}, err
	}
	game := r.terms(k.Name(), match.Solo).Seat(games.First, r.User, match.Bot)
	game.Plan = plan.Text
	game.Level = games.Perfect
	return f.openMatch(ctx, r, game)
}

func (f learnFeature) openLesson(ctx context.Context, r request, k kind.Kind, number int) (discord.Reply, error) {
	lesson := k.Course(r.p)[number-1]
	from := match.Position{Kind: k.Name(), Setup: lesson.Setup, Moves: lesson.Given}
	if err := f.refusePeekInGame(ctx, r, from); err != nil {
		return discord.Reply{}, err
	}
	m := r.terms(from.Kind, match.Lesson).Against(from, r.User)
	m.Round = number
	m.Seed = lessonSeed
	return f.openMatch(ctx, r, m)
}

// whyRefused gives the reason for the move that a lesson or the ladder has just refused, if it has.
func (s *services) whyRefused(ctx context.Context, r request, m match.Match) (string, error) {
	move, refused := m.JustSlipped()
	if !refused || m.Damaged() {
		return "", nil
	}
	k, _ := s.Kinds.Named(m.Kind) // it has been replayed
	return jobs.Solve(ctx, s.Queue.ForGame(r.User), m.State(), 0, func(sol games.Solution) (string, error) {
		return view.RefusedMove(r.p, k, m, move, sol)
	})
}

// adviceAfterLoss points the user to /learn, if their press has just brought their first loss.
func (s *services) adviceAfterLoss(ctx context.Context, r request, m match.Match) string {
	justLost := m.JustDecided() && m.Players[m.Winner.Other()] == r.User
	if !justLost || !m.Counts(match.ForRecord) {
		return ""
	}
	records, err := s.Store.Records(ctx, r.User)
	if err != nil {
		s.Log.Warn("a result goes out without its advice", "interaction", r.ID, "error", err)
		return ""
	}
	losses := 0
	for _, record := range records {
		losses += record.Losses
	}
	return discord.When(losses == 1, r.p.T("learn.advice"))
}

package command

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// exercisesListed is how many rows of buttons a message has.
const exercisesListed = 5

// exerciseFeature is /exercise: a position that somebody sets for a whole channel.
type exerciseFeature struct{ *services }

func (f exerciseFeature) commands(p *locale.Printer) []command {
	title := discord.Option{Name: "title", Description: p.T("option.title"), Type: discord.TextOption}
	var subcommands []command
	for _, k := range f.Kinds {
		about := k.About(p)
		options := slices.Concat(about.Options, about.DealOptions, about.OpeningOptions, []discord.Option{title})
		subcommands = append(subcommands, slash(k.Name(), about.Summary, f.refuseDuringCompetition(f.set(k)), options...))
	}
	subcommands = append(subcommands, slash("list", p.T("command.exercise_list"), alwaysPrivate(f.list)))

	root := group("exercise", p.T("command.exercise"), subcommands...)
	root.GuildOnly = true
	root.NeedsMember = true
	return []command{root}
}

func (f exerciseFeature) buttons() buttons {
	return buttons{
		view.ButtonTryIt:   f.beginsGame(f.tryIt),
		view.ButtonResults: f.results,
		view.ButtonClose:   f.close,
		view.ButtonRepost:  f.repost,
	}
}

func (f exerciseFeature) set(k kind.Kind) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		if !r.Member {
			return discord.Reply{}, errNeedsMember
		}
		if !f.Boards.CanPost(ctx, r.Interaction) { // its post could never be brought up to date
			return discord.Reply{}, locale.Refuse("exercise.refuse.cannot_post")
		}
		title, err := titleOf(r)
		if err != nil {
			return discord.Reply{}, err
		}
		e := puzzle.Exercise{
			ID: f.Referee.NewID(), Guild: r.Guild, Channel: r.Channel, Setter: r.User, SetterName: r.Name,
			Locale: r.public.Tag, Title: title, Seed: int64(f.Referee.NewID()), Closes: r.Received.Add(puzzle.ExerciseOpenFor),
		}
		var note string
		e.Position, note, err = f.position(ctx, r, k, e.Seed)
		if err != nil {
			return discord.Reply{}, err
		}
		// Closing it would give its setter the solution.
		if err := f.refusePeek(ctx, r, e.Position); err != nil {
			return discord.Reply{}, err
		}
		canFail, err := f.setSolution(ctx, r, k, &e)
		if err != nil {
			return discord.Reply{}, err
		}
		note = discord.Lines(note, discord.When(!canFail, r.p.T("exercise.cannot_fail")))
		if err := f.Store.CreateExercise(ctx, e, r.Received); err != nil {
			return discord.Reply{}, err
		}
		reply, err := f.postExercise(ctx, e)
		return withNote(reply, note), err
	}
}

// titleOf returns the title on one line. One that is too long is refused, and not cut.
func titleOf(r request) (string, error) {
	typed, _ := r.Options.Text("title")
	title := strings.Join(strings.FieldsFunc(typed, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }), " ")
	if length := utf8.RuneCountInString(title); length > puzzle.MaxTitle {
		return "", locale.Refuse("exercise.refuse.long_title",
			locale.Args{"Got": locale.Int(length), "Limit": locale.Int(puzzle.MaxTitle)})
	}
	return title, nil
}

// postExercise shows an exercise in a new message, which becomes its post.
func (s *services) postExercise(ctx context.Context, e puzzle.Exercise) (discord.Reply, error) {
	post, err := s.Boards.Exercise(ctx, e)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := public(post)
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if receipt.Hidden {
			_ = receipt.Amend(ctx, view.Notice(s.Catalogue.For(e.Locale), "board.hidden"))
		}
		if receipt.Unseen() {
			_ = s.Store.DiscardExercise(ctx, e.ID) // if this fails, its setter can close it
		} else if receipt.Message != 0 {
			s.Boards.AfterExerciseReply(ctx, e, receipt.Message, receipt)
		}
	}
	return reply, nil
}

// repostExercise is postExercise within the limit on reposts.
func (s *services) repostExercise(ctx context.Context, r request, e puzzle.Exercise) (discord.Reply, error) {
	if err := s.limitRepost(r, repostKey{subject: e.ID}, e.Post); err != nil {
		return discord.Reply{}, err
	}
	return s.postExercise(ctx, e)
}

// pressed returns the exercise that a button names. A press on a post that is newer than
// the stored one makes up for the reply whose ID was lost.
func (f exerciseFeature) pressed(ctx context.Context, r request) (puzzle.Exercise, error) {
	e, err := f.Store.Exercise(ctx, r.button.Match)
	if err != nil {
		return e, err
	}
	if e.Channel == r.Channel && !r.MessagePrivate && r.Message > e.Post {
		e.Post = r.Message
		err = f.Store.AdoptExercisePost(ctx, e.ID, r.Message)
	}
	return e, err
}

// managed is pressed, for the buttons of an exercise's setter and the channel's moderators.
func (f exerciseFeature) managed(ctx context.Context, r request) (puzzle.Exercise, error) {
	e, err := f.pressed(ctx, r)
	if err == nil && !e.MayManage(r.User, r.Channel, r.Moderator) {
		return e, puzzle.ErrNotSetter
	}
	return e, err
}

// tryIt opens or resumes the presser's first attempt. Once that or the exercise is over, it opens practice.
func (f exerciseFeature) tryIt(ctx context.Context, r request) (discord.Reply, error) {
	e, err := f.pressed(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	if e.Channel != r.Channel {
		return discord.Reply{}, match.ErrGone
	}
	reply, err := f.attempt(ctx, r, e)
	if errors.Is(err, store.ErrConflict) { // it was pressed twice at once, or has just closed
		e, err = f.Store.Exercise(ctx, e.ID)
		if err != nil {
			return discord.Reply{}, err
		}
		return f.attempt(ctx, r, e)
	}
	return reply, err
}

func (f exerciseFeature) attempt(ctx context.Context, r request, e puzzle.Exercise) (discord.Reply, error) {
	first, err := f.Store.ExerciseResult(ctx, e.ID, r.User)
	if err != nil {
		return discord.Reply{}, err
	}
	open := !e.Closed(f.Clock.Now())
	if open && first.Result == match.Unfinished {
		m, err := f.Referee.Load(ctx, first.Match)
		if err == nil && !m.Over() {
			return f.postBoard(ctx, r, m), f.Store.NameExerciseAttempt(ctx, e.ID, r.User, r.Name)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return discord.Reply{}, err
		}
	}

	// Its lives would tell the presser which moves win in another game on the same position.
	if err := f.refusePeek(ctx, r, e.Position); err != nil {
		return discord.Reply{}, err
	}
	erased, err := f.Store.ErasedSince(ctx, r.User, e.Closes.Add(-puzzle.ExerciseOpenFor))
	if err != nil {
		return discord.Reply{}, err
	}

	terms := r.terms(e.Kind, match.Exercise)
	if !open || first.Match != 0 || erased {
		reply, err := f.openMatch(ctx, r, e.Attempt(terms.AsPractice(), r.User))
		return withNote(reply, discord.When(open && erased, r.p.T("privacy.practice"))), err
	}

	reply, err := f.openMatch(ctx, r, e.Attempt(terms, r.User))
	if err != nil {
		return discord.Reply{}, err
	}
	return reply, f.Store.NameExerciseAttempt(ctx, e.ID, r.User, r.Name)
}

func (f exerciseFeature) results(ctx context.Context, r request) (discord.Reply, error) {
	e, err := f.managed(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	k, err := f.Kinds.Named(e.Kind)
	if err != nil {
		return discord.Reply{}, err
	}
	results, err := f.Store.ExerciseResults(ctx, e.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	return private(view.ExerciseResults(r.p, k, e, results)), nil
}

// close redraws the post if that is where it was pressed. Otherwise the sweep does.
func (f exerciseFeature) close(ctx context.Context, r request) (discord.Reply, error) {
	e, err := f.managed(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	refusal := f.Store.CloseExercise(ctx, e.ID, f.solutionSpoils(ctx, r, e), r.Received)
	if refusal != nil && !errors.Is(refusal, puzzle.ErrClosed) {
		return discord.Reply{}, refusal
	}
	if r.MessagePrivate {
		return private(view.Notice(r.p, "exercise.now_closed")), refusal
	}

	e, err = f.Store.Exercise(ctx, e.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	post, err := f.Boards.Exercise(ctx, e)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := inPlace(post)
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		f.Boards.AfterExerciseReply(ctx, e, r.Message, receipt)
	}
	return reply, refusal
}

func (f exerciseFeature) repost(ctx context.Context, r request) (discord.Reply, error) {
	e, err := f.managed(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	if e.Channel != r.Channel {
		return discord.Reply{}, match.ErrGone
	}
	return f.repostExercise(ctx, r, e)
}

// list shows the user's own exercises and, to a moderator, this channel's too.
func (f exerciseFeature) list(ctx context.Context, r request) (discord.Reply, error) {
	var moderated snowflake.ID
	if r.Moderator {
		moderated = r.Channel
	}
	exercises, err := f.Store.ExercisesOf(ctx, r.User, moderated, r.Received, exercisesListed)
	if err != nil {
		return discord.Reply{}, err
	}
	return private(view.ExerciseList(r.p, f.Kinds, exercises, r.Channel, r.Received)), nil
}

// position returns what the options set up, and any note on how they were read. With no
// options it is a puzzle, made for the replies of this seed.
func (f exerciseFeature) position(ctx context.Context, r request, k kind.Kind, seed int64) (match.Position, string, error) {
	about := k.About(r.p)
	hasSetup := slices.ContainsFunc(slices.Concat(about.Options, about.OpeningOptions, about.DealOptions), r.asksFor)
	if !hasSetup {
		position, err := puzzle.Deal(ctx, k, puzzle.Medium, seed)
		return position, "", err
	}

	plan, err := k.Plan(r.p, r.Options)
	if err != nil {
		return match.Position{}, "", err
	}
	setup, err := k.Deal(plan.Text, match.Dice(seed, -1))
	if err != nil {
		return match.Position{}, "", err
	}
	start, err := k.Start(setup)
	if err != nil {
		return match.Position{}, "", err
	}
	opening, err := k.Opening(start, r.Options)
	return match.Position{Kind: k.Name(), Setup: setup, Moves: opening}, plan.Note, err
}

// setSolution solves an exercise, and reports whether a pupil can run out of lives in it.
func (f exerciseFeature) setSolution(ctx context.Context, r request, k kind.Kind, e *puzzle.Exercise) (canFail bool, err error) {
	s, err := kind.StateOf(k, e.Position)
	if errors.Is(err, games.ErrIllegalMove) { // the last card that was played is past the limit
		return false, puzzle.ErrNothingToWin
	}
	if err != nil {
		return false, err
	}
	return jobs.Solve(ctx, f.Queue.ForQuestion(r.User), s, 0, func(sol games.Solution) (bool, error) {
		if err := e.SetSolution(s, sol); err != nil {
			return false, err
		}
		return e.CanBeFailed(s, sol), nil
	})
}

package boards

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

const (
	// exerciseBatch is how many posts of one shard a sweep takes up.
	exerciseBatch = 200
	// refusedRest is how long a post is left after an edit was refused, as in an archived thread.
	refusedRest = 10 * time.Minute
)

// Exercise returns an exercise's post, as it is now.
func (b *Boards) Exercise(ctx context.Context, e puzzle.Exercise) (discord.Message, error) {
	p := b.Catalogue.For(e.Locale)
	standings, err := b.Store.ExerciseStandings(ctx, e.ID)
	if err != nil {
		return discord.Message{}, err
	}
	k, err := b.Kinds.Named(e.Kind)
	if err != nil {
		return discord.Message{}, err
	}
	return view.Exercise(kind.Renderer{Printer: p, Tiles: b.Tiles}, k, e, standings, b.Clock.Now())
}

// AfterExerciseReply follows up a reply that was to show an exercise in a message. A new
// message becomes its post, and retires the old one.
func (b *Boards) AfterExerciseReply(ctx context.Context, drawn puzzle.Exercise, message snowflake.ID, receipt discord.Receipt) {
	if message > drawn.Post {
		// If this fails, the first press on the message does it.
		_ = b.Store.AdoptExercisePost(ctx, drawn.ID, message)
		b.request(exerciseRedraw(drawn, drawn.Post))
	}
	upToDate := receipt.Err == nil && b.checkExercise(ctx, drawn, message) == nil
	b.redrawAfterReply(exerciseRedraw(drawn, message), receipt, upToDate)
}

// RedrawExercises redraws the posts in a shard that are behind their exercises. Nothing
// else does so when an attempt ends, so a post takes at most one edit for each call,
// however many finish at once. What is behind is stored, so a crash loses no edit.
func (b *Boards) RedrawExercises(ctx context.Context, shard store.Shard) error {
	behind, err := b.Store.ExercisesBehind(ctx, shard, b.Clock.Now(), exerciseBatch)
	for _, e := range behind {
		if !b.redraws.Has(int64(e.Post)) { // or it would cut that redraw's back-off short
			b.request(exerciseRedraw(e, e.Post))
		}
	}
	return err
}

func exerciseRedraw(e puzzle.Exercise, message snowflake.ID) redraw {
	return redraw{channel: e.Channel, message: message, subject: anExercise, shows: e.ID, locale: e.Locale, canWait: true}
}

// checkExercise returns nil if a message that now shows drawn is up to date.
func (b *Boards) checkExercise(ctx context.Context, drawn puzzle.Exercise, message snowflake.ID) error {
	e, err := b.Store.Exercise(ctx, drawn.ID)
	if err != nil {
		return err
	}
	if e.Post > message || e.Changes != drawn.Changes {
		return errOutdated
	}
	return b.Store.MarkExerciseDrawn(ctx, e.ID, e.Changes)
}

func (b *Boards) redrawExercise(ctx context.Context, job redraw) error {
	e, err := b.Store.Exercise(ctx, job.shows)
	if err != nil {
		return err
	}
	if e.Post > job.message {
		return b.retire(ctx, job, "exercise.moved", discord.Link(e.Guild, e.Channel, e.Post))
	}
	post, err := b.Exercise(ctx, e)
	if err == nil {
		err = b.edit(ctx, job, post)
	}
	switch {
	case discord.IsGone(err):
		return b.Store.LoseExercisePost(ctx, e.ID, job.message)
	case err == nil:
		// A change since it was read leaves it behind, for the next sweep.
		return b.Store.MarkExerciseDrawn(ctx, e.ID, e.Changes)
	case job.editor == nil && !mayPass(err):
		return errors.Join(err, b.Store.PostponeExercisePost(ctx, e.ID, e.Changes, b.Clock.Now().Add(refusedRest)))
	default:
		return err
	}
}

// CanPost reports whether the bot's own token works where an interaction was made. Where
// permissions do not settle that, it posts a word and deletes it.
func (b *Boards) CanPost(ctx context.Context, in *discord.Interaction) bool {
	if !in.CanPost || !in.NeedsMore {
		return in.CanPost
	}
	message, err := b.Discord.Post(ctx, in.Channel, "", view.Notice(b.Catalogue.For(in.Locale), "board.testing"))
	if err == nil {
		_ = b.Discord.Delete(ctx, in.Channel, message) // if this fails, the word explains itself
	}
	return discord.FateOf(err) != discord.Refused
}

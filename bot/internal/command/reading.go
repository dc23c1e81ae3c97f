package command

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// questionLife is how long a text waits for its reading to be chosen. The privacy policy states it.
const questionLife = 15 * time.Minute

// An openQuestion has what was typed, or a file's address. It is never stored, so a restart lapses it.
type openQuestion struct {
	asker    snowflake.ID
	asked    time.Time
	options  discord.Options
	answerer answerer
	readings []games.Reading
}

// openQuestions holds them by the ID in their buttons.
type openQuestions struct {
	*lru.Cache[match.ID, openQuestion]
}

func newOpenQuestions() *openQuestions {
	const most = 2000
	cache, _ := lru.New[match.ID, openQuestion](most) // only a size below 1 fails
	return &openQuestions{cache}
}

func (o *openQuestions) forget(matches func(openQuestion) bool) {
	for _, id := range o.Keys() {
		if q, ok := o.Peek(id); ok && matches(q) {
			o.Remove(id)
		}
	}
}

// ForgetQuestions drops the texts of the questions that have lapsed.
func (router *Router) ForgetQuestions(now time.Time) {
	router.questions.forget(func(q openQuestion) bool { return now.Sub(q.asked) >= questionLife })
}

func (f solveFeature) askWhichReading(r request, question *games.Question, answerer answerer) discord.Reply {
	id := f.Referee.NewID()
	f.questions.Add(id, openQuestion{asker: r.User, asked: r.Received, options: r.Options,
		answerer: answerer, readings: question.Readings})
	return private(view.WhichReading(r.p, question, id))
}

// chooseReading asks again, as if the command had named the reading. So the same guards apply, and the answer is as public.
func (f solveFeature) chooseReading(ctx context.Context, r request) (discord.Reply, error) {
	q, ok := f.questions.Peek(r.button.Match)
	switch {
	case !ok || r.Received.Sub(q.asked) >= questionLife:
		return discord.Reply{}, locale.Refuse("reading.lapsed")
	case q.asker != r.User || int(r.button.Arg) >= len(q.readings):
		return discord.Reply{}, locale.Refuse("reading.not_yours")
	}
	r.Options, r.reading = q.options, q.readings[r.button.Arg].As
	return f.ask(ctx, r, q.answerer)
}

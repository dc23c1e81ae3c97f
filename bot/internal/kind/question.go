package kind

import (
	"context"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// A Question is what somebody asks about a game, with the means to answer it.
type Question struct {
	Options     discord.Options
	UploadLimit int64
	Requester   jobs.Requester
	Download    func(context.Context, discord.Attachment) ([]byte, error)

	// Asker is the audience of an answer that is of use to nobody else.
	Asker Audience
	// AudienceFor settles who may see an answer that gives these positions away, or
	// refuses it. Call it before wording the answer, since the language follows from it.
	AudienceFor func(ctx context.Context, about ...match.Position) (Audience, error)
}

// An Audience is who sees an answer, with the renderer for their language.
type Audience struct {
	Renderer
	Private bool
	// Spoils is set if it is private only because it would spoil somebody's game.
	Spoils bool
}

// An Answer is the reply to a question.
type Answer struct {
	discord.Message
	Audience Audience
	// From, if set, is the position that "Play it" starts from.
	From *match.Position
	// Sent, if set, is called once the message is no longer needed.
	Sent func()
}

// A Reader is a kind that answers "Who wins?" about a message's text or file.
type Reader interface {
	Kind
	Read(ctx context.Context, q Question, text []byte) (Answer, error)
}

// A Recogniser is a kind that can tell when "Who wins?" may have been meant for it.
type Recogniser interface {
	Kind
	// Recognise returns the ID of a message that says how to ask this kind about a text,
	// if the text is one of its own.
	Recognise(ctx context.Context, q Question, text []byte) (messageID string, recognised bool)
}

// A Strategist is a kind that answers /strategy.
type Strategist interface {
	Kind
	Strategy(ctx context.Context, q Question) (Answer, error)
}

// EitherOr refuses a question that has both of two options.
func (q Question) EitherOr(a, b string) error {
	if q.Options.Has(a) && q.Options.Has(b) {
		return locale.Refuse("refuse.either_or", locale.Args{"A": a, "B": b})
	}
	return nil
}

// Roomy reports whether a text leaves its message room for a line or two more.
func Roomy(text string) bool { return discord.Fits(text + strings.Repeat(" ", 150)) }

// Explained adds an explanation to a message: as a file, if it does not fit.
func Explained(p *locale.Printer, m discord.Message, explanation string) discord.Message {
	if text := discord.Join("\n\n", m.Text, explanation); discord.Fits(text) {
		m.Text = text
		return m
	}
	m.Text += "\n" + p.T("explain.in_file")
	m.Files = append(m.Files, discord.File{Name: "explanation.txt", Data: []byte(discord.PlainText(explanation) + "\n")})
	return m
}

// A Matcher is a kind whose positions can be asked about in more than one way.
type Matcher interface {
	Kind
	// GivesAway returns a test of whether an answer about a position helps in a game from another.
	GivesAway(game match.Position) func(asked match.Position) bool
}

// GivesAway returns a [Matcher]'s test. For any other kind, it tests for the game's set-up.
func GivesAway(k Kind, game match.Position) func(asked match.Position) bool {
	if matcher, ok := k.(Matcher); ok {
		return matcher.GivesAway(game)
	}
	return func(asked match.Position) bool { return asked.Setup == game.Setup }
}

// FromFile answers from a file's content, for which it holds room meanwhile.
func (q Question) FromFile(ctx context.Context, file discord.Attachment, read func(context.Context, Question, []byte) (Answer, error)) (Answer, error) {
	if file.Size > games.MaxInputBytes {
		return Answer{}, locale.Refuse("input.too_large", locale.Args{"Limit": locale.Int(games.MaxInputBytes >> 20)})
	}
	release, err := q.Requester.Hold(ctx, file.Size)
	if err != nil {
		return Answer{}, err
	}
	defer release()
	data, err := q.Download(ctx, file)
	if err != nil {
		return Answer{}, err
	}
	return read(ctx, q, data)
}

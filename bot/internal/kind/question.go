package kind

import (
	"bytes"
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
	As          games.As // the reading that was chosen, if the text has several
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
	file := discord.File{Name: "explanation.txt", Data: []byte(discord.PlainText(explanation) + "\n")}
	whole := discord.Join("\n\n", m.Text, explanation)
	explained := discord.FitOrAttach(whole, discord.Lines(m.Text, p.T("explain.in_file")), file)
	explained.Files = append(m.Files, explained.Files...)
	return explained
}

// FromFile answers from a file's content, for which it holds room meanwhile.
func (q Question) FromFile(
	ctx context.Context, file discord.Attachment, read func(context.Context, Question, []byte) (Answer, error),
) (Answer, error) {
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

// shownCases is how many of a text's cases a message has room for.
const shownCases = 5

// ErrExplainOne refuses to explain several cases at once.
var ErrExplainOne = locale.Refuse("refuse.explain_one")

// Cases is the answer to a text with several cases.
type Cases struct {
	Count int
	Notes string // on how the text was read
	// Verdict words one case, counting from 0, in a line.
	Verdict func(i int) string
	// Record gives the same as a CSV row, under Columns. Its cells must not need quoting.
	Record  func(i int) []string
	Columns []string
}

// Line is a case's verdict with its number.
func (c Cases) Line(p *locale.Printer, i int) string {
	return p.T("answer.case", locale.Args{"N": locale.Int(i + 1), "Verdict": c.Verdict(i)})
}

// Message shows the first few cases, and attaches them all if there are more. The
// file holds figures, not sentences, which keeps the longest below any upload limit.
func (c Cases) Message(p *locale.Printer) discord.Message {
	heading := discord.Bold(p.T("answer.cases", locale.Args{"N": locale.Int(c.Count)}))
	text := discord.Lines(heading, c.Notes)
	for i := range min(c.Count, shownCases) {
		text += "\n" + c.Line(p, i)
	}
	if c.Count <= shownCases {
		return discord.Message{Text: text}
	}

	return discord.Message{
		Text:  text + "\n" + p.T("answer.cases_file"),
		Files: []discord.File{{Name: "answers.csv", Data: c.csv()}},
	}
}

func (c Cases) csv() []byte {
	file := bytes.NewBufferString("case," + strings.Join(c.Columns, ",") + "\n")
	for i := range c.Count {
		file.WriteString(locale.Int(i+1) + "," + strings.Join(c.Record(i), ",") + "\n")
	}
	return file.Bytes()
}

// GCD returns the greatest common divisor, by which a position is seen through a change of scale.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

package command

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// solveFeature is /solve, "Who wins?" and /strategy, whose questions the games answer.
type solveFeature struct{ *services }

// defaultStrategy is the game whose options /strategy takes.
const defaultStrategy = "cards"

func (f solveFeature) commands(p *locale.Printer) []command {
	privately := discord.Option{Name: "private", Description: p.T("option.private"), Type: discord.BoolOption}
	var eachGame []command
	for _, k := range f.Kinds {
		about := k.About(p)
		eachGame = append(eachGame, slash(k.Name(), about.Question, f.refuseDuringCompetition(f.solve(k)),
			append(about.QuestionOptions, privately)...))
	}
	game := gameOption(p, f.Kinds)
	game.Description = p.T("option.strategy_game")

	return []command{
		group("solve", p.T("command.solve"), eachGame...),
		{Command: discord.Command{Name: "Who wins?", MenuLabel: p.T("command.who_wins")},
			handle: f.refuseDuringCompetition(f.whoWins)},
		slash("strategy", p.T("command.strategy"), f.refuseDuringCompetition(f.strategy), append(f.strategyOptions(p), game)...),
	}
}

func (f solveFeature) buttons() buttons {
	return buttons{
		view.ButtonPlayIt:  f.refuseDuringCompetition(f.playIt),
		view.ButtonReading: f.refuseDuringCompetition(f.chooseReading),
	}
}

func (f solveFeature) solve(k kind.Kind) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) { return f.ask(ctx, r, k.Solve) }
}

func (f solveFeature) strategy(ctx context.Context, r request) (discord.Reply, error) {
	name, _ := r.Options.Text("game")
	k, err := f.Kinds.Named(cmp.Or(name, defaultStrategy))
	if err != nil {
		return discord.Reply{}, badChoice("game")
	}
	for _, o := range f.strategyOptions(r.p) {
		if k.Name() != defaultStrategy && r.asksFor(o) {
			return discord.Reply{}, locale.Refuse("refuse.either_or", locale.Args{"A": "game:" + name, "B": o.Name})
		}
	}
	return f.ask(ctx, r, k.Strategy)
}

func (f solveFeature) strategyOptions(p *locale.Printer) []discord.Option {
	k, _ := f.Kinds.Named(defaultStrategy)
	return k.About(p).Options
}

// whoWins prefers a message's text file to its words, which then only
// introduce it; but a picture is not worth downloading.
func (f solveFeature) whoWins(ctx context.Context, r request) (discord.Reply, error) {
	files := slices.DeleteFunc(slices.Clone(r.Target.Attachments), func(a discord.Attachment) bool {
		class, _, _ := strings.Cut(a.ContentType, "/")
		return class == "image" || class == "video" || class == "audio"
	})
	texts := r.Target.Texts
	return f.ask(ctx, r, func(ctx context.Context, q kind.Question) (kind.Answer, error) {
		switch len(files) {
		case 0:
			return f.readParts(ctx, q, texts)
		case 1:
			return q.FromFile(ctx, files[0], f.read)
		default:
			return kind.Answer{}, locale.Refuse("refuse.several_files")
		}
	})
}

// read answers a text as a row, unless another game is sure of it, and says so if it may be about one.
func (f solveFeature) read(ctx context.Context, q kind.Question, text []byte) (kind.Answer, error) {
	note := ""
	for _, other := range f.Kinds {
		claim := other.Recognise(ctx, q, text)
		if claim.Sure {
			return other.Read(ctx, q, text)
		}
		note = cmp.Or(note, claim.Note)
	}

	answer, err := f.Kinds[0].Read(ctx, q, text)
	switch {
	case note == "":
	case err == nil:
		answer.Text += "\n" + answer.Audience.T(note)
	case isUnreadable(err):
		refusal := view.InputError(q.Asker.Printer, err) + "\n" + q.Asker.T(note)
		return kind.Answer{Message: discord.Message{Text: refusal}, Audience: q.Asker}, nil
	}
	return answer, err
}

// isUnreadable reports whether a text has no reading at all.
func isUnreadable(err error) bool {
	_, isInput := errors.AsType[*games.InputError](err)
	_, isQuestion := errors.AsType[*games.Question](err)
	return isInput && !isQuestion
}

var numeral = regexp.MustCompile(`\p{Nd}+`)

// readParts answers the first part of a message that reads as a row. A part with
// a single number is tried only if none has more: it is likely a title.
func (f solveFeature) readParts(ctx context.Context, q kind.Question, texts []string) (kind.Answer, error) {
	if len(texts) == 0 {
		texts = []string{""} // so that the reader says what is missing
	}
	upToTwoNumbers := func(text string) int { return len(numeral.FindAllString(text, 2)) }
	most := 0
	for _, text := range texts {
		most = max(most, upToTwoNumbers(text))
	}

	var firstErr error
	for _, text := range texts {
		if upToTwoNumbers(text) < most {
			continue
		}
		answer, err := f.read(ctx, q, []byte(text))
		if !isUnreadable(err) {
			return answer, err
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return kind.Answer{}, firstErr
}

func (f solveFeature) question(r request) kind.Question {
	asker := kind.Audience{Renderer: f.renderer(r.p), Private: true}
	return kind.Question{
		Options:     r.Options,
		As:          r.reading,
		UploadLimit: r.UploadLimit,
		Requester:   f.Queue.ForQuestion(r.User),
		Download:    f.Download,
		Asker:       asker,
		AudienceFor: func(ctx context.Context, about ...match.Position) (kind.Audience, error) {
			if err := f.refusePeek(ctx, r, about...); err != nil {
				return asker, err
			}
			switch {
			case r.Options.Bool("private"):
				return asker, nil
			case f.spoils(ctx, r, about...):
				return kind.Audience{Renderer: asker.Renderer, Private: true, Spoils: true}, nil
			default:
				return kind.Audience{Renderer: f.renderer(r.public)}, nil
			}
		},
	}
}

// An answerer is the method of a game that answers a question, with any text that it is about.
type answerer func(context.Context, kind.Question) (kind.Answer, error)

// ask has a game answer a question, and gives the answer its place and its buttons.
func (f solveFeature) ask(ctx context.Context, r request, answerer answerer) (discord.Reply, error) {
	answer, err := answerer(ctx, f.question(r))
	if question, ok := errors.AsType[*games.Question](err); ok {
		return f.askWhichReading(r, question, answerer), nil
	}
	if err != nil {
		return discord.Reply{}, err
	}
	reply := public(f.withPlayIt(ctx, r, answer))
	if answer.Audience.Private {
		reply.Place = discord.Private
	}
	if answer.Sent != nil {
		reply.Sent = func(context.Context, discord.Receipt) { answer.Sent() }
	}
	if answer.Audience.Spoils {
		reply = withNoteInside(reply, r.p.T("answer.spoils"))
	}
	return reply, nil
}

// withPlayIt stores an answer's position for its buttons. The answer is worth giving without them.
func (f solveFeature) withPlayIt(ctx context.Context, r request, answer kind.Answer) discord.Message {
	if answer.From == nil {
		return answer.Message
	}
	id := f.Referee.NewID()
	if err := f.Store.SavePosition(ctx, id, *answer.From, r.Received); err != nil {
		f.Log.Error("an answer goes out without its button", "interaction", r.ID, "error", err)
		return answer.Message
	}
	return view.WithPlayIt(answer.Audience.Printer, answer.Message, id)
}

func (f solveFeature) playIt(ctx context.Context, r request) (discord.Reply, error) {
	position, err := f.Store.UsePosition(ctx, r.button.Match, r.Received)
	if err != nil {
		return discord.Reply{}, err
	}
	return f.openPractice(ctx, r, position)
}

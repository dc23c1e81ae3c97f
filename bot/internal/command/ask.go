package command

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// asking hands questions to the games' adapters.
type asking struct {
	table     matchActions
	kinds     kind.Set
	queue     *queue.Queue
	download  func(context.Context, discord.Attachment) ([]byte, error)
	positions positions
	secrets   spoilerGuard
	log       *slog.Logger
}

type positions interface {
	SavePosition(context.Context, match.ID, match.Position, time.Time) error
	UsePosition(context.Context, match.ID, time.Time) (match.Position, error)
}

func (h asking) solve(k kind.Kind) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) { return h.ask(ctx, r, k.Solve) }
}

// defaultStrategy is the game whose options /strategy takes.
const defaultStrategy = "cards"

func (h asking) strategy(ctx context.Context, r request) (discord.Reply, error) {
	name, _ := r.Options.Text("game")
	k, _ := h.kinds.Named(cmp.Or(name, defaultStrategy))
	strategist, ok := k.(kind.Strategist)
	if !ok {
		return discord.Reply{}, badChoice("game")
	}
	for _, o := range strategyOptions(r.p, h.kinds) {
		if k.Name() != defaultStrategy && r.Options.Has(o.Name) {
			return discord.Reply{}, locale.Refuse("refuse.either_or", locale.Args{"A": "game:" + name, "B": o.Name})
		}
	}
	return h.ask(ctx, r, strategist.Strategy)
}

func strategyOptions(p *locale.Printer, kinds kind.Set) []discord.Option {
	k, _ := kinds.Named(defaultStrategy)
	return k.About(p).Options
}

// whoWins prefers a message's text file to its words, which then only
// introduce it; but a picture is not worth downloading.
func (h asking) whoWins(ctx context.Context, r request) (discord.Reply, error) {
	files := slices.DeleteFunc(slices.Clone(r.Target.Attachments), func(a discord.Attachment) bool {
		class, _, _ := strings.Cut(a.ContentType, "/")
		return class == "image" || class == "video" || class == "audio"
	})
	return h.ask(ctx, r, func(ctx context.Context, q kind.Question) (kind.Answer, error) {
		switch len(files) {
		case 0:
			return h.readParts(ctx, q, r.Target.Texts)
		case 1:
			return q.FromFile(ctx, files[0], h.read)
		default:
			return kind.Answer{}, locale.Refuse("refuse.several_files")
		}
	})
}

// read answers a text as a row, and says so if it may be about another game.
func (h asking) read(ctx context.Context, q kind.Question, text []byte) (kind.Answer, error) {
	a, err := kind.Only[kind.Reader](h.kinds)[0].Read(ctx, q, text)
	if _, unread := errors.AsType[*games.InputError](err); err != nil && !unread {
		return a, err
	}
	for _, other := range kind.Only[kind.Recogniser](h.kinds) {
		switch note := other.Recognise(ctx, q, text); {
		case note != "" && err != nil:
			return kind.Answer{Message: discord.Message{Text: view.InputError(q.Renderer.Printer, err) + "\n" + note}, Private: true}, nil
		case note != "":
			a.Text += "\n" + note
		}
	}
	return a, err
}

var numeral = regexp.MustCompile(`\p{Nd}+`)

// readParts answers the first part of a message that reads as a row. A part with
// a single number is tried only if none has more: it is likely a title.
func (h asking) readParts(ctx context.Context, q kind.Question, texts []string) (a kind.Answer, first error) {
	numerals := func(text string) int { return len(numeral.FindAllString(text, 2)) }
	texts = append(slices.Clone(texts), "")
	most := numerals(slices.MaxFunc(texts, func(a, b string) int { return numerals(a) - numerals(b) }))
	for _, text := range texts {
		if numerals(text) == most {
			a, err := h.read(ctx, q, []byte(text))
			if err == nil {
				return a, nil
			}
			first = cmp.Or(first, err)
		}
	}
	return a, first
}

func (h asking) ask(ctx context.Context, r request, answer func(context.Context, kind.Question) (kind.Answer, error)) (discord.Reply, error) {
	a, err := answer(ctx, kind.Question{Renderer: r.pen(), Options: r.Options, UploadLimit: r.UploadLimit, Requester: h.queue.Question(r.User), Download: h.download})
	if err != nil {
		return discord.Reply{}, err
	}
	if a.From != nil {
		a.About = append(a.About, *a.From)
	}
	reply := public(a.Message)
	if a.Private || r.Options.Bool("private") {
		reply.Place = discord.Private
	} else if len(a.About) > 0 && h.secrets.spoils(ctx, r, a.About) {
		reply = withNote(discord.Reply{Message: a.Message}, r.p.T("answer.spoils"))
	}
	if a.Sent != nil {
		reply.Sent = func(context.Context, discord.Receipt) { a.Sent() }
	}
	if a.From != nil { // the answer is worth giving even without its button
		id := h.table.referee.NewID()
		if err := h.positions.SavePosition(ctx, id, *a.From, r.Received); err != nil {
			h.log.Error("an answer goes out without its button", "interaction", r.ID, "error", err)
		} else {
			reply.Message = view.WithPlayIt(r.p, a.Message, id)
		}
	}
	return reply, nil
}

func (h asking) playIt(ctx context.Context, r request) (discord.Reply, error) {
	position, err := h.positions.UsePosition(ctx, r.button.Match, r.Received)
	if err != nil {
		return discord.Reply{}, err
	}
	return h.table.practise(ctx, r, position)
}

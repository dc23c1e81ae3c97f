package command

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games/ends"
)

// bytesPerByte is the most memory that reading and solving take for each byte
// of a file: two bytes can be a number, which is then held several times over.
const bytesPerByte = 24

func (r request) solveEnds(ctx context.Context) (discord.Reply, error) {
	text, hasText := r.in.Options.Text("numbers")
	file, hasFile := r.in.Options.Attachment("file")
	switch {
	case hasText && hasFile:
		return discord.Reply{}, withFacts{errEitherOr, locale.Args{"A": "numbers", "B": "file"}}
	case hasFile:
		return r.answerFile(ctx, file)
	case hasText:
		return r.answerText(ctx, text)
	default:
		return r.notice("answer.example"), nil
	}
}

// whoWins prefers a message's text file to its words, which then only
// introduce it; but a picture is not worth downloading.
func (r request) whoWins(ctx context.Context) (discord.Reply, error) {
	files := slices.DeleteFunc(slices.Clone(r.in.Target.Attachments), func(a discord.Attachment) bool {
		class, _, _ := strings.Cut(a.ContentType, "/")
		return class == "image" || class == "video" || class == "audio"
	})
	switch len(files) {
	case 0:
		return r.answerText(ctx, r.in.Target.Content)
	case 1:
		return r.answerFile(ctx, files[0])
	default:
		return discord.Reply{}, errSeveralFiles
	}
}

func (r request) answerText(ctx context.Context, text string) (discord.Reply, error) {
	return queue.Run(ctx, r.Queue, r.costOf(int64(len(text))), func() (discord.Reply, error) {
		return r.answerRow(ctx, strings.NewReader(text))
	})
}

func (r request) answerFile(ctx context.Context, file discord.Attachment) (discord.Reply, error) {
	if err := ends.CheckSize(file.Size); err != nil {
		return discord.Reply{}, err
	}
	return queue.Run(ctx, r.Queue, r.costOf(file.Size), func() (discord.Reply, error) {
		body, err := r.Discord.Open(ctx, file)
		if err != nil {
			return discord.Reply{}, err
		}
		defer body.Close()
		return r.answerRow(ctx, body)
	})
}

func (r request) costOf(size int64) int64 {
	if r.in.Options.Bool("explain") {
		return size*bytesPerByte + pictureBytes
	}
	return size * bytesPerByte
}

func (r request) answerRow(ctx context.Context, source io.Reader) (discord.Reply, error) {
	reading, err := ends.Read(source)
	if err != nil {
		return discord.Reply{}, err
	}
	row := reading.Numbers
	var table *ends.Table
	if r.in.Options.Bool("explain") {
		if table, err = tableToExplain(ctx, row); err != nil {
			return discord.Reply{}, err
		}
	}
	answer, err := ends.Analyze(row)
	if err != nil {
		return discord.Reply{}, err
	}
	message, err := view.EndsAnswer(r.p, reading, answer, table)
	if err == nil && len(row) <= kind.MaxPlayRow {
		message = r.withPlayIt(ctx, message, store.Position{Kind: kind.Ends{}.Name(), Setup: kind.Ends{}.Setup(row)})
	}
	return r.answer(message), err
}

func tableToExplain(ctx context.Context, row []int64) (*ends.Table, error) {
	if len(row) > view.MaxExplainRow {
		return nil, withFacts{errExplainLimit, locale.Args{"Got": locale.Int(len(row)), "Limit": locale.Int(view.MaxExplainRow)}}
	}
	start, err := ends.New(row)
	if err != nil {
		return nil, err
	}
	return start.Table(ctx)
}

package ends

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/games/ends"
)

// The most memory that an answer takes: a text may be copied as it is decoded,
// and any two bytes can be a number, which is then held several times over.
const (
	bytesPerByte   = 3
	bytesPerNumber = 40
	pictureBytes   = 20 << 20
)

func (k Kind) Solve(ctx context.Context, q kind.Question) (kind.Answer, error) {
	if err := q.EitherOr("numbers", "file"); err != nil {
		return kind.Answer{}, err
	}
	if file, given := q.Options.Attachment("file"); given {
		return k.ReadFile(ctx, q, file)
	}
	if text, given := q.Options.Text("numbers"); given {
		return k.ReadText(ctx, q, text)
	}
	return kind.Answer{Message: discord.Message{Text: q.P.T("answer.example")}, Private: true}, nil
}

// ReadText implements [kind.Reader], as does ReadFile.
func (k Kind) ReadText(ctx context.Context, q kind.Question, text string) (kind.Answer, error) {
	return k.read(ctx, q, []byte(text))
}

func (k Kind) ReadFile(ctx context.Context, q kind.Question, file discord.Attachment) (kind.Answer, error) {
	if err := ends.CheckSize(file.Size); err != nil {
		return kind.Answer{}, err
	}
	release, err := q.Turn.Hold(ctx, file.Size)
	if err != nil {
		return kind.Answer{}, err
	}
	defer release()
	data, err := q.Download(ctx, file)
	if err != nil {
		return kind.Answer{}, err
	}
	return k.read(ctx, q, data)
}

func (k Kind) read(ctx context.Context, q kind.Question, data []byte) (kind.Answer, error) {
	size, explain := int64(len(data)), q.Options.Bool("explain")
	cost := size*bytesPerByte + min(size/2, ends.MaxCount)*bytesPerNumber
	if explain {
		cost += pictureBytes
	}
	return queue.Run(ctx, q.Turn, cost, func() (a kind.Answer, err error) {
		reading, err := ends.Read(bytes.NewReader(data))
		if err != nil {
			return a, err
		}
		answer, err := ends.Analyze(reading.Numbers)
		if err != nil {
			return a, err
		}
		if len(reading.Numbers) <= maxPlayRow {
			a.From = &match.Position{Kind: k.Name(), Setup: setup(reading.Numbers), Line: answer.Line}
		}
		a.Message, err = message(ctx, q.P, reading, answer, explain)
		return a, err
	})
}

// Within implements [kind.Matcher]: the row asked about is a stretch of the game's,
// from either end.
func (Kind) Within(asked, game match.Position) bool {
	row, whole := strings.Fields(asked.Setup), " "+game.Setup+" "
	for range 2 {
		if stretch := " " + strings.Join(row, " ") + " "; len(row) > 1 && strings.Contains(whole, stretch) {
			return true
		}
		slices.Reverse(row)
	}
	return asked.Setup == game.Setup
}

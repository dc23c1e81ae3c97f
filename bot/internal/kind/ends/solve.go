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
	bytesPerCase   = 250
	pictureBytes   = 20 << 20
)

func (k Kind) Solve(ctx context.Context, q kind.Question) (kind.Answer, error) {
	if err := q.EitherOr("numbers", "file"); err != nil {
		return kind.Answer{}, err
	}
	if file, given := q.Options.Attachment("file"); given {
		return q.FromFile(ctx, file, k.Read)
	}
	if text, given := q.Options.Text("numbers"); given {
		return k.Read(ctx, q, []byte(text))
	}
	return kind.Answer{Message: discord.Message{Text: q.Renderer.T("answer.example")}, Private: true}, nil
}

// Read implements [kind.Reader].
func (k Kind) Read(ctx context.Context, q kind.Question, data []byte) (kind.Answer, error) {
	size, explain := int64(len(data)), q.Options.Bool("explain")
	cost := size*bytesPerByte + min(size/2, ends.MaxCount)*bytesPerNumber + min(size/2, ends.MaxCases)*bytesPerCase
	if explain {
		cost += pictureBytes
	}
	return queue.Run(ctx, q.Requester, cost, func() (a kind.Answer, err error) {
		in, err := ends.ReadCases(bytes.NewReader(data), ends.ReadOptions{})
		switch {
		case err != nil:
			return a, err
		case len(in.Rows) > 1 && explain:
			return a, kind.ErrExplainOne
		case len(in.Rows) > 1:
			a.Message, a.About = Cases(q.Renderer.Printer, in).Message(q.Renderer.Printer), k.playable(in.Rows...)
			return a, nil
		}
		row := in.Rows[0]
		answer := solved(row)
		if len(row) <= maxPlayRow {
			a.From = &match.Position{Kind: k.Name(), Setup: setup(row), Line: answer.Line}
		}
		if in.MaybeCount { // the notes give its verdict
			a.About = k.playable(row[1:])
		}
		a.Message, err = message(ctx, q.Renderer, in, answer, explain)
		return a, err
	})
}

// playable returns the rows that are short enough to be somebody's game.
func (k Kind) playable(rows ...[]int64) (positions []match.Position) {
	for _, row := range rows {
		if len(row) <= maxPlayRow {
			positions = append(positions, match.Position{Kind: k.Name(), Setup: setup(row)})
		}
	}
	return positions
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

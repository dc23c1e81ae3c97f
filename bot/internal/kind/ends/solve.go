package ends

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// The most memory that an answer takes: a text may be copied as it is decoded,
// and any two bytes can be a number, which is then held several times over.
const (
	bytesPerByte   = 4
	bytesPerNumber = 40
	bytesPerLine   = 140
	bytesPerCase   = 500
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
	return kind.Answer{Message: discord.Message{Text: q.Asker.T("answer.example")}, Audience: q.Asker}, nil
}

func (k Kind) Read(ctx context.Context, q kind.Question, data []byte) (kind.Answer, error) {
	explain := q.Options.Bool("explain")
	return jobs.Run(ctx, q.Requester, answerBytes(data, explain), func() (kind.Answer, error) {
		in, err := ends.ReadCases(bytes.NewReader(data), ends.ReadOptions{As: q.As})
		switch {
		case err != nil:
			return kind.Answer{}, err
		case len(in.Rows) == 1:
			return k.answerRow(ctx, q, in, explain)
		case explain:
			return kind.Answer{}, kind.ErrExplainOne
		}
		to, err := q.AudienceFor(ctx, k.playable(in.Rows...)...)
		if err != nil {
			return kind.Answer{}, err
		}
		return kind.Answer{Message: Cases(to.Printer, in).Message(to.Printer), Audience: to}, nil
	})
}

// answerBytes is the most memory that the answer to a text takes.
func answerBytes(text []byte, explain bool) int64 {
	size, lines := int64(len(text)), int64(bytes.Count(text, []byte("\n")))
	numbers := size / 2
	total := size*bytesPerByte + min(numbers, ends.MaxCount)*bytesPerNumber
	total += max(min(lines, ends.MaxCount)*bytesPerLine, min(numbers, ends.MaxCases)*bytesPerCase)
	if explain {
		total += pictureBytes
	}
	return total
}

// answerRow answers a text that holds one row.
func (k Kind) answerRow(ctx context.Context, q kind.Question, in ends.Input, explain bool) (answer kind.Answer, err error) {
	row := in.Rows[0]
	answer.Audience, err = q.AudienceFor(ctx, k.playable(row)...)
	if err != nil {
		return kind.Answer{}, err
	}

	analysis := solved(row)
	if len(row) <= maxPlayRow {
		answer.From = &match.Position{Kind: k.Name(), Setup: setup(row), Line: analysis.Line}
	}
	answer.Message, err = message(ctx, answer.Audience.Renderer, in, analysis, explain)
	return answer, err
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

// Recognise claims nothing, since "Who wins?" reads a text as a row first.
func (Kind) Recognise(context.Context, kind.Question, []byte) kind.Claim { return kind.Claim{} }

// ReadWithoutAsking plays every number of a text that has several readings, for a caller who can see the row.
func ReadWithoutAsking(text string) (ends.Input, error) {
	in, err := ends.ReadCases(strings.NewReader(text), ends.ReadOptions{})
	question, asks := errors.AsType[*games.Question](err)
	if asks && slices.ContainsFunc(question.Readings, func(r games.Reading) bool { return r.As == games.AsPlain }) {
		return ends.ReadCases(strings.NewReader(text), ends.ReadOptions{As: games.AsPlain})
	}
	return in, err
}

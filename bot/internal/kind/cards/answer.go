package cards

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func (k Kind) Solve(ctx context.Context, q kind.Question) (a kind.Answer, err error) {
	if err := cmp.Or(q.EitherOr("played", "position"), q.EitherOr("played", "file"), q.EitherOr("position", "file")); err != nil {
		return a, err
	}
	start, err := startOf(q.Options)
	if err != nil {
		return a, err
	}
	if file, given := q.Options.Attachment("file"); given {
		return q.FromFile(ctx, file, func(ctx context.Context, q kind.Question, text []byte) (kind.Answer, error) {
			return k.answerAll(ctx, q, start, text)
		})
	}
	history, _ := q.Options.Text("played")
	s, moves, err := start.ReadHistory(history)
	if code, given := q.Options.Text("position"); given {
		s, err = start.ReadCode(code)
	}
	if err != nil {
		return a, err
	}
	return k.answer(ctx, q, s, moves)
}

// answer is about one position, reached by the moves if those are known.
func (k Kind) answer(ctx context.Context, q kind.Question, s cards.State, moves []games.Move) (a kind.Answer, err error) {
	var explanation string
	answer, err := queue.Solve(ctx, q.Requester, s, 0, func(sol games.Solution) (_ cards.Answer, err error) {
		if q.Options.Bool("explain") {
			if explanation, err = Explanation(q.Renderer.Printer, s, sol); err != nil {
				return cards.Answer{}, err
			}
		}
		return sol.(*cards.Table).Analyze(s)
	})
	if len(answer.Line) > 0 {
		a.From = &match.Position{Kind: k.Name(), Setup: setupFor(s), Moves: wayTo(s), Line: answer.Line}
	}
	p := q.Renderer.Printer
	drawn := markup.Lines(gauge(p, s), playedText(p, moves))
	if len(moves) > 0 && s.Total() <= s.Variant().Limit { // a code does not say who played what, and a bust is no move
		if drawn = q.Renderer.Whole(k.Draw(p, s.Start(), moves)); a.From != nil {
			a.From.Moves = moves
		}
	}
	a.Message = kind.Explained(p, discord.Message{Text: answerText(p, s, answer, drawn)}, explanation)
	return a, err
}

// Text is an answer for a terminal.
func Text(p *locale.Printer, s cards.State, moves []games.Move, answer cards.Answer) string {
	return answerText(p, s, answer, markup.Lines(playedText(p, moves), totalText(p, s)))
}

// answerText says who wins a position.
func answerText(p *locale.Printer, s cards.State, answer cards.Answer, drawn string) string {
	return markup.Lines(
		markup.Bold(verdict(p, answer)),
		winning(p, answer),
		turn(p, s, answer),
		drawn,
		markup.When(len(answer.Line) > 0, p.T("answer.perfect", locale.Args{"Line": names(answer.Line)})),
		markup.Small(p.T("answer.position", locale.Args{"Code": s.Code()})),
	)
}

func verdict(p *locale.Printer, answer cards.Answer) string {
	return p.T(cmp.Or(markup.When(len(answer.Line) == 0, "answer.won"), "answer.wins"), kind.Seat(p, answer.Winner))
}

func turn(p *locale.Printer, s cards.State, answer cards.Answer) string {
	return p.T(cmp.Or(markup.When(len(answer.Line) == 0, "answer.over"), "answer.to_move"), kind.Seat(p, s.ToMove()))
}

func winning(p *locale.Printer, answer cards.Answer) string {
	return markup.When(len(answer.Winning) > 0, p.T("answer.winning", locale.Args{"Cards": names(answer.Winning)}))
}

func names(moves []games.Move) string {
	all := make([]string, len(moves))
	for i, card := range moves {
		all[i] = cards.Name(card)
	}
	return strings.Join(all, ", ")
}

// wayTo returns one order of cards that leads to s.
func wayTo(s cards.State) (moves []games.Move) {
	for _, card := range s.Cards() {
		moves = append(moves, slices.Repeat([]games.Move{card}, s.Start().Left(card)-s.Left(card))...)
	}
	return moves
}

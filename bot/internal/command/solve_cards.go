package command

import (
	"context"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/queue"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func (r request) solveCards(ctx context.Context) (discord.Reply, error) {
	adapter := kind.Cards{}
	v := adapter.Variant(r.in.Options)
	history, hasHistory := r.in.Options.Text("played")
	code, hasCode := r.in.Options.Text("position")
	if hasHistory && hasCode {
		return discord.Reply{}, withFacts{errEitherOr, locale.Args{"A": "played", "B": "position"}}
	}
	s, played, err := cards.ReadHistory(v, history)
	if hasCode {
		s, err = cards.ReadCode(v, code)
	}
	if err != nil {
		return discord.Reply{}, err
	}
	answer, err := queue.Run(ctx, r.Queue, s.SolveBytes(), func() (cards.Answer, error) { return cards.Analyze(ctx, s) })
	if err != nil {
		return discord.Reply{}, err
	}
	message := view.CardsAnswer(r.p, s, played, answer)
	if len(answer.Line) > 0 {
		message = r.withPlayIt(ctx, message, store.Position{Kind: adapter.Name(), Setup: adapter.Setup(v), Moves: wayTo(s)})
	}
	return r.answer(message), nil
}

// wayTo returns one order of cards that leads to s.
func wayTo(s cards.State) (moves []games.Move) {
	for card := games.Move(1); int(card) <= s.Variant().Ranks; card++ {
		moves = append(moves, slices.Repeat([]games.Move{card}, s.Variant().Copies-s.Left(card))...)
	}
	return moves
}

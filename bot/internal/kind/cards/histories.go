package cards

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// historiesBytes is the most memory that a text's histories and their answers take.
func historiesBytes(text []byte) int64 {
	const (
		perByte = 12
		perLine = 700
		most    = 100 << 20 // the reader refuses more cases than fit in this
	)
	lines := 1 + bytes.Count(text, []byte("\n"))
	return min(int64(len(text)*perByte+lines*perLine), most)
}

func readHistories(ctx context.Context, q kind.Question, start cards.State, text []byte) ([]cards.History, error) {
	return jobs.Run(ctx, q.Requester, historiesBytes(text),
		func() ([]cards.History, error) { return start.ReadHistoriesAs(bytes.NewReader(text), q.As) })
}

// answerAll answers a text with a history on each line, all from one table.
func (k Kind) answerAll(ctx context.Context, q kind.Question, start cards.State, text []byte) (a kind.Answer, err error) {
	histories, err := readHistories(ctx, q, start, text)
	switch {
	case err != nil:
		return a, err
	case len(histories) == 1:
		return k.answer(ctx, q, histories[0].State, histories[0].Played)
	case q.Options.Bool("explain"):
		return a, kind.ErrExplainOne
	}
	setup := setupFor(start)
	about := make([]match.Position, len(histories))
	for i, h := range histories {
		about[i] = match.Position{Kind: k.Name(), Setup: setup, Moves: h.Played}
	}
	a.Audience, err = q.AudienceFor(ctx, about...)
	if err != nil {
		return kind.Answer{}, err
	}

	p := a.Audience.Printer
	a.Message, err = jobs.Solve(ctx, q.Requester, start, historiesBytes(text), func(sol games.Solution) (discord.Message, error) {
		return Cases(p, sol.(*cards.Table), histories).Message(p), nil
	})
	return a, err
}

// Cases answers each of several histories from the table of their start.
func Cases(p *locale.Printer, table *cards.Table, histories []cards.History) kind.Cases {
	solved := func(i int) (cards.State, cards.Answer) {
		answer, _ := table.Verdict(histories[i].State) // it follows from the start
		return histories[i].State, answer
	}
	columns := []string{"winner", "to_move", "total", "position", "winning"}
	// withoutCode drops the position's cell, for an endless deck.
	withoutCode := func(cells []string) []string {
		if !histories[0].State.Endless() {
			return cells
		}
		i := slices.Index(columns, "position")
		return slices.Concat(cells[:i], cells[i+1:])
	}
	return kind.Cases{
		Count: len(histories), Columns: withoutCode(columns),
		Verdict: func(i int) string {
			s, answer := solved(i)
			return discord.Join(" ", "`"+lineText(p, s, histories[i].Played)+"`",
				verdict(p, s, answer), turnText(p, s), winningText(p, answer))
		},
		Record: func(i int) []string {
			s, answer := solved(i)
			winning := strings.Join(faces(answer.Winning), " ")
			return withoutCode([]string{answer.Winner.String(), s.ToMove().String(), locale.Int(s.Total()), s.Code(), winning})
		},
	}
}

// Recognise is sure of a position's code, and has a note for classic games of several cards each.
func (Kind) Recognise(ctx context.Context, q kind.Question, text []byte) kind.Claim {
	if _, isCode := lonePosition(text); isCode {
		return kind.Claim{Sure: true}
	}
	start, _ := cards.New(cards.Classic())
	histories, err := readHistories(ctx, q, start, text)
	if err != nil || slices.ContainsFunc(histories, func(h cards.History) bool { return len(h.Played) < 2 }) {
		return kind.Claim{}
	}
	return kind.Claim{Note: "answer.maybe_cards"}
}

var sixDigits = regexp.MustCompile("^[\\s`*]*\\p{Nd}{6}[\\s`*]*$")

// lonePosition reads a text that holds only the code of a classic position.
func lonePosition(text []byte) (s cards.State, ok bool) {
	if !sixDigits.Match(text) {
		return s, false
	}
	start, _ := cards.New(cards.Classic())
	s, err := start.ReadCode(string(bytes.ReplaceAll(text, []byte("*"), nil)))
	return s, err == nil
}

// Read takes the text for a position or games on the classic deck.
func (k Kind) Read(ctx context.Context, q kind.Question, text []byte) (kind.Answer, error) {
	if s, isCode := lonePosition(text); isCode {
		return k.answer(ctx, q, s, nil)
	}
	start, _ := cards.New(cards.Classic())
	return k.answerAll(ctx, q, start, text)
}

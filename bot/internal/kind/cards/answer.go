package cards

import (
	"cmp"
	"context"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func (k Kind) Solve(ctx context.Context, q kind.Question) (kind.Answer, error) {
	conflict := cmp.Or(q.EitherOr("played", "position"), q.EitherOr("played", "file"), q.EitherOr("position", "file"))
	if conflict != nil {
		return kind.Answer{}, conflict
	}
	start, err := startOf(q.Options)
	if err != nil {
		return kind.Answer{}, err
	}

	if file, given := q.Options.Attachment("file"); given {
		return q.FromFile(ctx, file, func(ctx context.Context, q kind.Question, text []byte) (kind.Answer, error) {
			return k.answerAll(ctx, q, start, text)
		})
	}

	if code, given := q.Options.Text("position"); given {
		s, err := start.ReadCode(code)
		if err != nil {
			return kind.Answer{}, err
		}
		return k.answer(ctx, q, s, nil)
	}

	history, _ := q.Options.Text("played") // with none, the question is about the start
	s, moves, err := start.ReadHistory(history)
	if err != nil {
		return kind.Answer{}, err
	}
	return k.answer(ctx, q, s, moves)
}

// answer says who wins one position. The moves that led to it may be unknown.
func (k Kind) answer(ctx context.Context, q kind.Question, s cards.State, moves []games.Move) (kind.Answer, error) {
	// A position's code does not say who played what, and a card past the limit is no legal move.
	canReplay := len(moves) > 0 && s.Total() <= s.Limit()
	position := match.Position{Kind: k.Name(), Setup: setupFor(s), Moves: wayTo(s)}
	if canReplay {
		position.Moves = moves
	}
	var about []match.Position
	if !isOver(s) {
		about = append(about, position)
	}
	to, err := q.AudienceFor(ctx, about...)
	if err != nil {
		return kind.Answer{}, err
	}

	p := to.Printer
	var explanation string
	analysis, err := jobs.Solve(ctx, q.Requester, s, workBytes(s), func(sol games.Solution) (cards.Answer, error) {
		if q.Options.Bool("explain") {
			text, err := Explanation(p, s, sol)
			if err != nil {
				return cards.Answer{}, err
			}
			explanation = text
		}
		return sol.(*cards.Table).Analyze(s)
	})
	if err != nil {
		return kind.Answer{}, err
	}

	drawing := discord.Lines(gauge(p, s), playedText(p, s, moves))
	if canReplay {
		drawing = to.PositionWithDigits(k.Draw(p, s.Start(), moves))
	}

	isOpen, isPlayable := !isOver(s), s.Limit() <= maxGameLimit
	message := discord.Message{Text: answerText(p, s, analysis, drawing)}
	if isOpen && !isPlayable {
		message.Text += "\n" + discord.Small(p.T("endless.no_play", locale.Args{"Limit": locale.Int(maxGameLimit)}))
	}
	reply := kind.Answer{Message: kind.Explained(p, message, explanation), Audience: to}
	if isOpen && isPlayable {
		position.Line = analysis.Line
		reply.From = &position
	}
	return reply, nil
}

func isOver(s cards.State) bool {
	_, over := s.Outcome()
	return over
}

// Text is an answer for a terminal.
func Text(p *locale.Printer, s cards.State, moves []games.Move, answer cards.Answer) string {
	return answerText(p, s, answer, discord.Lines(playedText(p, s, moves), totalText(p, s)))
}

// answerText says who wins a position.
func answerText(p *locale.Printer, s cards.State, answer cards.Answer, drawn string) string {
	return discord.Lines(
		discord.Bold(verdict(p, s, answer)),
		winningText(p, answer),
		turnText(p, s),
		drawn,
		discord.When(!isOver(s), p.T("answer.perfect", locale.Args{"Line": lineText(p, s, answer.Line)})),
		discord.Small(footnote(p, s)),
	)
}

// footnote gives the position's code. An endless deck has none, and is named instead.
func footnote(p *locale.Printer, s cards.State) string {
	if s.Endless() {
		return describeEndless(p, s)
	}
	return p.T("answer.position", locale.Args{"Code": s.Code()})
}

func verdict(p *locale.Printer, s cards.State, answer cards.Answer) string {
	winner := kind.Seat(p, answer.Winner)
	if isOver(s) {
		return p.T("answer.won", winner)
	}
	return p.T("answer.wins", winner)
}

// turnText says whose move it is, or who has none left.
func turnText(p *locale.Printer, s cards.State) string {
	mover := kind.Seat(p, s.ToMove())
	if isOver(s) {
		return p.T("answer.over", mover)
	}
	return p.T("answer.to_move", mover)
}

// winningText lists the winning cards, and is empty if there are none.
func winningText(p *locale.Printer, answer cards.Answer) string {
	return discord.When(len(answer.Winning) > 0, p.T("answer.winning", locale.Args{"Cards": cardNames(answer.Winning)}))
}

func cardNames(moves []games.Move) string { return strings.Join(faces(moves), ", ") }

func faces(moves []games.Move) []string {
	all := make([]string, len(moves))
	for i, card := range moves {
		all[i] = cards.Name(card)
	}
	return all
}

// wayTo returns one order of cards that leads to s. An endless deck keeps no count, and gives none.
func wayTo(s cards.State) (moves []games.Move) {
	for _, card := range s.Cards() {
		timesPlayed := s.Start().Left(card) - s.Left(card)
		for range timesPlayed {
			moves = append(moves, card)
		}
	}
	return moves
}

// Explanation says why each card wins or loses, and shows one step of the solver's table.
func Explanation(p *locale.Printer, s cards.State, sol games.Solution) (string, error) {
	if len(s.Moves()) == 0 {
		return "", nil
	}

	v := newProver(s, sol)
	reasons := []string{Kind{}.Terms(p, s)}
	steps := []string{p.T("explain.step")}
	conclusion := "explain.step_lost"
	for _, card := range s.Moves() {
		value, err := sol.Value(s, card)
		if err != nil {
			return "", err
		}
		reason, err := v.reason(p, s, card, value)
		if err != nil {
			return "", err
		}

		step := locale.Args{"Card": cards.Name(card), "Position": positionName(p, after(s, card))}
		if value.Win {
			reasons = append(reasons, "✅ "+reason.Text)
			steps = append(steps, "- "+p.T("explain.to_lost", step))
			conclusion = "explain.step_won"
		} else {
			reasons = append(reasons, "❌ "+reason.Text)
			steps = append(steps, "- "+p.T("explain.to_won", step))
		}
	}
	steps = append(steps, p.T(conclusion))
	return discord.Join("\n\n", discord.Lines(reasons...), discord.Lines(steps...)), nil
}

// positionName is a position's code or, on an endless deck, its total.
func positionName(p *locale.Printer, s cards.State) string {
	if s.Endless() {
		return p.T("explain.total", locale.Args{"N": locale.Int(s.Total())})
	}
	return s.Code()
}

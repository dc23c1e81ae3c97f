package view

import (
	"cmp"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Review teaches one reader one position of a finished game, on a phone's screen. The
// solution is of the position that the players were given.
func Review(
	renderer kind.Renderer, k kind.Kind, m match.Match, sol games.Solution, reader snowflake.ID,
) (discord.Message, error) {
	p := renderer.Printer
	r, err := newReview(p, k, m, sol, reader)
	if err != nil {
		return discord.Message{}, err
	}
	ply, err := r.plyToTeach()
	if err != nil {
		return discord.Message{}, err
	}
	reasons, err := r.reasons(ply)
	if err != nil {
		return discord.Message{}, err
	}
	seat, _ := m.SeatOf(reader) // the first, for a reader who did not play
	chart, err := k.Chart(p, r.plies, m.Given, kind.Reader{Seat: seat, Name: Player(p, m.Players[seat])})
	if err != nil {
		return discord.Message{}, err
	}

	message := discord.Message{
		Files:   []discord.File{{Name: "review.png", Description: chart.Alt, Data: chart.PNG}},
		Buttons: [][]discord.Button{r.buttons(ply)},
	}
	drawing := k.Draw(p, r.m.StateAt(0), r.m.Moves[:r.m.Given+ply])
	footer := discord.Lines(r.earlyEnding(), discord.When(m.Rules().Paired, heading(p, k, m)),
		r.players(), discord.Small(chart.Caption))

	// If it is too long, the position is drawn without tiles, and then without its digits.
	layout := func(position string) string {
		return discord.Join("\n\n", discord.Lines(discord.Bold(r.headline(ply)), position, reasons), footer)
	}
	message.Text = discord.FirstThatFits(
		layout(renderer.PositionWithDigits(drawing)),
		layout(renderer.WithoutTiles().PositionWithDigits(drawing)),
		layout(renderer.WithoutTiles().Position(drawing)),
	)
	return message, nil
}

// A review makes the parts of a [Review] or of [AllMoves]. Its methods take a ply as an
// index into plies, which leaves out the moves that the players were given.
type review struct {
	p      *locale.Printer
	k      kind.Kind
	m      match.Match
	sol    games.Solution
	plies  []games.Ply
	scored bool // the game has points
	reader snowflake.ID
}

func newReview(p *locale.Printer, k kind.Kind, m match.Match, sol games.Solution, reader snowflake.ID) (review, error) {
	m = m.WithLastSlipPlayed()
	plies, err := games.Review(m.StateAt(m.Given), sol, m.Moves[m.Given:])
	return review{p: p, k: k, m: m, sol: sol, plies: plies, scored: hasPoints(p, k, m), reader: reader}, err
}

// plyToTeach returns the reader's own last mistake, or else the one that decided the game.
// In a game with none, it is the first move on which the winner could have gone wrong.
func (r review) plyToTeach() (int, error) {
	if ply, found := r.lastThrownWin(r.reader); found {
		return ply, nil
	}
	if ply, found := r.lastThrownWin(r.m.Players[:]...); found {
		return ply, nil
	}
	for i, ply := range r.plies {
		winning, err := kind.WinningMoves(ply.State, r.sol)
		if err != nil {
			return 0, err
		}
		if ply.After.Win && len(winning) < len(ply.State.Moves()) {
			return i, nil
		}
	}
	return 0, nil
}

// lastThrownWin returns the last ply on which one of these players threw a win away.
func (r review) lastThrownWin(players ...snowflake.ID) (int, bool) {
	for i, ply := range slices.Backward(r.plies) {
		if ply.Mark == games.ThrewWin && slices.Contains(players, r.mover(i)) {
			return i, true
		}
	}
	return 0, false
}

func (r review) mover(ply int) snowflake.ID { return r.m.Players[r.plies[ply].State.ToMove()] }

// moveNumber counts from the start of the game, as the chart and the analysis board do.
func (r review) moveNumber(ply int) locale.Args {
	return locale.Args{"N": locale.Int(r.m.Given + ply + 1)}
}

// buttons lead to the position that is shown, and to the list of moves.
func (r review) buttons(ply int) (buttons []discord.Button) {
	position := r.m.Given + ply
	if r.plies[ply].Mark == games.ThrewWin {
		buttons = append(buttons, newButton(r.p, ButtonAtPly(r.m, ButtonRetry, position), discord.Primary))
	}
	return append(buttons,
		newButton(r.p, ButtonAtPly(r.m, ButtonExplore, position), discord.Plain),
		newButton(r.p, ButtonOn(r.m, ButtonAllMoves, 0), discord.Plain),
	)
}

// headline says what the ply that is taught meant for the game.
func (r review) headline(i int) string {
	ply := r.plies[i]
	decidingPly, _ := r.lastThrownWin(r.m.Players[:]...)
	player := r.mover(i)

	var aboutOther, aboutReader string
	switch {
	case len(r.m.Slips) > 0:
		return r.p.T("review.slip", r.moveNumber(i))
	case ply.Mark != games.ThrewWin:
		player = r.m.Players[leader(ply.State.ToMove(), ply.Before)]
		aboutOther, aboutReader = "review.throughout", "review.throughout_you"
	case i != decidingPly:
		return r.p.T("review.got_back", r.moveNumber(i))
	case i == 0:
		aboutOther, aboutReader = "review.at_once", "review.at_once_you"
	default:
		aboutOther, aboutReader = "review.until", "review.until_you"
	}

	id := aboutOther
	if player == r.reader {
		id = aboutReader
	}
	return r.p.T(id, named(r.p, player), r.moveNumber(i))
}

// earlyEnding explains a result that the moves alone do not.
func (r review) earlyEnding() string {
	if !r.m.Ending.IsForfeit() {
		return ""
	}
	loser := named(r.p, r.m.Players[r.m.Winner.Other()])
	return r.p.T(endingID(r.m.Ending), loser)
}

// mark stands for a player where a name would take too much room.
func (r review) mark(seat games.Seat) string { return kind.SeatMark(r.p, seat) }

// players says whose mark is whose.
func (r review) players() string {
	return r.mark(games.First) + " " + Player(r.p, r.m.Players[games.First]) + "   " +
		r.mark(games.Second) + " " + Player(r.p, r.m.Players[games.Second])
}

// reasons says why a ply's move wins or loses and, if it threw the win away, why another wins.
func (r review) reasons(i int) (string, error) {
	ply := r.plies[i]
	played, err := r.k.Reason(r.p, ply.State, ply.Move, r.sol)
	if err != nil {
		return "", err
	}
	// A reason calls the mover "you", which needs saying if the reader is somebody else.
	side := discord.When(r.mover(i) != r.reader, r.p.T("review.side", named(r.p, r.mover(i))))
	if ply.Mark != games.ThrewWin {
		numbered := r.p.T("review.move", r.moveNumber(i), locale.Args{"Reason": played.Text})
		return discord.Lines(played.Basis, side, numbered), nil
	}

	better, err := simplestReason(r.p, r.k, ply, r.sol)
	if err != nil {
		return "", err
	}
	return discord.Lines(cmp.Or(played.Basis, better.Basis), side, "❌ "+played.Text, "✅ "+better.Text), nil
}

// simplestReason returns the reason for whichever of a ply's best moves is the easiest to follow.
func simplestReason(p *locale.Printer, k kind.Kind, ply games.Ply, sol games.Solution) (simplest kind.Reason, err error) {
	for i, move := range ply.Best {
		reason, err := k.Reason(p, ply.State, move, sol)
		if err != nil {
			return kind.Reason{}, err
		}
		if i == 0 || reason.Effort < simplest.Effort {
			simplest = reason
		}
	}
	return simplest, nil
}

// alternatives names one or more moves, as in "A, 2 or 5".
func (r review) alternatives(s games.State, moves []games.Move) string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = r.k.MoveName(r.p, s, m)
	}
	return r.p.Or(names)
}

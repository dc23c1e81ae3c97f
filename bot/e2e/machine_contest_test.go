package e2e

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/view"
)

// The machine's random players use channels 1 and 2.
const (
	contestChannel snowflake.ID = 3
	noisyChannel   snowflake.ID = 4
)

// A conduct is how the player to move spends their clock, in the second game of a rated
// match whose first they won. It checks what comes of it.
type conduct func(m *machine, player standin.Actor, game match.Match)

func conducts() []conduct {
	return []conduct{
		func(m *machine, _ standin.Actor, game match.Match) { m.stall(game, func() {}) },
		func(m *machine, player standin.Actor, game match.Match) {
			m.stall(game, func() { Must(m.server.Slash(player, "/board")) })
		},
		func(m *machine, player standin.Actor, game match.Match) {
			staleMove := view.ButtonID{Action: view.ButtonMove, Match: game.ID}
			m.stall(game, func() { Must(m.server.Press(player, m.now(standin.Message{ID: game.Board}), staleMove.String())) })
		},
		func(m *machine, player standin.Actor, game match.Match) {
			m.clock.Advance(m.clock.Until(game.Deadline) + match.Grace - time.Millisecond)
			sure := view.ButtonOn(game, view.ButtonSureResign, 0)
			question := m.now(standin.Message{ID: game.Board})
			question.OnlyFor = player.User // it is made up, since some of the faults would lose a real one
			m.await(Must(m.server.Press(player, question, sure.String())))
			m.hasLostMatch(game, match.Resigned)
		},
		func(m *machine, _ standin.Actor, game match.Match) {
			m.moveDuringAStall(game)
			m.say(moderator(in(m.carol, contestChannel)), "/stop")
		},
	}
}

// confinedFaults are the routes that fail during a contest, given the message that its
// board has just left. None keeps the board from showing its position.
func confinedFaults() []func(retired snowflake.ID) string {
	return []func(snowflake.ID) string{
		func(snowflake.ID) string { return "no route" },
		func(snowflake.ID) string { return "/channels/" + noisyChannel.String() + "/" },
		func(retired snowflake.ID) string { return "/messages/" + retired.String() },
		func(snowflake.ID) string { return "/callback" },
	}
}

// contest plays the next pairing of a conduct with a fault.
func (m *machine) contest() {
	behave := conducts()[m.contests%len(conducts())]
	brokenRoute := confinedFaults()[m.contests/len(conducts())%len(confinedFaults())]
	m.contests++
	player := in(m.server.Actor(fmt.Sprint("player", m.contests)), contestChannel)
	opponent := in(m.server.Actor(fmt.Sprint("opponent", m.contests)), contestChannel)

	board := m.say(player, "/challenge ends rated:true clock:15 first:me").message()
	m.press(opponent, board, "Accept")
	for range 12 { // the whole first game, which the first player can win, and a move of the second
		m.playBest(board)
	}
	m.say(in(m.server.Actor("noisy"), noisyChannel), trap)

	var failed atomic.Int64
	route := brokenRoute(board.ID)
	fault := Only(route, &failed, Refuse(http.StatusInternalServerError, 0))
	if route != "/callback" { // these give the other two routes something to fail at
		m.server.Inject(fault)
	}
	m.say(in(m.server.Actor("noisy"), noisyChannel), trap)
	m.say(opponent, "/board")
	m.server.Inject(fault)
	defer m.server.Inject(m.misbehave)

	game := Must(m.Referee.Current(m.Context(), buttonID(board).Match))
	equal(m, "the player won the first game, and is to move", game.Players[game.PreviousWinner] == player.User && game.ToMove() == player.User, true)
	behave(m, player, game)
}

// stall does something every 400 ms in place of a move, and must lose at the next sweep.
func (m *machine) stall(game match.Match, instead func()) {
	var last time.Time
	m.simulate(time.Minute, func() bool {
		if m.clock.Since(last) >= 400*time.Millisecond {
			last = m.clock.Now()
			instead()
		}
		return m.clock.Since(game.Deadline) > match.Grace+bot.SweepEvery
	})
	m.hasLostMatch(game, match.TimedOut)
}

func (m *machine) hasLostMatch(before match.Match, how match.Ending) {
	game := Must(m.Referee.Load(m.Context(), before.ID))
	equal(m, "the ending", game.Ending, how)
	equal(m, "the points of whoever gave up", game.Pair().Points(before.State().ToMove()), 0)
}

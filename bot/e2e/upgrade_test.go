package e2e

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

// upgradedFrom starts the bot on a copy of a database that an earlier release wrote.
func upgradedFrom(t *testing.T, fixture string) func(*harness) {
	return func(h *harness) {
		h.config.DatabaseURL = storetest.CopyOf(t, fixture)
		rng := rand.New(rand.NewPCG(3, 2)) // the fixtures hold the IDs of the harness's own seed
		h.deps.Random = func() uint64 { return locked(h, rng.Uint64) }
	}
}

func TestWhatWasUnderWayInTheFirstReleasePlaysOut(t *testing.T) {
	h := start(t, upgradedFrom(t, "../testdata/releases/1/sente.sqlite"))
	h.pass(time.Second) // for newer message IDs than the fixture's
	daily := h.db().Rows("SELECT setup FROM matches WHERE mode = 'daily' AND status = 'live'")[0]
	equal(t, "bob's open puzzle", h.match(h.say(h.bob, "/daily").message()).Setup, daily)

	rated := h.say(in(h.carol, 6), "/board").says("game 1 of 2").message()
	equal(t, "numbers in the rated row", len(strings.Fields(h.match(rated).Setup)), 10)
	h.finish(rated)
	h.shows(rated, "a draw, 1–1")

	var pending match.Match
	for _, id := range Must(h.Store.Unfinished(t.Context(), h.alice.User)) {
		if m := Must(h.Referee.Load(t.Context(), id)); m.Plan == "deal 8" {
			pending = m
		}
	}
	challenge := standin.Message{ID: pending.Board, Channel: pending.Channel, Content: "-"}
	h.server.Restore(challenge)
	h.await(Must(h.server.Press(in(h.bob, challenge.Channel), challenge, view.ButtonOn(pending, view.ButtonAccept, 0).String())))
	equal(t, "numbers dealt by the old plan", len(strings.Fields(h.match(h.now(challenge)).Setup)), 8)
	h.finish(challenge)
}

// The second release wrote this in the middle of a tournament's second round. In channel 7
// alice had resigned a rated match into a draw with bob, and in channel 8 she has won the
// first game of another. Carol has a rated challenge open in channel 9, and dave a daily puzzle.
const underWayInFormatTwo = "../testdata/under-way/2.sqlite"

// restoreBoards puts a message in the place of each stored match's board, and returns
// those of one channel.
func (h *harness) restoreBoards(channel snowflake.ID) (boards []standin.Message) {
	for _, row := range h.db().Rows("SELECT id FROM matches WHERE board_id > 0 AND next_id = 0 ORDER BY board_id") {
		m := Must(h.Referee.Load(h.Context(), match.ID(Must(strconv.ParseInt(row, 10, 64)))))
		board := standin.Message{ID: m.Board, Channel: m.Channel, Content: "-"}
		h.server.Restore(board)
		h.Boards.Redraw(m)
		if m.Channel == channel {
			boards = append(boards, board)
		}
	}
	h.catchUp()
	return boards
}

func TestATournamentThatWasUnderWayInTheSecondReleasePlaysOut(t *testing.T) {
	e := &evening{}
	e.harness = start(t, upgradedFrom(t, underWayInFormatTwo), e.attach)
	for _, board := range e.restoreBoards(standin.Channel) {
		e.finish(board)
	}
	e.posted("Standings after round 2", "<@") // their names were never stored
	e.press(e.carol, e.with("Standings")[0].Message, "Join").private("from round 3")
	e.pass(tournament.Break)
	equal(t, "boards in the last round", len(e.boards(3)), 3)
	e.playRound(3)
	e.posted("wins the tournament")
	equal(t, "titles are given", len(e.db().Rows("SELECT 1 FROM titles")) > 0, true)
	equal(t, "rounds announced again", len(e.with("Round 2")), 0)
}

func TestARatedMatchKeepsItsResultOrPlaysOutAfterTheUpgrade(t *testing.T) {
	h := start(t, upgradedFrom(t, underWayInFormatTwo))
	h.shows(h.restoreBoards(7)[0], "a draw, 1–1.", "1500 → 1500")
	h.press(in(h.alice, 8), h.restoreBoards(8)[0], "Resign").says(at(h.bob) + " takes the match on points")

	challenge := h.restoreBoards(9)[0]
	h.press(in(h.bob, 9), challenge, "Accept").says("game 1 of 2")
	equal(t, "the plan", h.match(h.now(challenge)).Plan, "fresh")
	h.finish(challenge)
}

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// hold keeps the next request whose path has this part waiting, until release
// lets it meet a fault or, with none, go through.
func (h *harness) hold(part string) (arrived <-chan struct{}, release func(Fault)) {
	came, fate := make(chan struct{}), make(chan Fault)
	h.server.Break(part, 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		close(came)
		if fault := <-fate; fault != nil {
			fault(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
	return came, func(fault Fault) { fate <- fault }
}

func TestALateRedrawDoesNotUndoAMove(t *testing.T) {
	for name, fault := range map[string]Fault{"late": nil, "retried": RateLimit(0.4)} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			board := h.duel(quickDuel)
			h.clock.Advance(time.Second)
			arrived, release := h.hold("/channels/")
			session := h.Gateway.Shards()[0].Session
			h.server.Sockets()[0].Drop()
			Until(t, "the shard is back", func() bool { return h.Gateway.Shards()[0].Session > session })
			h.startSweep()
			<-arrived
			h.settle(h.click(h.alice, board, "Left"))
			release(fault)
			h.sweep()
			h.shows(board, at(h.bob)+" to move")
		})
	}
}

func TestALateReplyDoesNotUndoAMove(t *testing.T) {
	h := start(t)
	board := h.say(h.alice, longRow).message()
	arrived, release := h.hold("/callback")
	slow := h.click(h.alice, board, "Left")
	<-arrived
	h.pressStale(h.alice, board, "Resign")
	release(nil)
	h.await(slow)
	h.shows(board, "resigned")
}

func TestOnlyOneOfTwoSlowBoardsStaysLive(t *testing.T) {
	for command, want := range map[string]string{trap: "replaced this one", "/board": "has moved"} {
		t.Run(want, func(t *testing.T) {
			h := start(t)
			first := h.say(h.alice, trap).message()
			arrived, release := h.hold("/callback")
			slow := Must(h.server.Slash(h.alice, command))
			<-arrived
			quick := h.say(h.alice, command).message()
			release(nil)
			var live int
			for _, m := range []standin.Message{first, quick, h.await(slow).message()} {
				if shown := describe(standin.Event{Message: h.now(m)}); strings.Contains(shown, "[Left") {
					live++
				} else {
					h.shows(m, want)
				}
			}
			equal(t, "boards with live buttons", live, 1)
		})
	}
}

func TestAGameThatNobodySawHoldsNoChannel(t *testing.T) {
	h := start(t)
	h.server.Break("/callback", 1, Refuse(http.StatusNotFound, 10062))
	h.say(h.alice, trap)
	h.say(h.bob, "/board").private("no game")
	h.press(h.bob, h.say(h.bob, trap).public().message(), "Resign")

	// If it may have arrived, it waits a little for a press.
	h.server.Break("/callback", 4, LoseRequest)
	h.say(h.alice, trap)
	h.say(h.bob, trap).private("already has a game")
	h.pass(match.UnseenLife)
	h.say(h.carol, trap).public()
}

func TestNobodyLosesARematchThatNobodySaw(t *testing.T) {
	h := start(t)
	board := h.duel("ends rated:true clock:15")
	h.press(h.bob, board, "Resign", "Resign", "Rematch")
	h.server.Break("/callback", 4, LoseRequest)
	h.press(h.alice, board, "Rematch")
	h.pass(outOfTime)
	h.say(h.bob, "/stats").says("0 won, 2 lost", "1 match")
	h.say(h.bob, trap).public()
}

func TestAReplyWhoseTokenHasDiedIsPostedWithTheBots(t *testing.T) {
	release, running := make(chan struct{}), make(chan struct{})
	h := start(t, with(nim{onSolve: func(context.Context) { close(running); <-release }}))
	in := Must(h.server.Slash(h.alice, "/play nim first:bot"))
	<-running
	h.clock.Advance(discord.DeferAfter)
	<-in.Answered()
	h.clock.Advance(16 * time.Minute)
	close(release)
	h.await(in)
	m := Must(h.Store.LiveIn(t.Context(), standin.Channel))[0]
	h.shows(standin.Message{ID: m.Board}, "to move")
}

func TestADamagedMatchIsClearedByWhateverMeetsIt(t *testing.T) {
	for name, clear := range map[string]func(*harness, standin.Message){
		"stop": func(h *harness, _ standin.Message) { h.say(moderator(h.carol), "/stop").public("no result") },
		"play": func(h *harness, _ standin.Message) {
			h.press(h.carol, h.say(h.carol, trap).public().message(), "Resign")
		},
		"press":   func(h *harness, board standin.Message) { h.press(h.alice, board, "Left").private("is over") },
		"timeout": func(h *harness, _ standin.Message) { h.pass(time.Hour) },
		"erase": func(h *harness, _ standin.Message) {
			h.say(h.alice, "/privacy export").private("sente-data.json")
			h.erase(h.alice)
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			h.expectErrors = true
			for _, damage := range []string{"moves = '07'", "moves = 'zz'", "setup = 'x'", "kind = 'chess'", "setup = '1', moves = '00'"} {
				board := h.duel("ends rated:true")
				h.db().Do("UPDATE matches SET revision = revision + 1, " + damage + " WHERE status = 'live'")
				clear(h, board)
				h.shows(board, "is damaged")
				h.pass(24 * time.Hour)
			}
		})
	}
}

func TestAChannelWhoseEditsHangHoldsUpNoOther(t *testing.T) {
	h := start(t)
	var boards []standin.Message
	for channel := range snowflake.ID(20) {
		boards = append(boards, h.say(in(h.alice, 1+channel), "/challenge ends").message())
	}
	quick := h.say(h.bob, "/challenge ends").message()
	hung, release := make(chan struct{}, len(boards)), make(chan struct{})
	h.server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPatch && !strings.Contains(r.URL.Path, standin.Channel.String()) {
			hung <- struct{}{}
			<-release
		}
		next.ServeHTTP(w, r)
	})
	defer close(release)
	h.clock.Advance(match.OfferLife)
	h.startSweep()
	Until(t, "the others hang, and this one is redrawn", func() bool {
		return len(hung) == len(boards) && strings.Contains(h.now(quick).Content, "lapsed")
	})
}

func TestChangesThatWaitForTheLimitBecomeOneEditOfTheLatest(t *testing.T) {
	h := start(t)
	h.server.Congest(0)
	board := h.duel("ends rated:true")
	for range ChannelAllowance {
		Must(0, h.Client.EditNow(t.Context(), board.Channel, board.ID, discord.Message{Text: "spent"}))
	}
	edits := h.server.Break("/channels/", 0, nil)
	h.say(moderator(h.bob), "/stop")
	h.say(moderator(h.bob), "/stop")
	h.wait(ChannelWindow)
	h.shows(board, "takes the match")
	equal(t, "edits", edits.Load(), 1)
}

func TestAnOldPositionIsMendedWhenTheChannelHasNoEditsLeft(t *testing.T) {
	h := start(t)
	h.server.Congest(0)
	board := h.duel("ends")
	for range ChannelAllowance - 1 {
		Must(0, h.Client.EditNow(t.Context(), board.Channel, board.ID, discord.Message{Text: "spent"}))
	}
	arrived, release := h.hold("/channels/")
	h.Boards.Redraw(h.match(board))
	<-arrived
	h.settle(h.click(h.alice, board, "Left"))
	release(nil)
	h.catchUp()
	h.shows(board, at(h.bob)+" to move")
}

func TestAFirstBoardThatIsHalfASecondLateShowsItsRealDeadline(t *testing.T) {
	h := start(t)
	first := h.duel("ends")
	h.press(h.alice, first, "Resign", "Rematch")
	h.pass(800 * time.Millisecond)
	arrived, release := h.hold("/interactions/")
	rematch := h.click(h.bob, h.now(first), "Rematch")
	<-arrived
	h.clock.Advance(500 * time.Millisecond)
	release(nil)
	board := h.await(rematch).message()
	h.shows(board, fmt.Sprint("<t:", h.match(board).Deadline.Unix()))
}

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

func TestNothingIsLeftStuck(t *testing.T) {
	for name, tt := range map[string]struct {
		trouble func(*evening)
		lobby   string
	}{
		"the boards are deleted": {func(e *evening) {
			e.server.Delete(e.boards(1)[0].ID)
			e.server.Delete(e.boards(1)[1].ID)
			e.say(e.players[0], "/board").public("round 1")
			e.pass(time.Minute + match.Grace)
			e.pass(time.Minute + match.Grace)
		}, "nobody wins"},
		"the channel is deleted": {func(e *evening) {
			Must(0, e.server.Announce(standin.Guild, "CHANNEL_DELETE", fmt.Sprintf(`{"id":"%d"}`, standin.Channel)))
			Until(e, "the games are stopped", func() bool { return Must(e.Store.LiveGames(e.Context())) == 0 })
		}, "no longer post"},
		"the bot loses the right to post": {func(e *evening) {
			e.playRound(1)
			e.server.SetBarred(standin.Channel, true)
			e.pass(tournament.Break)
		}, "no longer post"},
		"it loses that between a round's posts": {func(e *evening) {
			e.playRound(1)
			e.when("· round 2", Refuse(http.StatusForbidden, 50013))
			e.pass(tournament.Break)
			equal(e, "results on boards never posted", len(e.db().Rows("SELECT 1 FROM matches WHERE round = 2 AND status = 'decided'")), 0)
		}, "no longer post"},
		"the host cancels": {func(e *evening) {
			e.press(e.alice, e.lobby, "Cancel")
			e.shows(e.boards(1)[0].Message, "No result")
			e.posted("was cancelled")
		}, "cancelled"},
	} {
		t.Run(name, func(t *testing.T) {
			e := host(t, 4, "ends").begin()
			tt.trouble(e)
			e.settled()
			e.shows(e.lobby, tt.lobby)
		})
	}
}

func TestNoClockRunsOnAPairingUntilItsBoardIsPosted(t *testing.T) {
	e := host(t, 3, "ends clock:15")
	e.when("· round 1", Refuse(http.StatusBadGateway, 0))
	e.begin()
	for range 6 {
		e.pass(10 * time.Second)
	}
	e.server.Inject(nil)
	e.awaitPost("· round 1")
	board := e.now(e.boards(1)[0].Message)
	const redraw = 2 * busyLatency // which follows a post that was tried before
	deadline := e.match(board).Deadline
	equal(t, "the time left", e.clock.Until(deadline), 15*time.Second-redraw)
	e.shows(board, "game 1 of 2", fmt.Sprintf("<t:%d:T>", deadline.Unix()))
	equal(t, "pings", len(e.boards(1)[0].Pinged), 2)
}

func TestAPostWhoseFateIsForgottenPingsNobodyTwice(t *testing.T) {
	e := host(t, 3, "ends")
	e.when("· round 1", LoseAnswer)
	e.begin().stop()
	e.server.Inject(nil)
	e.clock.Advance(time.Hour)
	e.boot()
	boards := e.boards(1)
	equal(t, "pings of each board", fmt.Sprint(len(boards[0].Pinged), len(boards[1].Pinged)), "2 0")
	e.posted("Round 1")
	e.pressStale(e.toMove(boards[1].Message), boards[0].Message, "Left").private("has moved")
}

// A screen follows what each board shows, and for how long that has been out of date.
type screen struct {
	*evening
	staleSince map[snowflake.ID]time.Time
	longest    time.Duration
}

// look returns a board as it is now, and the game that it should show.
func (s *screen) look(id snowflake.ID) (board standin.Message, game match.Match, current bool) {
	board = s.now(standin.Message{ID: id})
	shown := buttonID(board)
	game = Must(s.Referee.Current(s.Context(), shown.Match))
	current = shown.Match == game.ID && shown.Version == game.Version
	if since, stale := s.staleSince[id]; current {
		delete(s.staleSince, id)
	} else if stale {
		s.longest = max(s.longest, s.clock.Since(since))
	} else {
		s.staleSince[id] = s.clock.Now()
	}
	return board, game, current
}

func TestSixteenPlayersOnAShortClockLoseNothingToTheBot(t *testing.T) {
	e := host(t, 16, "ends rounds:1 clock:15")
	var posts atomic.Int64
	e.server.Inject(Only("POST /api/v10/channels/", &posts, func(w http.ResponseWriter, r *http.Request, next http.Handler) { next.ServeHTTP(w, r) }))
	e.click(e.alice, e.lobby, "Start")

	s := &screen{evening: e, staleSince: map[snowflake.ID]time.Time{}}
	seen, pressed := map[string]time.Time{}, map[string]bool{}
	e.simulate(5*time.Minute, func() bool {
		for _, posted := range e.boards(1) {
			board, game, current := s.look(posted.ID)
			position := board.Buttons()[0].CustomID
			if !current || game.Over() || pressed[position] {
				continue
			}
			if seen[position].IsZero() {
				seen[position] = e.clock.Now()
			}
			// In each game, four quick moves and then one after long thought.
			thought := 100 * time.Millisecond
			if len(game.Moves) == 4 {
				thought = 11 * time.Second
			}
			if e.clock.Since(seen[position]) < thought {
				continue
			}
			if len(game.Moves) == 3 { // an edit that the reply will overtake, as after a reconnect
				e.Boards.Redraw(game)
				e.awaitStandstill(e.process)
			}
			pressed[position] = true
			Must(e.server.Press(e.toMove(board), board, position))
		}
		return len(e.with("Final standings")) > 0
	})

	equal(t, "games played out", e.db().Rows("SELECT count(*) FROM matches WHERE ending = 'played_out'")[0], "16")
	equal(t, "requests for the pairings, eight boards and the standings", posts.Load(), 10)
	if s.longest >= time.Second {
		t.Errorf("an old position was on screen for %v", s.longest)
	}
}

func TestAPostThatHangsHoldsUpNoOtherTournament(t *testing.T) {
	h := start(t)
	var lobbies []standin.Message
	people := h.people(6)
	for i, players := range [][]standin.Actor{people[:3], people[3:]} {
		channel := snowflake.ID(1 + i)
		lobby := h.say(in(h.alice, channel), "/tournament cards rounds:1").message()
		for _, player := range players {
			h.press(in(player, channel), lobby, "Join")
		}
		h.press(in(h.alice, channel), lobby, "Start")
		lobbies = append(lobbies, lobby)
	}
	stop := func(lobby standin.Message) {
		h.settle(Must(h.server.Slash(moderator(in(h.alice, lobby.Channel)), "/stop")))
	}

	stop(lobbies[0])
	h.catchUp()
	arrived, release := h.hold("/channels/1/")
	defer release(nil)
	h.startSweep()
	<-arrived
	stop(lobbies[1])
	h.startSweep()
	Until(t, "the other has its result", func() bool { return strings.Contains(h.now(lobbies[1]).Content, "wins the tournament") })
}

// holdTables fills so many of the channel's tables with slow casual games.
func (e *evening) holdTables(count int) (boards []standin.Message) {
	for i := range count {
		board := e.say(e.server.Actor(fmt.Sprint("host", i)), "/challenge ends clock:600").message()
		e.press(e.server.Actor(fmt.Sprint("guest", i)), board, "Accept").says("to move")
		boards = append(boards, board)
	}
	return boards
}

func TestATournamentNeedsATable(t *testing.T) {
	e := host(t, 4, "ends rounds:1")
	casual := e.holdTables(match.Tables)
	e.press(e.alice, e.lobby, "Start").private("all eight", "stays open")
	equal(t, "rounds announced", len(e.with("Round 1")), 0)

	e.finish(casual[0])
	e.begin().posted("hold this channel's tables", "1 pairing has to wait")
	equal(t, "boards at first", len(e.boards(1)), 1)
	for range 5 { // for longer than its patience, but one of its own games has the table
		e.pass(50 * time.Second)
		e.playBest(e.boards(1)[0].Message)
	}
	e.playRound(1)
	e.playRound(1)
	e.posted("wins the tournament")
}

func TestARoundThatFindsNoTableDoesNotWaitForEver(t *testing.T) {
	e := host(t, 4, "ends")
	e.holdTables(match.Tables)
	e.db().Do("UPDATE tournaments SET revision = revision + 1, status = 'running', rounds = 3, due_at = 1") // Start would refuse, with no table free
	e.posted("hold this channel's tables", "2 pairings have to wait")
	e.pass(tournament.Patience - 10*time.Second)
	equal(t, "its status", e.stored().Status, tournament.Running)
	e.pass(10 * time.Second)
	e.posted("has ended, because other games")
	equal(t, "casual games", Must(e.Store.LiveGames(t.Context())), match.Tables)
}

func TestStartTellsTheHostOfAChannelThatRefusesPosts(t *testing.T) {
	e := host(t, 3, "ends")
	e.server.Break("/channels/", 999, Refuse(http.StatusForbidden, 50001))
	e.press(e.alice, e.lobby, "Start").private("cannot post", "private thread")
	e.wait(3 * time.Second)
	e.shows(e.lobby, "Players: 3", "[Start]")

	e.server.Inject(nil)
	for _, late := range e.people(9)[3:] {
		e.press(late, e.lobby, "Join")
	}
	e.begin().posted("Round 1 of 4")
}

func TestANameThatAutoModBlocksEndsNoTournament(t *testing.T) {
	e := host(t, 3, "ends")
	var blocked atomic.Int64
	e.when(listed(e.players[1]), Only("POST /api/v10/channels/", &blocked, Refuse(http.StatusBadRequest, 200000)))
	e.begin().posted("Round 1", at(e.players[1]))
	equal(t, "posts blocked", blocked.Load(), 1)
	equal(t, "boards", len(e.boards(1)), 1)
}

func TestFinalStandingsComeOnce(t *testing.T) {
	tests := map[string]struct {
		fault     Fault
		restart   bool
		during    int // posts, by the end of the fault
		afterward int
	}{
		"after minutes of 429s":                  {RateLimit(20), false, 0, 1},
		"after a 401 and a restart":              {Refuse(http.StatusUnauthorized, 0), true, 0, 1},
		"though every answer was a 504":          {AnswerFalsely(http.StatusGatewayTimeout), false, 1, 1},
		"or never, if they may have come before": {Refuse(http.StatusBadGateway, 0), false, 0, 0},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			e := host(t, 3, "ends rounds:1").begin()
			e.when("Final standings", tt.fault)
			e.playRound(1)
			for range 30 {
				e.pass(10 * time.Second)
			}
			e.shows(e.lobby, "wins the tournament")
			equal(t, "posts during the fault", len(e.with("Final standings")), tt.during)
			e.server.Inject(nil)
			if tt.restart {
				e.restart(time.Minute)
			}
			e.pass(time.Minute)
			e.settled()
			equal(t, "posts afterwards", len(e.with("Final standings")), tt.afterward)
		})
	}
}

func TestATournamentGoesOnAfterABadToken(t *testing.T) {
	e := host(t, 4, "ends rounds:2").begin()
	e.playRound(1)
	e.posted("Standings")
	e.when("· round 2", Refuse(http.StatusUnauthorized, 0))
	e.pass(tournament.Break)
	e.stop()
	e.server.Inject(nil)
	e.clock.Advance(time.Hour)
	e.boot()
	for _, board := range e.boards(2) {
		equal(t, "pings", len(board.Pinged), 2)
	}
	e.playRound(2)
	e.posted("wins the tournament")
}

func TestAJoinDuringAPostDoesNotRepeatIt(t *testing.T) {
	e := host(t, 3, "ends")
	var requests atomic.Int64
	e.when("Round 1", Only("POST", &requests, func(w http.ResponseWriter, r *http.Request, next http.Handler) { next.ServeHTTP(w, r) }))
	starting := e.click(e.alice, e.lobby, "Start")
	e.awaitStandstill(e.process)
	e.await(e.click(e.bob, e.lobby, "Join")).private("from round 2")
	e.await(starting)
	equal(t, "requests", requests.Load(), 1)
	e.shows(e.lobby, "Players: 4")
}

func TestAnOutageForfeitsNobodyWhoIsInAnotherGame(t *testing.T) {
	e := host(t, 4, "cards rounds:2")
	busy := in(e.players[0], 7)
	elsewhere := e.say(busy, "/challenge ends clock:600").message()
	e.press(in(e.bob, 7), elsewhere, "Accept")
	e.begin()
	hasLeft := func() bool {
		entrant, _ := e.stored().Entrant(busy.User)
		return entrant.Left
	}
	e.restart(tournament.Patience)
	equal(t, "they are out after the outage", hasLeft(), false)
	e.pass(tournament.Patience)
	equal(t, "they are out after a wait of their own", hasLeft(), true)
}

func TestAFirstBoardThatArrivedUnansweredShowsItsRealDeadline(t *testing.T) {
	e := host(t, 3, "ends clock:15")
	e.when("· round 1", AnswerFalsely(http.StatusGatewayTimeout))
	e.begin()
	e.wait(20 * time.Second)
	e.server.Inject(nil)
	e.wait(13 * time.Second)
	board := e.boards(1)[0].Message
	e.shows(board, fmt.Sprint("<t:", e.match(board).Deadline.Unix()))
}

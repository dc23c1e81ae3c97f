package bot

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/try/standin"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
)

// A channelLog keeps every public message that is posted.
type channelLog struct {
	mu    sync.Mutex
	posts []standin.Event
}

func (l *channelLog) note(e standin.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.Kind == standin.Posted && e.OnlyFor == 0 {
		l.posts = append(l.posts, e)
	}
}

func (l *channelLog) with(part string) []standin.Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.posts), func(e standin.Event) bool { return !strings.Contains(e.Content, part) })
}

func (l *channelLog) boards(round int) []standin.Event {
	return l.with(fmt.Sprintf("· round %d, game", round))
}

// An evening is a tournament that alice hosts, and does not play in.
type evening struct {
	*harness
	channelLog
	lobby   standin.Message
	players []standin.Actor
}

func host(t *testing.T, players int, options string, adjust ...func(*harness)) *evening {
	e := &evening{}
	e.harness = start(t, append(adjust, func(h *harness) { h.watch = e.note })...)
	e.lobby, e.players = e.say(e.alice, "/tournament "+options).public("[Join][Leave][Start][Cancel]").pings().message(), e.people(players)
	for _, p := range e.players {
		e.press(p, e.lobby, "Join").public(at(p)).pings()
	}
	return e
}

func (e *evening) begin() *evening {
	e.press(e.alice, e.lobby, "Start").says("under way")
	return e
}

// boardOf returns a player's board in a round, and their opponent.
func (e *evening) boardOf(a standin.Actor, round int) (standin.Message, standin.Actor) {
	e.Helper()
	for _, board := range e.boards(round) {
		if i := slices.Index(board.Pinged, at(a)); i >= 0 {
			return board.Message, e.players[slices.IndexFunc(e.players, func(p standin.Actor) bool { return at(p) == board.Pinged[1-i] })]
		}
	}
	e.Fatalf("%s has no board in round %d", at(a), round)
	return standin.Message{}, a
}

// playRound finishes a round's matches. In each, the earlier of e.players wins.
func (e *evening) playRound(round int) {
	for _, board := range e.boards(round) {
		for m := e.match(e.now(board.Message)); !m.Over(); m = e.match(e.now(board.Message)) {
			e.playBest(board.Message)
			e.playBest(board.Message)
			e.press(standin.Actor{User: max(m.Players[0], m.Players[1]), Guild: standin.Guild, Channel: standin.Channel}, board.Message, "Resign")
		}
	}
	e.pass(0)
}

func (e *evening) posted(part string, parts ...string) {
	e.Helper()
	posts := e.with(part)
	equal(e, "posts that say "+part, len(posts), 1)
	reply{e, posts}.says(parts...)
}

// settled checks that nothing is left stuck.
func (e *evening) settled() {
	e.Helper()
	e.pass(time.Second)
	for _, table := range []string{"tournaments WHERE NOT settled", "matches WHERE status = 'live'", "rated_players"} {
		equal(e, "rows in "+table, len(e.db().Rows("SELECT 1 FROM "+table)), 0)
	}
}

func TestAnEveningForFive(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		e := host(t, 5, "ends", on(db)).begin()
		e.press(e.carol, e.say(e.bob, "/challenge ends").message(), "Accept").private("tournament has this channel's tables")
		e.press(e.bob, e.say(e.bob, trap).public().message(), "Resign")
		for round := 1; round <= 3; round++ {
			e.posted(fmt.Sprintf("Round %d of 3", round), "has a bye")
			equal(t, "boards", len(e.boards(round)), 2)
			mover := e.toMove(e.boards(round)[0].Message)
			e.say(mover, "/solve cards").private("tournament pairing")
			e.playRound(round)
			if round < 3 {
				e.posted(fmt.Sprintf("Standings after round %d", round))
				e.pass(tournament.Break - time.Second)
				equal(t, "boards before the break is over", len(e.boards(round+1)), 0)
				e.pass(time.Second)
			}
		}
		e.posted("wins the tournament", "` 1` "+at(e.players[0])+" **3**", at(e.players[0])+" wins")
		e.settled()
		e.shows(e.lobby, "wins the tournament")
		e.shows(e.boards(3)[0].Message, "takes the match", "\n[Review]\n")
		e.say(e.players[0], "/stats").says("People:").omits("Rating")
		e.say(e.bob, "/tournament cards").public("Players: 0")
		e.pass(25 * time.Hour)
		equal(t, "tournaments a day later", len(e.db().Rows("SELECT 1 FROM tournaments WHERE kind = 'ends'")), 0)
	})
}

func TestTheLobby(t *testing.T) {
	e := host(t, 2, "cards rounds:9 clock:15")
	e.press(e.players[0], e.lobby, "Join").private("joined already")
	e.press(e.bob, e.lobby, "Leave").private("not in that tournament")
	e.press(e.alice, e.lobby, "Start").private("at least three")
	e.press(e.players[1], e.lobby, "Leave").says("Players: 1").omits(at(e.players[1]))

	var joins []*standin.Interaction
	for _, p := range e.people(17)[1:] {
		joins = append(joins, e.click(p, e.lobby, "Join"))
	}
	var answers string
	for _, join := range joins {
		answers += e.await(join).String()
	}
	equal(t, "turned away", strings.Count(answers, "is full"), 1)
	e.shows(e.lobby, "Players: 16", "9 rounds")
	for _, label := range []string{"Start", "Cancel"} {
		e.press(e.players[0], e.lobby, label).private("Only the host")
	}
	e.pressStale(in(e.alice, 7), e.lobby, "Cancel").private("lapsed or been deleted")

	again := e.say(e.bob, "/tournament ends").says("Game of 31", "Players: 16", "one tournament at a time").events[0].Message
	e.shows(e.lobby, "has moved")
	e.press(moderator(e.carol), again, "Cancel").says("cancelled").omits("[Join]")
	e.pressStale(e.bob, again, "Join").private("is over")

	lapsing := e.say(e.bob, "/tournament ends").message()
	e.pass(tournament.LobbyLife)
	e.shows(lapsing, "lapsed")
	e.server.Break("/callback", 1, Refuse(http.StatusNotFound, 10062))
	e.say(e.bob, "/tournament ends")
	e.say(e.carol, "/tournament cards").public("Hosted by " + at(e.carol))

	e.server.Bar(7, true)
	e.say(in(e.bob, 7), "/tournament ends").private("cannot post in this channel")
}

func TestAPlayerWhoDropsOutIsNotPairedAgain(t *testing.T) {
	for name, dropOut := range map[string]func(e *evening, a, opponent standin.Actor, board standin.Message){
		"never shows up": func(e *evening, _, opponent standin.Actor, board standin.Message) {
			for range 2 {
				if e.toMove(board).User == opponent.User {
					e.playBest(board)
				}
				e.pass(time.Minute + match.Grace)
			}
		},
		"leaves in mid-game": func(e *evening, a, _ standin.Actor, board standin.Message) {
			e.playBest(board)
			e.playBest(board)
			e.press(a, e.lobby, "Leave").private("You have left")
		},
		"erases their data": func(e *evening, a, _ standin.Actor, _ standin.Message) {
			equal(e, "the export has it", strings.Contains(string(e.say(a, "/privacy export").message().Files[0].Data), `"entered": true`), true)
			e.press(a, e.say(a, "/privacy delete").message(), "Delete").says("stores nothing")
			equal(e, "rows with their ID", len(e.db().Search(a.User.String())), 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := host(t, 4, "ends rounds:2").begin()
			gone := e.players[0]
			board, opponent := e.boardOf(gone, 1)
			for _, other := range e.boards(1) {
				if other.ID != board.ID {
					e.finish(other.Message)
				}
			}
			dropOut(e, gone, opponent, board)
			e.pass(0)
			e.shows(board, at(opponent)+" takes the match")
			e.posted("Standings", at(opponent)+" **1**", "· left")
			e.pass(tournament.Break)
			reply{t, e.with("Round 2 of 2")}.says("has a bye").omits(at(gone))
			e.playRound(2)
			e.posted("wins the tournament")
			e.settled()
		})
	}
}

func TestAPairingWaitsForAPlayerInARatedMatch(t *testing.T) {
	for _, comesBack := range []bool{true, false} {
		t.Run(fmt.Sprint("comes back ", comesBack), func(t *testing.T) {
			e := host(t, 4, "cards rounds:1")
			busy := in(e.players[0], 7)
			rated := e.say(busy, "/challenge ends rated:true").message()
			e.press(in(e.bob, 7), rated, "Accept")
			e.begin().playRound(1)
			equal(t, "boards at first", len(e.boards(1)), 1)
			e.pass(110 * time.Second)
			if e.playBest(rated); comesBack {
				e.press(busy, rated, "Resign", "Resign")
			}
			e.pass(tournament.Patience - 110*time.Second)
			if e.playRound(1); comesBack {
				e.posted("Final standings", at(busy)+" **1**")
				return
			}
			e.posted("Final standings", at(busy)+" **0**")
			e.shows(rated, "to move")
		})
	}
}

func TestATournamentOutlastsItsHost(t *testing.T) {
	e := host(t, 3, "ends rounds:2")
	e.press(e.alice, e.lobby, "Join")
	e.players = append(e.players, e.alice)
	e.begin().press(e.alice, e.lobby, "Leave")
	e.press(e.alice, e.say(e.alice, "/privacy delete").message(), "Delete")
	e.playRound(1)
	e.pass(tournament.Break)
	e.playRound(2)
	e.posted("wins the tournament")
	e.shows(e.lobby, "Hosted by A former player")
	e.settled()
}

func TestTheLastPlayerLeftWins(t *testing.T) {
	e := host(t, 4, "ends").begin()
	e.playRound(1)
	for _, p := range e.players[:3] {
		e.press(p, e.with("Standings")[0].Message, "Leave").private("You have left")
	}
	e.posted("wins the tournament", at(e.players[3])+" wins")
	e.settled()
}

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
			Until(e, "the games are stopped", func() bool { return Must(e.store.LiveGames(e.Context())) == 0 })
		}, "no longer post"},
		"the bot loses the right to post": {func(e *evening) {
			e.playRound(1)
			e.server.Bar(standin.Channel, true)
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
	e.pass(10 * time.Second)
	e.shows(e.boards(1)[0].Message, "game 1 of 2", fmt.Sprintf("<t:%d:T>", e.clock.Now().Unix()+15))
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

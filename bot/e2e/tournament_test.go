package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

func TestAnEveningForFive(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		e := host(t, 5, "ends", on(db)).begin()
		e.say(e.bob, "/challenge ends").private("tournament has this channel's tables")
		e.press(e.bob, e.say(e.bob, trap).public().message(), "Resign")
		for round := 1; round <= 3; round++ {
			e.posted(fmt.Sprintf("Round %d of 3", round), "has a bye")
			equal(t, "boards", len(e.boards(round)), 2)
			mover := e.toMove(e.boards(round)[0].Message)
			e.say(mover, "/solve cards").private("tournament pairing")
			e.playRound(round)
			if round < 3 {
				e.posted(fmt.Sprintf("Standings after round %d", round))
				e.pass(e.clock.Until(e.stored().Due) - time.Second)
				equal(t, "boards before the break is over", len(e.boards(round+1)), 0)
				e.pass(time.Second)
			}
		}
		e.posted("wins the tournament", "` 1` "+listed(e.players[0])+" **3**", listed(e.players[0])+" wins")
		e.settled()
		e.shows(e.lobby, "wins the tournament")
		e.shows(e.boards(3)[0].Message, "takes the match", "\n[Review]\n")
		e.say(e.players[0], "/stats").says("People:", "titles: 1").omits("Rating")
		e.say(e.bob, "/tournament cards").public("Players: 0")
		e.pass(49 * time.Hour)
		e.say(e.bob, "/leaderboard of:titles").public("` 1` " + listed(e.players[0]) + " **1** title\n").pings()
		equal(t, "tournaments two days later", len(e.db().Rows("SELECT 1 FROM tournaments WHERE kind = 'ends'")), 0)
	})
}

func TestTheLobby(t *testing.T) {
	e := host(t, 2, "cards rounds:9 clock:15")
	e.press(e.players[0], e.lobby, "Join").private("joined already")
	e.press(e.bob, e.lobby, "Leave").private("not in that tournament")
	e.press(e.alice, e.lobby, "Start").private("at least three")
	e.press(e.players[1], e.lobby, "Leave").says("Players: 1").omits(listed(e.players[1]))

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

	e.say(e.bob, "/tournament ends").says("Game of 31", "Players: 16", "one tournament at a time")
	e.shows(e.lobby, "has moved")
	again := e.say(e.bob, "/tournament ends").events[0].Message
	e.say(e.bob, "/tournament ends").private("half a minute", again.ID.String())
	e.press(moderator(e.carol), again, "Cancel").says("cancelled").omits("[Join]")
	e.pressStale(e.bob, again, "Join").private("is over")

	lapsing := e.say(e.bob, "/tournament ends").message()
	e.pass(tournament.LobbyLife)
	e.shows(lapsing, "lapsed")
	e.server.Break("/callback", 1, Refuse(http.StatusNotFound, 10062))
	e.say(e.bob, "/tournament ends")
	e.say(e.carol, "/tournament cards").public("Hosted by " + listed(e.carol))

	e.server.SetBarred(7, true)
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
			equal(e, "the export has it", strings.Contains(e.exportOf(a), `"entered": true`), true)
			e.erase(a)
			equal(e, "rows with their ID or name", len(e.db().Search(a.User.String()))+len(e.db().Search(a.Username+`"`)), 0)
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
			e.posted("Standings", listed(opponent)+" **1**", "· left")
			e.pass(tournament.Break)
			reply{t, e.with("Round 2 of 2")}.says("has a bye").omits(listed(gone))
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
				e.posted("Final standings", listed(busy)+" **1**")
				return
			}
			e.posted("Final standings", listed(busy)+" **0**")
			e.shows(rated, "to move")
		})
	}
}

func TestATournamentOutlastsItsHost(t *testing.T) {
	e := host(t, 3, "ends rounds:2")
	e.press(e.alice, e.lobby, "Join")
	e.players = append(e.players, e.alice)
	e.begin().press(e.alice, e.lobby, "Leave")
	e.erase(e.alice)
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
	e.posted("wins the tournament", listed(e.players[3])+" wins")
	e.settled()
}

func TestALatecomerAndARemoval(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		e := host(t, 4, "ends rounds:3", on(db)).begin()
		late, unruly := e.server.Actor("late"), e.players[3]
		e.press(late, e.lobby, "Join").private("from round 2").says("Players: 5", listed(late), "[Join][Leave][Cancel]")

		const remove = "/tournament remove user:@p3"
		e.say(e.bob, remove).private("Only the host")
		e.say(e.alice, "/tournament remove").private("`user`")
		e.say(e.alice, "/tournament remove user:@bob").private("not in this tournament")
		e.say(in(e.alice, 7), remove).private("no tournament")
		board, opponent := e.boardOf(unruly, 1)
		e.say(e.alice, remove).public(listed(e.alice) + " took " + listed(unruly) + " out").pings()
		e.shows(board, at(opponent)+" takes the match")
		e.shows(e.lobby, "Players: 4")
		e.press(unruly, e.lobby, "Join").private("cannot join it again")
		equal(t, "the export says so", strings.Contains(e.exportOf(unruly), `"removed": true`), true)

		e.playRound(1)
		e.posted("Standings after round 1", listed(late)+" **0**", "· removed")
		e.pass(tournament.Break)
		e.posted("Round 2 of 3", listed(late))
		e.playRound(2)
		e.press(e.bob, e.with("Standings after round 1")[0].Message, "Join").private("from round 3")
		e.wait(ChannelWindow)
		e.shows(e.lobby, listed(e.bob))

		e.pass(tournament.Break)
		e.posted("Round 3 of 3", listed(e.bob))
		reply{t, e.with("Round 3 of 3")}.says("has a bye").omits(listed(e.bob) + " has a bye")
		e.wait(ChannelWindow)
		e.shows(e.lobby, "last round", "\n[Leave][Cancel]")
		e.pressStale(e.carol, e.lobby, "Join").private("too late to join")
		e.playRound(3)
		e.posted("wins the tournament", listed(e.players[0])+" wins")
		e.settled()
	})
}

func TestOfTwoWhoAreLevelTheWinnerOfTheirGameHasTheTitle(t *testing.T) {
	e := host(t, 4, "cards").begin()
	// Players 0 and 1 end on two points each, and 1 beat 0.
	loser := map[[2]int]int{{0, 1}: 0, {0, 2}: 2, {0, 3}: 3, {1, 2}: 2, {1, 3}: 1, {2, 3}: 3}
	for round := 1; round <= 3; round++ {
		e.awaitPost(fmt.Sprintf("Round %d of 3", round))
		e.wait(ChannelWindow)
		for pair, loses := range loser {
			if board, opponent := e.boardOf(e.players[pair[0]], round); opponent.User == e.players[pair[1]].User {
				e.playBest(board)
				e.playBest(board)
				e.press(e.players[loses], board, "Resign", "Resign")
			}
		}
	}
	champion := e.players[1]
	e.posted("wins the tournament", "` 1` "+listed(champion)+" **2** ⚔1 (4)", "` 2` "+listed(e.players[0])+" **2** ⚔0 (4)", "**"+listed(champion)+" wins")
	e.restart(time.Minute)
	e.say(e.bob, "/leaderboard of:titles").says(listed(champion) + " **1** title").omits(listed(e.players[0]))

	equal(t, "the export has it", strings.Contains(e.exportOf(champion), `"won": 1`), true)
	e.say(manager(e.alice), "/settings unlist user:@p1")
	e.say(e.bob, "/leaderboard of:titles").says("Nobody has won")
	e.erase(champion)
	equal(t, "rows with their ID", len(e.db().Search(champion.User.String())), 0)
}

func TestTheLongestStandingsFit(t *testing.T) {
	longest := "\u05d0" + strings.Repeat("w", 40) // right to left, which takes two more characters
	draws := &tournament.Tournament{Status: tournament.Running, Rounds: 15}
	for range tournament.MaxPlayers {
		draws.Entrants = append(draws.Entrants, tournament.Entrant{User: 1 << 62, Name: longest})
	}
	for next := draws.Next(); next != nil; next = draws.Next() {
		draws.Begin(next, func() match.ID { return 1 }, noon())
		for i := range next {
			draws.Score(&draws.Round().Pairings[i], match.Match{}, noon())
		}
	}
	draws.End(tournament.Finished, noon())
	catalogue := Must(locale.Load())
	for _, p := range append(catalogue.Translations, catalogue.English) {
		text := view.Closing(p, draws).Text
		equal(t, "names in "+p.Tag, strings.Count(text, "\u05d0"), 2*tournament.MaxPlayers)
		equal(t, "it fits in "+p.Tag, discord.Fits(text), true)
	}
}

func TestALobbyInvitesNoLatecomerForWhomThereIsNoPlace(t *testing.T) {
	e := host(t, 16, "ends").begin()
	e.wait(12 * time.Second)
	e.press(e.players[0], e.lobby, "Leave").says("Every place is taken").omits("You can still join")
	e.press(e.bob, e.lobby, "Join").private("full")
	e.press(e.players[0], e.lobby, "Join").says(listed(e.players[0]))
}

func TestAnErasedNameLeavesTheLobby(t *testing.T) {
	e := host(t, 3, "ends")
	erased := e.players[0]
	e.erase(erased)
	e.shows(e.lobby, "Players: 2")
	equal(t, "the lobby names them", strings.Contains(e.now(e.lobby).Content, listed(erased)), false)
}

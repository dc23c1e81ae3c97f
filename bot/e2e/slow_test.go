package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

const slowly = " clock:86400"

// A pingWatcher is a harness that keeps the pings of slow games.
type pingWatcher struct {
	*harness
	channelLog
	counted int // by after
}

func watchPings(tb testing.TB, adjust ...func(*harness)) *pingWatcher {
	w := &pingWatcher{}
	w.harness = start(tb, append(adjust, w.attach)...)
	return w
}

// after moves the clock, checks how many pings that brought, and returns them.
func (w *pingWatcher) after(d time.Duration, want int) reply {
	w.Helper()
	w.pass(d)
	pings := w.with("stops these pings")[w.counted:]
	w.counted += len(pings)
	equal(w, "pings", len(pings), want)
	return reply{w.TB, pings}
}

func (h *harness) exists(m standin.Message) bool {
	_, found := h.server.Message(m.ID)
	return found
}

func TestASlowGameIsPlayedOverDays(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := watchPings(t, on(db))
		for _, game := range []string{"ends length:5", "cards limit:14"} {
			board := h.say(h.alice, "/challenge "+game+slowly+" opponent:@bob first:me").public("a day a move").message()
			h.after(23*time.Hour, 0)
			h.press(h.bob, board, "Accept")
			h.after(time.Hour, 0)

			var last standin.Message
			for h.playBest(board); !h.match(board).Over(); h.playBest(board) {
				mover := h.toMove(board)
				ping := h.after(0, 1).public("your turn", board.ID.String()).pings(at(mover)).message()
				equal(t, "the last turn's ping is there", h.exists(last), false)
				h.restart(0)
				h.after(19*time.Hour, 0)
				last = h.after(time.Hour, 1).public("⏰").pings(at(mover)).message()
				equal(t, "the ping is there beside its reminder", h.exists(ping), false)
				h.after(3*time.Hour, 0)
			}
			h.after(0, 0)
			equal(t, "the ending", h.match(board).Ending, match.PlayedOut)
			equal(t, "a ping is there after the game", h.exists(last), false)
			equal(t, "pings stored", len(h.db().Rows("SELECT 1 FROM turn_pings")), 0)
		}
	})
}

func TestThoseWhoPlayAtOnceAreNotPinged(t *testing.T) {
	h := watchPings(t)
	board := h.duel("ends" + slowly)
	for range 4 {
		h.playBest(board)
		h.after(50*time.Second, 0)
	}
	h.after(5*time.Minute, 1).pings(at(h.alice))
}

func TestPingsCanBeTurnedOff(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := watchPings(t, on(db))
		exported := func() bool {
			return strings.Contains(h.exportOf(h.bob), "pings_off")
		}
		h.say(h.bob, "/privacy pings value:off").private("will not ping")
		h.say(h.alice, "/challenge cards opponent:@bob"+slowly).public().pings()
		board := h.duel("ends" + slowly)
		h.playBest(board)
		h.after(time.Hour, 0)
		h.after(20*time.Hour, 0)
		equal(t, "the choice is exported", exported(), true)

		h.erase(h.bob)
		h.after(0, 0)
		equal(t, "the choice is kept after an erasure", exported(), false)
		equal(t, "the ending", h.match(board).Ending, match.Resigned)
	})
}

func TestAPingWhoseAnswerIsLostComesOnce(t *testing.T) {
	for _, down := range []time.Duration{time.Minute, 5 * time.Minute} { // within the nonce's life, and past it
		t.Run(down.String(), func(t *testing.T) {
			h := watchPings(t)
			board := h.duel("ends" + slowly)
			h.pass(time.Hour)
			h.playBest(board)
			h.server.Break("/messages", 1, AnswerFalsely(http.StatusBadGateway))
			h.after(0, 1)
			h.restart(down)
			h.after(time.Minute, 0)
			h.after(20*time.Hour, 1).says("⏰")
		})
	}
}

func TestASlowClockLosesNoTimeToAnOutageAndGainsNoneFromARestart(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		board := h.duel("ends" + slowly)
		h.playBest(board)
		h.playBest(board)
		h.pass(2 * time.Hour)
		h.restart(30 * time.Hour)
		h.shows(board, fmt.Sprint("<t:", h.clock.Now().Add(22*time.Hour).Unix(), ":R>"))
		h.pass(time.Hour)
		h.restart(time.Minute)
		h.pass(20 * time.Hour)
		equal(t, "it is over with an hour left", h.match(board).Over(), false)
		h.pass(time.Hour)
		equal(t, "the ending", h.match(board).Ending, match.TimedOut)
	})
}

func TestNobodyLosesOnTimeWhereTheyCannotPlay(t *testing.T) {
	for name, tt := range map[string]struct {
		status, code int
		want         match.Ending
	}{
		"a deleted channel":  {http.StatusNotFound, 10003, match.Stopped},
		"a locked thread":    {http.StatusForbidden, 160005, match.Unseen},
		"an archived thread": {http.StatusBadRequest, 50083, match.Unseen},
		"no access":          {http.StatusForbidden, 50001, match.Unseen},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t)
			h.say(h.alice, "/privacy pings value:off")
			board := h.duel("ends" + slowly)
			h.playBest(board)
			h.playBest(board)
			h.pass(time.Hour)
			h.pass(20 * time.Hour)
			h.server.Break("/channels/", 1000, Refuse(tt.status, tt.code))
			h.pass(2*time.Hour + 40*time.Minute)
			h.pass(21 * time.Minute)
			equal(t, "the ending", h.match(board).Ending, tt.want)
		})
	}
}

func TestOnlyOneOfTwoProcessesClaimsAPing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.duel("ends" + slowly)
		ping := Must(h.Store.DueTurnPings(t.Context(), store.Shard{Count: 1}, noon().Add(day), 1))[0]
		claim := ping
		claim.Due = ping.Due.Add(time.Second)
		equal(t, "the first claim", h.Store.SwapTurnPing(t.Context(), ping, claim), nil)
		equal(t, "the second", h.Store.SwapTurnPing(t.Context(), ping, claim), store.ErrConflict)
	})
}

func TestASlowGameOutlivesItsBoard(t *testing.T) {
	h := start(t)
	h.duel("ends" + slowly)
	h.server.Delete(h.duel("cards" + slowly).ID)
	h.pass(21 * time.Hour)
	h.say(h.alice, "/board").public("Ends")
	h.say(h.alice, "/board").public("Game of 31")
	h.finish(h.say(h.carol, "/board").public("Game of 31").message())
}

func TestAnAnswerAboutASlowGameIsPrivateInItsChannel(t *testing.T) {
	h := start(t)
	h.duel("ends numbers:8 15 3 7 4" + slowly)
	h.say(h.carol, "/solve ends numbers:15 3 7 4").private("wins")
	h.say(h.carol, "/solve ends numbers:1 5 233 7").public("wins")
}

func TestSlowGamesAreInNobodysWay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		open := h.say(h.carol, "/challenge ends"+slowly).message()
		var board standin.Message
		for range match.MaxSlowGames {
			board = h.duel("ends" + slowly)
			h.pass(time.Minute)
		}
		h.say(h.alice, "/challenge ends"+slowly).private("ten slow games")
		h.press(h.bob, open, "Accept").private("ten slow games")
		h.say(h.alice, "/challenge ends rated:true"+slowly).private("at most 120")
		h.say(h.alice, "/play cards").public()
		equal(t, "a pairing must wait for her", Must(h.Store.OnTheClock(t.Context(), h.alice.User, 1)), false)
		h.duel("ends rated:true")
		h.press(h.alice, board, "Left").says(at(h.bob) + " to move")
		equal(t, "games listed", strings.Count(h.say(h.bob, "/games").private().String(), "**Ends**"), match.MaxSlowGames+1)
	})
}

func TestGamesListsWhatWaitsForOneFirst(t *testing.T) {
	h := start(t)
	h.say(h.bob, "/games").private("no game in progress")
	board := h.duel("cards" + slowly)
	h.say(h.bob, "/puzzle")
	list := h.say(in(h.bob, 7), "/games").private("Waiting for "+at(h.alice), fmt.Sprint(board.Channel, "/", board.ID), "`/puzzle`").pings().String()
	equal(t, "the puzzle comes first", strings.Index(list, "Your turn") < strings.Index(list, "Waiting"), true)
	h.say(in(h.bob, 7), "/board").private("`/games`")
	h.say(moderator(h.carol), "/stop").public()
	equal(t, "the ending", h.match(board).Ending, match.Stopped)
}

// BenchmarkSlowGames compares a sweep and a short game beside 100,000 waiting games, ten to a channel, with those beside one.
func BenchmarkSlowGames(b *testing.B) {
	var bots [2]*harness
	for i, waiting := range []int{1, 100_000} {
		h := start(b)
		h.duel("ends" + slowly)
		h.db().Do(fmt.Sprintf(`CREATE TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			SELECT matches.* FROM matches, n`, waiting))
		h.db().Do(`UPDATE copies SET id = rowid, channel_id = rowid / 10, first_id = rowid, second_id = rowid + 1`)
		h.db().Do(`INSERT INTO matches SELECT * FROM copies`)
		h.db().Do(`INSERT INTO turn_pings SELECT id, guild_id, channel_id, version, 1, deadline, 0, 0 FROM copies`)
		bots[i] = h
	}
	for name, work := range map[string]func(h *harness){
		"sweep": func(h *harness) { h.sweep() },
		"game":  func(h *harness) { h.finish(h.say(h.carol, trap).message()) },
	} {
		b.Run(name, func(b *testing.B) {
			var took [2]time.Duration
			for b.Loop() {
				for i, h := range bots {
					began := time.Now()
					work(h)
					took[i] += time.Since(began)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "x-none")
		})
	}
}

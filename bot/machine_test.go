package bot

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/games"
)

// A machine throws random actions at a few users and channels.
type machine struct {
	*harness
	rng      *rand.Rand
	users    []standin.Actor
	versions []standin.Message // every version of every message with buttons
}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func (m *machine) remember(r reply) {
	for _, e := range r.events {
		if len(e.Rows) > 0 {
			m.versions = append(m.versions, e.Message)
		}
	}
}

func (m *machine) step() {
	rng := m.rng
	user := moderator(in(pick(rng, m.users...), snowflake.ID(1+rng.IntN(2))))
	switch roll := rng.IntN(100); {
	case roll < 14 || len(m.versions) == 0:
		m.remember(m.say(user, pick(rng,
			"/play ends length:4", "/play cards limit:9 first:random", "/daily", "/board", "/challenge ends length:4 clock:15",
			"/challenge cards limit:9 clock:15 opponent:@bob", "/challenge ends rated:true clock:15", "/challenge cards rated:true")))
	case roll < 16:
		m.say(user, "/stop")
	case roll < 17:
		m.press(user, m.say(user, "/privacy delete").message(), "Delete").says("stores nothing")
	case roll < 18:
		m.restart(time.Minute)
	case roll < 23:
		m.pass(pick(rng, 15*time.Second, 15*time.Second, 10*time.Minute, 24*time.Hour))
	default:
		// Mostly a recent message as it is now; sometimes as it once was. Two
		// people may press at once.
		seen := m.versions[len(m.versions)-1-min(rng.IntN(12), rng.IntN(len(m.versions)))]
		if now := m.now(seen); len(now.Rows) > 0 && rng.IntN(5) > 0 {
			seen = now
		}
		var sent []*standin.Interaction
		for range 1 + rng.IntN(2) {
			presser := in(pick(rng, m.users...), seen.Channel)
			if seen.OnlyFor != 0 {
				presser.User = seen.OnlyFor
			}
			buttons := seen.Buttons()
			sent = append(sent, Must(m.server.Press(presser, seen, buttons[min(rng.IntN(len(buttons)), rng.IntN(len(buttons)))].CustomID)))
		}
		for _, in := range sent {
			r := m.await(in)
			r.message() // every press gets an answer
			m.remember(r)
		}
	}
}

// check rebuilds every count from the matches, and returns how they ended.
func (m *machine) check(db storetest.DB) map[match.Ending]int {
	endings, live, want := map[match.Ending]int{}, map[snowflake.ID]bool{}, map[string]int{}
	for _, id := range db.Rows("SELECT id FROM matches") {
		// Loading replays the moves, and fails on an illegal one.
		game := Must(m.router.Load(context.Background(), match.ID(Must(strconv.ParseInt(id, 10, 64)))))
		endings[game.Ending]++
		if game.Status == match.Live && !game.Private {
			if live[game.Channel] || game.BotToMove() {
				m.Fatalf("channel %d has two live games, or one waits for the bot", game.Channel)
			}
			live[game.Channel] = true
		}
		for seat, user := range game.Players {
			if user > 0 && game.Status == match.Live && game.Mode == match.Rated {
				want[fmt.Sprint(user, " playing")]++
			}
			if user <= 0 || game.Status != match.Decided || game.Mode == match.Practice || game.Mode == match.Daily {
				continue
			}
			want[fmt.Sprint(user, map[bool]string{true: " wins", false: " losses"}[games.Seat(seat) == game.Winner])]++
			if game.Previous != 0 {
				want[fmt.Sprint(user, " rated")]++
			}
		}
	}
	got := map[string]int{}
	for _, row := range db.Rows(`SELECT user_id, 'wins', wins FROM records UNION ALL SELECT user_id, 'losses', losses FROM records
		UNION ALL SELECT user_id, 'rated', matches FROM ratings UNION ALL SELECT user_id, 'playing', 1 FROM rated_players`) {
		var user, what string
		var n int
		if Must(fmt.Sscan(row, &user, &what, &n)); n > 0 {
			got[user+" "+what] += n
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		m.Fatalf("the counts differ from the matches:\n%s", diff)
	}
	return endings
}

func TestRandomActionsKeepTheInvariants(t *testing.T) {
	storetest.Each(t, func(t *testing.T, databaseURL string) {
		h := start(t, on(databaseURL))
		m := &machine{harness: h, rng: rand.New(rand.NewPCG(20, 27)), users: []standin.Actor{h.alice, h.bob, h.carol}}
		db, seen := h.db(), map[match.Ending]bool{}
		for range 100 {
			for range 10 {
				m.step()
			}
			for ending := range m.check(db) {
				seen[ending] = true
			}
		}
		for _, ending := range []match.Ending{match.PlayedOut, match.Resigned, match.TimedOut, match.Stopped, match.Replaced, match.Lapsed} {
			if !seen[ending] {
				t.Errorf("no match ended as %s, so the actions are too tame", ending)
			}
		}
	})
}

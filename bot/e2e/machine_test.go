package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// A machine throws random actions at a few users and channels.
type machine struct {
	*harness
	rng      *rand.Rand
	users    []standin.Actor
	versions []standin.Message // every version of every message with buttons

	mu     sync.Mutex
	faults *rand.Rand
	calm   bool
	boards map[snowflake.ID]match.ID // the first match that each public board showed

	inTime   map[position]bool // in which the player to move pressed in time
	contests int               // that have been played
}

// A position is one version of one game.
type position struct {
	match   match.ID
	version int
}

// pressAndNote sends a press, and notes it if it is a good move that is in time.
func (m *machine) pressAndNote(a standin.Actor, seen standin.Message, customID string) *standin.Interaction {
	id, _ := view.ParseButton(customID)
	if game, err := m.Referee.Load(m.Context(), id.Match); err == nil && game.Timed() && id.Action == view.ButtonMove {
		onBoard := game.Board == seen.ID && game.Version == id.Version
		legal := game.ToMove() == a.User && slices.Contains(game.State().Moves(), games.Move(id.Arg))
		if onBoard && legal && m.clock.Now().Before(game.Deadline) {
			m.inTime[position{game.ID, game.Version}] = true
		}
	}
	return Must(m.server.Press(a, seen, customID))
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
		m.calmly(func() { m.erase(user) })
	case roll < 18:
		m.calmly(func() { m.restart(time.Minute) })
	case roll < 22:
		m.moveAtTheLastMoment()
	case roll < 26:
		m.pass(pick(rng, outOfTime, outOfTime, 10*time.Minute, 24*time.Hour))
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
			sent = append(sent, m.pressAndNote(presser, seen, buttons[min(rng.IntN(len(buttons)), rng.IntN(len(buttons)))].CustomID))
		}
		for _, in := range sent {
			r := m.await(in)
			m.remember(r)
		}
	}
}

// misbehave drops or refuses a fifth of all edits.
func (m *machine) misbehave(w http.ResponseWriter, r *http.Request, next http.Handler) {
	body := Must(io.ReadAll(r.Body))
	r.Body = io.NopCloser(bytes.NewReader(body))
	m.mu.Lock()
	edit := r.Method == http.MethodPatch || bytes.HasPrefix(body, []byte(`{"type":7`))
	faulty := edit && !m.calm && m.faults.IntN(5) == 0
	fault := pick(m.faults, RateLimit(0.4), RateLimit(60), Refuse(502, 0), LoseAnswer, LoseRequest)
	m.mu.Unlock()
	if faulty {
		fault(w, r, next)
	} else {
		next.ServeHTTP(w, r)
	}
}

func (m *machine) calmly(f func()) {
	set := func(calm bool) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.calm = calm
	}
	set(true)
	defer set(false)
	m.pass(time.Minute)   // for the longest rate limit and back-off to end
	m.pass(ChannelWindow) // for the redraws that the channels had no room for
	m.pass(ChannelWindow)
	f()
}

func (m *machine) noteBoard(e standin.Event) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if e.OnlyFor == 0 && len(e.Rows) > 0 && e.Kind == standin.Posted {
		m.boards[e.ID] = buttonID(e.Message).Match
	}
}

// checkBoards leaves out the boards of erased players, which are not redrawn.
func (m *machine) checkBoards() {
	m.mu.Lock()
	boards := maps.Clone(m.boards)
	m.mu.Unlock()
	for message, id := range boards {
		game, err := m.Referee.Current(m.Context(), id)
		if _, erased := game.SeatOf(match.Erased); errors.Is(err, store.ErrNotFound) || Must(erased, err) {
			continue
		}
		shown, want := m.now(standin.Message{ID: message}), m.Boards.Post(game, &discord.Interaction{})
		if game.Board != message {
			equal(m, "an old board points elsewhere", regexp.MustCompile("has moved|goes on in private").MatchString(shown.Content), true)
		} else if shown.Content != want.Text || len(shown.Rows) > 0 && shown.Rows[0][0].CustomID != want.Buttons[0][0].ID {
			m.Fatalf("a board shows:\n%s\nbut its match is:\n%s", shown.Content, want.Text)
		}
	}
}

// moveAtTheLastMoment has one player press just in time, if any can.
func (m *machine) moveAtTheLastMoment() {
	for _, id := range Must(m.Store.Timed(m.Context(), store.Shard{Count: 1})) {
		game := Must(m.Referee.Load(m.Context(), id))
		if game.Timed() && game.Board != 0 && m.clock.Until(game.Deadline) > time.Millisecond {
			m.moveDuringAStall(game)
			return
		}
	}
}

// moveDuringAStall presses with a millisecond left, while the database is locked.
func (m *machine) moveDuringAStall(game match.Match) {
	m.clock.Advance(m.clock.Until(game.Deadline) - time.Millisecond)
	mover := in(m.alice, game.Channel)
	mover.User = game.ToMove()
	move := view.ButtonOn(game, view.ButtonMove, uint8(game.State().Moves()[0]))
	m.stalled(mover, m.now(standin.Message{ID: game.Board}), move.String(), 9*time.Second)
	equal(m, "moves after one in time", len(Must(m.Referee.Load(m.Context(), game.ID)).Moves), len(game.Moves)+1)
}

// checkClock fails if a player who pressed in time has lost on time, or if one who did
// not is still playing now that all is calm.
func (m *machine) checkClock(game match.Match) {
	if game.Ending == match.TimedOut && m.inTime[position{game.ID, game.Version - 1}] {
		m.Fatalf("a player pressed in time, and lost on time: %+v", game)
	}
	if game.Timed() && m.clock.Since(game.Deadline) > ChannelWindow {
		m.Fatalf("a player is out of time, and has escaped: %+v", game)
	}
}

// check rebuilds every count from the matches, and returns how the random ones ended.
func (m *machine) check(db storetest.DB) map[match.Ending]int {
	endings, live, want := map[match.Ending]int{}, map[string]bool{}, map[string]int{}
	for _, id := range db.Rows("SELECT id FROM matches") {
		game := Must(m.Referee.Load(context.Background(), match.ID(Must(strconv.ParseInt(id, 10, 64)))))
		equal(m, "damaged", game.Damaged(), false)
		m.checkClock(game)
		if game.Channel != contestChannel {
			endings[game.Ending]++
		}
		if game.Status == match.Live && !game.Private {
			for _, player := range game.Players { // the bot too
				seat := fmt.Sprint(player, " in ", game.Channel)
				if live[seat] || game.BotToMove() {
					m.Fatalf("%s sits at two tables, or a game waits for the bot", seat)
				}
				live[seat] = true
			}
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
		m := &machine{
			rng: rand.New(rand.NewPCG(20, 27)), faults: rand.New(rand.NewPCG(1, 2)),
			boards: map[snowflake.ID]match.ID{}, inTime: map[position]bool{},
		}
		h := start(t, on(databaseURL), congested, func(h *harness) { h.watch = m.noteBoard })
		m.harness, m.users = h, []standin.Actor{h.alice, h.bob, h.carol}
		h.server.Inject(m.misbehave)
		db := h.db()

		// Presses that are made at once land in any order, so no fixed number of rounds is
		// sure to reach every ending. It goes on until they have all been reached.
		unseen := []match.Ending{match.PlayedOut, match.Resigned, match.TimedOut, match.Stopped, match.Replaced, match.Lapsed}
		for round := 0; round < 80 || len(unseen) > 0; round++ {
			if round == 800 {
				t.Fatalf("no match ended as any of %v, so the actions are too tame", unseen)
			}
			for range 15 {
				m.step()
			}
			if round%4 == 0 {
				m.calmly(m.contest)
			}
			m.calmly(func() {
				m.checkBoards()
				endings := m.check(db)
				unseen = slices.DeleteFunc(unseen, func(e match.Ending) bool { return endings[e] > 0 })
			})
		}
		equal(t, "every conduct has met every fault", m.contests >= len(conducts())*len(confinedFaults()), true)
	})
}

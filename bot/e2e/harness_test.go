package e2e

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"log/slog"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// noon is when every test starts.
func noon() time.Time { return time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC) }

// A harness is the real bot, on the stand-in, with a clock that only it moves.
type harness struct {
	testing.TB
	clock  *clockwork.FakeClock
	server *Server
	config bot.Config
	deps   bot.Deps
	*process

	alice, bob, carol standin.Actor
	expectErrors      bool                // in the log
	watch             func(standin.Event) // if set before the bot starts
	latency           time.Duration       // of the stand-in; see congested
	finishedCount     atomic.Int64        // of interactions

	mu       sync.Mutex
	finished map[snowflake.ID]chan struct{}
	log      bytes.Buffer
}

// A process is one run of the bot.
type process struct {
	*bot.Bot
	harness *harness
	stop    func()
}

func start(tb testing.TB, adjust ...func(*harness)) *harness {
	if t, ok := tb.(*testing.T); ok {
		t.Parallel()
	}
	return startSerial(tb, adjust...)
}

func startSerial(tb testing.TB, adjust ...func(*harness)) *harness {
	h := &harness{TB: tb, clock: clockwork.NewFakeClockAt(noon()), finished: map[snowflake.ID]chan struct{}{}, deps: bot.RealDeps()}
	h.server = Start(tb, standin.Config{Clock: h.clock, OnEvent: func(e standin.Event) {
		if h.watch != nil {
			h.watch(e)
		}
		if strings.Contains(describe(e), locale.Missing) {
			tb.Errorf("a message is not in the catalogue: %s", describe(e))
		}
	}})
	h.alice, h.bob, h.carol = h.server.Actor("alice"), h.server.Actor("bob"), h.server.Actor("carol")
	h.config = bot.Config{
		Token: standin.Token, APIURL: h.server.URL(), DatabaseURL: storetest.SQLite(tb),
		Log: slog.New(slog.NewTextHandler(h, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	const century = 100 * 365 * 24 * time.Hour
	rng := rand.New(rand.NewPCG(3, 1))
	h.deps.Clock, h.deps.Limiter, h.deps.StallAfter = h.clock, nil, math.MaxInt64 // tests leap through time
	h.deps.Timeouts = discord.Timeouts{Handshake: century, Heartbeat: time.Minute, Confirm: time.Minute}
	h.deps.Sleep = func(ctx context.Context, _ time.Duration) error { return ctx.Err() }
	h.deps.Random = func() uint64 { return locked(h, rng.Uint64) }
	h.deps.Finished = func(id snowflake.ID) {
		h.finishedCount.Add(1)
		h.signal(id) <- struct{}{}
	}
	// A sweep on a timer would race with the test that moves the clock. See onTimers.
	h.deps.Every = func(context.Context, clockwork.Clock, time.Duration, func(context.Context)) {}
	h.deps.Tiles = false // see withTiles
	for _, f := range adjust {
		f(h)
	}
	tb.Cleanup(h.checkLog)
	h.boot()
	return h
}

func on(databaseURL string) func(*harness) {
	return func(h *harness) { h.config.DatabaseURL = databaseURL }
}

func locked[T any](h *harness, f func() T) T {
	h.mu.Lock()
	defer h.mu.Unlock()
	return f()
}

// Write takes the bot's log.
func (h *harness) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.log.Write(p)
}

func (h *harness) logged() string { return locked(h, h.log.String) }

func (h *harness) awaitLog(parts ...string) {
	h.Helper()
	for _, part := range parts {
		Until(h, "the log says "+part, func() bool { return strings.Contains(h.logged(), part) })
	}
}

func (h *harness) checkLog() {
	for line := range strings.Lines(h.logged()) {
		if strings.Contains(line, standin.Token) || strings.Contains(line, "interaction-token") ||
			strings.Contains(line, "level=ERROR") && !h.expectErrors {
			h.Errorf("the log says: %s", line)
		}
	}
}

func (h *harness) boot() { h.process = h.launch(h.config) }

// launch starts a bot, and returns once it is serving and its clocks run. By then it has
// made all its requests of start-up, so none can take a fault that a test injects.
func (h *harness) launch(config bot.Config) *process {
	ctx, cancel := context.WithCancel(context.Background())
	var registered atomic.Bool
	d := h.deps
	d.Registered = func() { registered.Store(true) }
	p, stopped := &process{Bot: Must(bot.New(ctx, config, d)), harness: h}, make(chan error, 1)
	go func() { stopped <- p.Run(ctx) }()
	p.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-stopped; err != nil {
			h.Errorf("the bot stopped with %v", err)
		}
	})
	h.Cleanup(p.stop)
	Until(h, "the bot is up", func() bool {
		return p.up() && (registered.Load() || !p.HasShardZero)
	})
	if h.deps.Tiles {
		<-p.TileUploader.Listed()
	}
	p.sweep()
	return p
}

func (h *harness) registrations() (n int) {
	h.server.Await(nil, func(s standin.Status) bool { n = s.Registrations; return true })
	return n
}

func (p *process) up() bool {
	shards := p.Gateway.Shards()
	return len(shards) > 0 && !slices.ContainsFunc(shards, func(s discord.ShardStatus) bool { return !s.Up })
}

// onTimers has the bot do its chores by the clock, as it does outside tests.
func onTimers(h *harness) { h.deps.Every = jobs.Every }

// startSweep does the chores that the bot does each second, and does not wait for the
// posts and redraws that follow.
func (p *process) startSweep() {
	p.Background.Games.Do(context.Background())
	p.Background.Tournaments.Do(context.Background())
}

// sweep returns once the bot has done all that is due, except the daily posts and backups.
func (p *process) sweep() {
	p.Background.Games.Do(context.Background())
	p.catchUp()
	p.Background.Tournaments.Do(context.Background())
	p.Background.Exercises.Do(context.Background())
	p.Background.TurnPings.Do(context.Background())
	p.catchUp()
}

// catchUp returns once no post or redraw is due or under way.
func (p *process) catchUp() {
	if p.harness.latency > 0 {
		p.harness.outwaitLatency(p)
		return
	}
	p.FinishPosting(context.Background())
}

// restart keeps the bot down for a while.
func (h *harness) restart(down time.Duration) {
	h.stop()
	h.clock.Advance(down)
	h.boot()
}

// disconnect keeps the bot off the gateway until reconnect is called.
func (h *harness) disconnect() (reconnect func()) {
	allowed := make(chan struct{})
	h.server.Break("/gateway/", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		<-allowed
		next.ServeHTTP(w, r)
	})
	h.server.Sockets()[0].CloseWith(4009)
	Until(h, "the shard is down", func() bool { return !h.up() })
	return func() {
		close(allowed)
		Until(h, "the shard is up", h.up)
		h.sweep()
	}
}

// pass moves the clock, and returns once the bot has caught up.
func (h *harness) pass(d time.Duration) {
	h.clock.Advance(d)
	h.sweep()
}

// A reply is what came of one interaction.
type reply struct {
	testing.TB
	events []standin.Event
}

// signal returns the channel that says when the bot has finished an interaction.
func (h *harness) signal(id snowflake.ID) chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.finished[id] == nil {
		h.finished[id] = make(chan struct{}, 1)
	}
	return h.finished[id]
}

func (h *harness) settle(in *standin.Interaction) {
	select {
	case <-h.signal(in.ID):
	case <-time.After(time.Minute):
		panic("the bot never finished an interaction")
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.finished, in.ID)
}

func (h *harness) await(in *standin.Interaction) reply {
	if h.latency > 0 {
		h.catchUp()
	}
	h.settle(in)
	h.catchUp()
	defer in.Forget()
	return reply{h.TB, in.Events()}
}

func (h *harness) say(a standin.Actor, line string) reply {
	h.Helper()
	return h.await(Must(h.server.Slash(a, line)))
}

// now returns a message as it is now.
func (h *harness) now(m standin.Message) standin.Message {
	current, ok := h.server.Message(m.ID)
	if !ok {
		h.Fatalf("the message is gone: %s", m.Content)
	}
	return current
}

// shows checks the message as it is now.
func (h *harness) shows(m standin.Message, parts ...string) {
	h.Helper()
	reply{h.TB, []standin.Event{{Message: h.now(m)}}}.says(parts...)
}

// click presses a button of a message as it was seen, and does not wait.
func (h *harness) click(a standin.Actor, seen standin.Message, label string) *standin.Interaction {
	h.Helper()
	for _, b := range seen.Buttons() {
		if strings.HasPrefix(b.Label, label) && !b.Disabled {
			return Must(h.server.Press(a, seen, b.CustomID))
		}
	}
	h.Fatalf("no enabled button %q under:\n%s", label, describe(standin.Event{Message: seen}))
	return nil
}

// pressStale presses a button that the message had when it was seen.
func (h *harness) pressStale(a standin.Actor, seen standin.Message, label string) reply {
	h.Helper()
	return h.await(h.click(a, seen, label))
}

// press presses buttons of a message as it is each time, and returns the last reply. If
// one asks whether they are sure, it says yes, and returns the message as it then is.
func (h *harness) press(a standin.Actor, m standin.Message, labels ...string) (r reply) {
	h.Helper()
	for _, label := range labels {
		r = h.pressStale(a, h.now(m), label)
		r = h.confirmed(a, m, r)
	}
	return r
}

// pressID is press for a button's ID.
func (h *harness) pressID(a standin.Actor, m standin.Message, id string) reply {
	h.Helper()
	return h.confirmed(a, m, h.await(Must(h.server.Press(a, m, id))))
}

func (h *harness) confirmed(a standin.Actor, m standin.Message, r reply) reply {
	h.Helper()
	if !strings.Contains(r.String(), "[Yes, ") {
		return r
	}
	pinged := append(r.pinged(), h.pressStale(a, r.message(), "Yes, ").pinged()...)
	return reply{h.TB, []standin.Event{{Message: h.now(m), Pinged: pinged}}}
}

// match returns the stored match that a board's buttons name.
func (h *harness) match(board standin.Message) match.Match {
	return Must(h.Referee.Load(context.Background(), buttonID(board).Match))
}

func buttonID(board standin.Message) view.ButtonID {
	id, _ := view.ParseButton(board.Buttons()[0].CustomID)
	return id
}

func (h *harness) toMove(board standin.Message) standin.Actor {
	m := h.match(h.now(board))
	a := h.alice
	a.User, a.Guild, a.Channel = m.Players[m.State().ToMove()], cmp.Or(m.Guild, a.Guild), board.Channel
	return a
}

// playMove presses a move of m on its board, as whoever is to move.
func (h *harness) playMove(board standin.Message, m match.Match, move games.Move) reply {
	h.Helper()
	id := view.ButtonOn(m, view.ButtonMove, uint8(move))
	return h.await(Must(h.server.Press(h.toMove(board), h.now(board), id.String())))
}

// playBest makes a best move for whoever is to move.
func (h *harness) playBest(board standin.Message) {
	h.Helper()
	m := h.match(h.now(board))
	best, _, _ := games.Best(m.State(), Must(m.State().Solve(context.Background())))
	h.playMove(board, m, best[0])
}

// finish plays best moves until the board shows a result.
func (h *harness) finish(board standin.Message) {
	h.Helper()
	for !h.match(h.now(board)).Over() {
		h.playBest(board)
	}
}

// duel returns the board of a game that alice has challenged bob to.
func (h *harness) duel(options string) standin.Message {
	h.Helper()
	board := h.say(h.alice, "/challenge "+options+" opponent:@bob first:me").public().message()
	h.press(h.bob, board, "Accept").says("to move")
	return h.now(board)
}

// duelUnderWay returns a game in which alice has all her clock, and would lose.
func (h *harness) duelUnderWay() standin.Message {
	board := h.duel(quickDuel)
	h.press(h.alice, board, "Left")
	h.press(h.bob, board, "Left")
	return board
}

func (h *harness) erase(a standin.Actor) {
	h.Helper()
	h.press(a, h.say(a, "/privacy delete").message(), "Delete").says("is erased")
}

// exportOf returns the first file that /privacy export gives.
func (h *harness) exportOf(a standin.Actor) string {
	h.Helper()
	return string(h.say(a, "/privacy export").private().message().Files[0].Data)
}

func (h *harness) db() storetest.DB { return storetest.Open(h, h.config.DatabaseURL) }

func (h *harness) everyTableHasARow() {
	h.Helper()
	for _, table := range h.db().Tables() {
		equal(h, table+" has a row", len(h.db().Rows("SELECT 1 FROM "+table)) > 0, true)
	}
}

func in(a standin.Actor, channel snowflake.ID) standin.Actor {
	a.Channel = channel
	return a
}

func moderator(a standin.Actor) standin.Actor {
	a.Moderator = true
	return a
}

// listed is how a list or a tournament names somebody.
func listed(a standin.Actor) string { return "`" + a.Username + "`" }

func at(a standin.Actor) string { return "<@" + a.User.String() + ">" }

func describe(e standin.Event) string {
	text := e.Content + "\n"
	for _, f := range e.Files {
		text += "<" + f.Name + "> " + f.Description + "\n"
	}
	for _, row := range e.Rows {
		for _, b := range row {
			if b.Disabled {
				text += "(" + b.Label + ")"
			} else {
				text += "[" + b.Label + "]"
			}
		}
		text += "\n"
	}
	return text
}

func (r reply) String() (text string) {
	for _, e := range r.events {
		text += describe(e)
	}
	return text
}

// message returns the last message that the reply posted, as it left it, or else the
// message that it edited.
func (r reply) message() standin.Message {
	r.Helper()
	if len(r.events) == 0 {
		r.Fatal("there was no answer")
	}
	last := r.events[0].Message
	for _, e := range r.events {
		if e.Kind == standin.Posted || e.ID == last.ID {
			last = e.Message
		}
	}
	return last
}

func (r reply) says(parts ...string) reply {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(r.String(), part) {
			r.Fatalf("want %q in:\n%s", part, r)
		}
	}
	return r
}

func (r reply) omits(part string) reply {
	r.Helper()
	if strings.Contains(r.String(), part) {
		r.Fatalf("did not want %q in:\n%s", part, r)
	}
	return r
}

func (r reply) private(parts ...string) reply {
	r.Helper()
	if r.message().OnlyFor == 0 {
		r.Fatalf("want a private answer:\n%s", r)
	}
	return r.says(parts...).pings()
}

func (r reply) public(parts ...string) reply {
	r.Helper()
	if r.message().OnlyFor != 0 {
		r.Fatalf("want a public answer:\n%s", r)
	}
	return r.says(parts...)
}

func (r reply) pinged() (who []string) {
	for _, e := range r.events {
		who = append(who, e.Pinged...)
	}
	return who
}

func (r reply) pings(want ...string) reply {
	r.Helper()
	if got := r.pinged(); !slices.Equal(got, want) {
		r.Fatalf("pinged %v, want %v:\n%s", got, want, r)
	}
	return r
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

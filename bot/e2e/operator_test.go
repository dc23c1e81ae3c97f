package e2e

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func (h *harness) refusesASecondCopy() {
	h.Helper()
	b, err := bot.New(h.Context(), h.config, h.deps)
	if err == nil {
		Must(0, b.CloseDatabase())
	}
	if !errors.Is(err, store.ErrClaimed) {
		h.Fatalf("a second copy got %v", err)
	}
}

func TestASecondCopyIsRefusedButToolsAreNot(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		h.refusesASecondCopy()
		report := store.Inspect(t.Context(), db)
		if equal(t, "its state", report.State, store.Fine); !report.Postgres {
			Must(0, store.Backup(t.Context(), h.config.DatabaseURL, filepath.Join(t.TempDir(), "copy.db")))
		}
		h.restart(0)
	})
}

func TestAKilledProcessGivesUpItsClaim(t *testing.T) {
	t.Parallel()
	binary := buildSente(t)
	storetest.Each(t, func(t *testing.T, db string) {
		server := Start(t, standin.Config{Clock: clockwork.NewFakeClockAt(noon())})
		for range 2 {
			first, _ := spawn(t, server, binary, "DATABASE_URL="+db)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only if it is not refused
			second := exec.CommandContext(ctx, binary)
			second.Dir, second.Env = first.Dir, first.Env
			if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "already running") {
				t.Errorf("a second process said: %s", out)
			}
			cancel()
			Must(0, first.Process.Kill())
			_ = first.Wait()
		}
	})
}

func TestAClaimThatPostgresDroppedIsTakenAgain(t *testing.T) {
	h := start(t, on(storetest.Postgres(t)))
	const claims = ` FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
	holder := h.db().Rows("SELECT pid" + claims)[0]
	equal(t, "claims dropped", len(h.db().Rows("SELECT pg_terminate_backend(pid)"+claims)), 1)
	Until(t, "a new session has the claim", func() bool { return h.db().Rows("SELECT 1"+claims+" AND granted AND pid <> "+holder) != nil })
	h.refusesASecondCopy()
}

func TestAnExerciseGoesOnAfterACopy(t *testing.T) {
	target := storetest.Postgres(t)
	h := start(t)
	post := h.assign(h.carol, homeworkRow+" title:宿題").message()
	h.tryExercise(h.alice, post, 0)
	h.slip(h.press(h.bob, post, "Try it").message())
	h.stop()
	Must(store.Copy(t.Context(), h.config.DatabaseURL, target))

	h.config.DatabaseURL = target
	h.boot()
	h.finish(h.press(h.bob, post, "Try it").says("❤️❤️🖤", "(Right: 7)").message())
	h.pass(time.Second)
	h.shows(post, "宿題", "`alice` ❤️❤️❤️", "`bob` ❤️❤️🖤")
}

func TestLiveGamesFinishAfterACopy(t *testing.T) {
	target := storetest.Postgres(t)
	h := start(t)
	dave := in(h.server.Actor("dave"), 3)
	h.press(dave, h.say(in(h.alice, 3), "/challenge cards rated:true").message(), "Accept")
	h.erase(dave)
	h.finish(h.say(h.carol, "/daily").message())
	run, solo := h.say(h.carol, "/puzzle").message(), h.say(in(h.carol, 4), trap).message()
	h.finish(h.say(h.bob, "/puzzle").message())
	h.say(h.bob, "/privacy pings value:off")
	h.duel("cards" + slowly)
	h.sweep()
	h.say(h.carol, "/solve cards played:5 2")
	h.say(in(h.bob, 5), "/challenge ends opponent:@carol")
	h.press(h.carol, h.say(h.carol, "/tournament ends").message(), "Join")
	rated := h.duel("ends rated:true")
	h.playBest(rated)
	h.press(h.carol, h.assign(h.carol, "/exercise cards").message(), "Try it")
	h.giveTitle(h.bob)
	h.configure()
	Must(h.Store.ReserveIdentify(t.Context(), 0, noon(), time.Second))
	Must(0, h.Store.Left(t.Context(), 5, noon()))
	stats := h.say(h.alice, "/stats").String()

	_, err := store.Copy(t.Context(), h.config.DatabaseURL, target)
	equal(t, "copying beside the bot", errors.Is(err, store.ErrInUse), true)
	h.stop()
	Must(store.Copy(t.Context(), h.config.DatabaseURL, target))
	h.config.DatabaseURL = target
	h.everyTableHasARow()
	h.boot()
	h.say(h.alice, "/stats").says(stats)
	h.finish(solo)
	h.finish(run)
	h.finish(rated)
	h.shows(solo, "234 to 12")
	h.shows(rated, "1–1")
	h.press(h.carol, run, "Next").says("Puzzle rating")
}

func TestOldGamesGoAndWhatTheyCountedForStays(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := start(t, on(db))
		rated := h.duel("ends rated:true")
		h.finish(rated)
		h.finish(h.say(h.alice, "/daily").message())
		open, lost := h.say(h.alice, "/puzzle").message(), h.say(h.bob, "/puzzle").message()
		h.finish(open)
		h.finish(lost)
		h.press(h.bob, lost, "Next", "Resign")
		games := func() int { return len(h.db().Rows("SELECT 1 FROM matches")) }
		h.pass(25 * time.Hour)
		equal(t, "games kept by default", games(), 6)

		today := h.say(h.alice, "/daily").message()
		h.finish(today)
		progress := func() string { return h.say(h.alice, "/stats").String() + h.say(h.bob, "/stats").String() }
		before := progress()
		h.config.KeepGamesDays = 1
		h.restart(0)
		equal(t, "games left: today's", games(), 1)
		equal(t, "progress", progress(), before)
		equal(t, "today's puzzle", h.match(h.say(h.alice, "/daily").message()).ID, h.match(today).ID)
		next := h.say(h.alice, "/puzzle").omits("rating 1200").message()
		h.finish(next)
		h.shows(next, "2 in a row")
		h.press(h.alice, next, "Next")
		h.press(h.alice, rated, "Review").private("deleted")
		h.press(h.alice, rated, "Rematch").private("deleted")
		h.pass(25 * time.Hour)
		equal(t, "games left a day later: the one being played", games(), 1)
	})
}

// BenchmarkPrune times a batch among 300,000 games, which is how long a move may wait.
func BenchmarkPrune(b *testing.B) {
	path, _ := manyGames(b)
	db := Must(store.Open(b.Context(), path))
	defer db.Close()
	var cursor store.Cursor
	for b.Loop() {
		if cursor = Must(db.Prune(b.Context(), cursor, noon(), 1)); cursor == (store.Cursor{}) {
			b.Fatal("the games ran out: use -benchtime 200x")
		}
	}
}

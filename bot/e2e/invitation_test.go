package e2e

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// A postWatcher is a harness that keeps the invitations that were posted.
type postWatcher struct {
	*harness
	channelLog
}

func watchDailyPosts(tb testing.TB, adjust ...func(*harness)) *postWatcher {
	c := &postWatcher{}
	c.harness = start(tb, append(adjust, c.attach)...)
	return c
}

func (c *postWatcher) invitations() []standin.Event {
	return slices.DeleteFunc(c.with("🧩"), func(e standin.Event) bool { return len(e.Buttons()) != 1 || !strings.HasPrefix(e.Content, "🧩") })
}

// after moves the clock, checks how many posts there have been, and returns the last.
func (c *postWatcher) after(d time.Duration, want int) reply {
	c.Helper()
	c.pass(d)
	Must(0, c.Boards.PostInvitations(c.Context(), c.ConnectedShards()))
	posts := c.invitations()
	equal(c, "invitations", len(posts), want)
	return reply{c.TB, posts[max(0, want-1):]}
}

func (c *postWatcher) set(options string) reply { return c.say(manager(c.alice), "/settings "+options) }

func TestTheDailyPostComesOnceADay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := watchDailyPosts(t, on(db))
		h.set("daily channel:#puzzles hour:13").private("13:00 `UTC`", "<#")
		h.after(time.Hour-time.Second, 0)
		post := h.after(time.Second, 1).public("2027-03-01", "Nobody here solved").message()
		equal(t, "channel", post.Channel, h.server.ChannelNamed("puzzles"))
		h.finish(h.press(in(h.bob, post.Channel), post, "Daily puzzle").private().message())
		h.solveDaily(h.alice, h.carol)
		h.set("unlist user:@carol")
		h.restart(time.Hour)
		h.after(0, 1)

		h.set("daily")
		h.set("daily channel:#puzzles hour:20")
		h.after(12*time.Hour, 1)
		h.solveDaily(h.alice)
		h.press(h.bob, h.say(h.bob, "/daily").message(), "Resign")
		h.after(18*time.Hour, 2).says("2027-03-02", "yesterday: `alice` ❤️❤️❤️, `bob` ❤️❤️❤️ and 1 more").pings()

		h.set("language value:ja")
		h.restart(3*day + time.Hour)
		h.after(0, 3).says("2027-03-05", "[今日の問題]")
		h.after(22*time.Hour, 3)
		h.set("daily").private("off")
		h.after(2*time.Hour, 3)
		h.set("daily channel:#puzzles")
		equal(t, "posts at once, the hour having passed", len(h.invitations()), 4)
		h.after(time.Hour, 4)
	})
}

func TestTwoProcessesPostOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db string) {
		h := watchDailyPosts(t, on(db))
		h.set("daily channel:#general hour:13")
		h.deps.Claim = unclaimed
		other := h.launch(h.config)
		requests := h.server.Break("/channels/", 0, nil) // the nonce would hide a second
		for i := range 10 {
			h.clock.Advance(noon().Add(time.Duration(i)*day + time.Hour).Sub(h.clock.Now()))
			var both sync.WaitGroup
			both.Go(func() { Must(0, other.Boards.PostInvitations(t.Context(), other.ConnectedShards())) })
			both.Go(func() { Must(0, h.Boards.PostInvitations(t.Context(), h.ConnectedShards())) })
			both.Wait()
			h.after(0, i+1)
		}
		equal(t, "requests", requests.Load(), 10)
	})
}

func TestADailyPostThatFails(t *testing.T) {
	for name, tt := range map[string]struct {
		fault    Fault
		down     time.Duration
		at, then int // posts
	}{
		"is made after a short outage":      {Refuse(http.StatusBadGateway, 0), time.Minute, 0, 1},
		"is not doubled by a long one":      {AnswerFalsely(http.StatusGatewayTimeout), time.Hour, 1, 1},
		"is made once the token is good":    {Refuse(http.StatusUnauthorized, 0), time.Hour, 0, 1},
		"is made after a rate limit":        {RateLimit(60), time.Hour, 0, 1},
		"is sent again if it was lost":      {LoseRequest, time.Minute, 0, 1},
		"is not doubled by a quick restart": {LoseAnswer, time.Minute, 1, 1},
		"is not doubled by a slow restart":  {LoseAnswer, time.Hour, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			h := watchDailyPosts(t)
			h.set("daily channel:#general hour:13")
			h.server.Break("/channels/", 1000, tt.fault)
			h.after(time.Hour, tt.at)
			h.server.Inject(nil)
			h.restart(tt.down)
			h.after(0, tt.then)
			h.after(time.Hour, tt.then)
			h.after(day, tt.then+1)
			h.set("show").says("Daily post: in")
		})
	}
}

func TestADailyPostThatFailsBacksOff(t *testing.T) {
	h := watchDailyPosts(t)
	h.set("daily channel:#general hour:13")
	requests := h.server.Break("/channels/", 1000, Refuse(http.StatusUnauthorized, 0))
	h.after(time.Hour, 0)
	for range 120 {
		h.after(boards.DailyPostEvery, 0)
	}
	equal(t, "tries in ten minutes, at 0, 20, 40, 80, 160 and 320 seconds", requests.Load(), 6)
}

func TestADailyPostThatMovesAwayAndBackComesOnce(t *testing.T) {
	for name, meanwhile := range map[string]func(h *postWatcher, first standin.Message){
		"at once":                      func(*postWatcher, standin.Message) {},
		"after its nonce is forgotten": func(h *postWatcher, _ standin.Message) { h.pass(time.Hour) },
		"after it was deleted":         func(h *postWatcher, first standin.Message) { h.server.Delete(first.ID) },
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, db string) {
				h := watchDailyPosts(t, on(db))
				h.set("daily channel:#a")
				first := h.after(0, 1).message()
				h.set("daily channel:#b")
				h.after(0, 2)
				meanwhile(h, first)
				h.set("daily channel:#a").private("Daily post: in <#" + first.Channel.String())
				h.after(0, 2)
				equal(t, "the next day's channel", h.after(day, 3).message().Channel, first.Channel)
				h.pass(day) // until the first day is over in every zone
				equal(t, "channels remembered", len(h.db().Rows("SELECT 1 FROM former_daily_channels")), 0)
			})
		})
	}
}

func TestADailyPostThatArrivedUnansweredAndWasDeletedIsDone(t *testing.T) {
	h := watchDailyPosts(t)
	h.server.Break("/channels/", 1, LoseAnswer)
	h.set("daily channel:#general").private("Daily post: in")
	h.server.Delete(h.after(0, 1).message().ID)
	h.after(time.Minute, 1)
	h.set("show").says("Daily post: in")
	h.after(day, 2)
}

func TestAChannelThatTheBotCannotUse(t *testing.T) {
	h := watchDailyPosts(t)
	closed := h.server.ChannelNamed("closed")
	h.server.SetBarred(closed, true)
	for _, hour := range []string{"0", "13"} {
		h.set("daily channel:#closed hour:"+hour).private("cannot post in <#"+closed.String(), "Send Messages")
	}
	h.set("show").says("Daily post: off")

	h.server.SetBarred(closed, false)
	h.set("daily channel:#closed hour:13")
	h.server.SetBarred(closed, true)
	requests := h.server.Break("/channels/", 0, nil)
	h.after(time.Hour, 0)
	h.after(day, 0)
	equal(t, "tries", requests.Load(), 1)
	h.set("show").says("stopped", "cannot post")

	h.server.SetBarred(closed, false)
	h.set("daily channel:#closed hour:13")
	h.after(0, 1)
	Must(0, h.server.Announce(standin.Guild, "CHANNEL_DELETE", fmt.Sprintf(`{"id":"%d"}`, closed)))
	Until(t, "show says why", func() bool { return strings.Contains(h.set("show").String(), "has been deleted") })
	h.after(day, 1)
}

// BenchmarkDailyPost posts to 2,000 servers at one hour, while eight timed games run
// out every two seconds. It compares how late their boards are redrawn with the same
// before that hour. The clock of the bot and of Discord's limits runs five times as fast.
func BenchmarkDailyPost(b *testing.B) {
	const servers, together = 2000, 8
	for b.Loop() {
		var posts, limited atomic.Int64
		var lastPost time.Time
		var late []time.Duration
		deadlines := map[snowflake.ID]time.Time{}
		h := start(b, func(h *harness) {
			onTimers(h)
			h.deps.Sleep = nil
			h.watch = func(e standin.Event) {
				h.mu.Lock()
				defer h.mu.Unlock()
				if deadline, timed := deadlines[e.ID]; timed {
					late = append(late, h.clock.Since(deadline))
				} else if e.Channel <= servers {
					lastPost = h.clock.Now()
					posts.Add(1)
				}
			}
		})
		h.server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			next.ServeHTTP(limitCounter{w, &limited}, r)
		})
		hour, channel := noon().Add(time.Hour), snowflake.ID(servers)
		for id := range snowflake.ID(servers) {
			Must(0, h.Store.SetDailyPost(b.Context(), store.DailyPost{Guild: (id + 1) << 22, Channel: id + 1, Hour: 13, State: store.PostOn, Due: hour}))
		}
		// lateness returns the mean and the worst, for games that begin two minutes before from.
		lateness := func(from time.Time, waves int, wantPosts int64) (mean, worst float64) {
			h.pass(from.Add(-2 * time.Minute).Sub(h.clock.Now()))
			for range waves {
				for range together {
					channel++
					h.alice.Channel, h.alice.User = channel, channel
					h.bob = in(h.server.Actor(fmt.Sprint("p", channel)), channel)
					board := h.say(h.alice, "/challenge ends").message()
					h.press(h.bob, board, "Accept")
					deadline := h.match(h.now(board)).Deadline
					locked(h, func() bool { deadlines[board.ID] = deadline; return true })
				}
				h.pass(2 * time.Second)
			}
			h.pass(from.Add(-time.Second).Sub(h.clock.Now()))
			Until(b, "all is posted and redrawn", func() bool {
				h.clock.Advance(5 * time.Millisecond) // Until polls each millisecond
				return posts.Load() >= wantPosts && locked(h, func() int { return len(late) }) >= waves*together
			})
			for _, d := range late {
				mean, worst = mean+d.Seconds()/float64(len(late)), max(worst, d.Seconds())
			}
			late = nil
			return mean, worst
		}
		quietMean, quietWorst := lateness(hour.Add(-10*time.Minute), 10, 0)
		mean, worst := lateness(hour, 50, servers)
		if limited.Load() > 0 || posts.Load() != servers {
			b.Fatalf("%d posts, and %d answers of 429", posts.Load(), limited.Load())
		}
		b.ReportMetric(lastPost.Sub(hour).Seconds(), "s-to-post")
		b.ReportMetric(mean, "redraw-s")
		b.ReportMetric(mean/quietMean, "redraw-ratio")
		b.ReportMetric(worst/quietWorst, "worst-ratio")
	}
}

type limitCounter struct {
	http.ResponseWriter
	limited *atomic.Int64
}

func (w limitCounter) WriteHeader(status int) {
	if status == http.StatusTooManyRequests {
		w.limited.Add(1)
	}
	w.ResponseWriter.WriteHeader(status)
}

func TestANameThatAutoModBlocksStopsNoDailyPost(t *testing.T) {
	h := watchDailyPosts(t)
	h.set("daily channel:#general hour:13")
	h.after(time.Hour, 1)
	h.solveDaily(h.bob)
	h.when(listed(h.bob), Refuse(http.StatusBadRequest, 200000))
	h.after(day, 2).omits(listed(h.bob))
	h.after(day, 3)
}

func TestTheDailyPostWaitsWhileBoardsUseTheBotsAllowance(t *testing.T) {
	var waited atomic.Int64
	h := watchDailyPosts(t, func(h *harness) {
		h.deps.Sleep = func(ctx context.Context, d time.Duration) error {
			waited.Add(int64(d))
			return ctx.Err()
		}
	})
	h.set("daily channel:#general hour:13")
	h.pass(time.Hour)
	for range 20 {
		Must(0, h.Client.Pace(t.Context()))
	}
	waited.Store(0)
	h.after(0, 1)
	equal(t, "it waited for over a second", time.Duration(waited.Load()) > time.Second, true)
}

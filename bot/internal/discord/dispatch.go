package discord

import (
	"context"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

const (
	// maxInFlight bounds the interactions being handled. As many again may be
	// told that the bot is busy; any more are dropped.
	maxInFlight = 1024
	maxIdle     = 64
	// workLimit leaves time to answer within a token's fifteen minutes.
	workLimit = 10 * time.Minute
	// stopGrace is how long work may go on after the bot is told to stop, and
	// then how long its replies may take.
	stopGrace = 10 * time.Second
)

// A Handler is the bot, as the gateway sees it.
type Handler interface {
	// Handle answers an interaction. It may be called concurrently.
	Handle(ctx context.Context, in *Interaction) Reply
	// Overloaded answers one that there is no room to handle.
	Overloaded(ctx context.Context, in *Interaction) Reply
	// Changed learns of changes to servers, in order. It is called again if it fails.
	Changed(ctx context.Context, change GuildChange) error
}

// An Observer watches the gateway at work.
type Observer interface {
	Answered(after time.Duration)
	Finished(interaction snowflake.ID)
	Reconnected()
}

// A dispatcher runs interactions side by side.
type dispatcher struct {
	*Client
	handler  Handler
	observer Observer

	// Replies outlive work, so that work cut short can still apologise.
	work, replies         context.Context
	stopWork, stopReplies context.CancelFunc

	jobs           chan job // to an idle worker
	inFlight, idle atomic.Int64
	mu             sync.Mutex
	stopped        bool
	running        sync.WaitGroup
}

func newDispatcher(c *Client, observer Observer) *dispatcher {
	d := &dispatcher{Client: c, observer: observer, jobs: make(chan job)}
	d.replies, d.stopReplies = context.WithCancel(context.Background())
	d.work, d.stopWork = context.WithCancel(d.replies)
	return d
}

// dispatch never blocks, since it runs on the gateway's reading goroutine.
func (d *dispatcher) dispatch(e *discordgo.Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped || d.inFlight.Load() >= 2*maxInFlight {
		return
	}
	j := job{e, d.Clock.Now(), d.handler.Handle}
	if d.inFlight.Add(1) > maxInFlight {
		j.handle = d.handler.Overloaded
	}
	select {
	case d.jobs <- j:
	default:
		d.running.Go(func() { d.serve(j) })
	}
}

type job struct {
	event    *discordgo.Event
	received time.Time
	handle   func(context.Context, *Interaction) Reply
}

// serve does a job, and then waits for more unless enough workers do. SQLite
// needs a deep stack, which a new goroutine would have to grow each time.
func (d *dispatcher) serve(j job) {
	for open := true; open; d.idle.Add(-1) {
		d.answer(j)
		if open = d.idle.Add(1) <= maxIdle; open {
			j, open = <-d.jobs
		}
	}
}

func (d *dispatcher) answer(j job) {
	defer d.inFlight.Add(-1)
	defer d.survive()
	in, err := decodeInteraction(j.event)
	if err != nil {
		d.Log.Warn("an interaction was ignored", "error", err)
		return
	}
	defer d.observer.Finished(in.ID)
	work, cancel := context.WithTimeout(d.work, workLimit)
	defer cancel()
	x := exchange{Client: d.Client, in: in, answered: func() { d.observer.Answered(d.Clock.Since(j.received)) }}
	x.run(d.replies, work, j.handle)
}

// survive, when deferred, keeps a panic from ending the process.
func (c *Client) survive() {
	if p := recover(); p != nil {
		c.Log.Error("panic", "value", p, "stack", string(debug.Stack()))
	}
}

// drain refuses new interactions and waits for those in flight.
func (d *dispatcher) drain() {
	d.mu.Lock()
	d.stopped = true
	close(d.jobs)
	d.mu.Unlock()
	defer d.stopReplies()
	defer d.Clock.AfterFunc(stopGrace, d.stopWork).Stop()
	defer d.Clock.AfterFunc(2*stopGrace, d.stopReplies).Stop()
	d.running.Wait()
}

package discord

import (
	"context"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

const (
	// maxInFlight bounds the interactions being handled. As many again may be
	// told that the bot is busy; any more are dropped.
	maxInFlight = 1024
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

// A dispatcher runs each interaction in a goroutine of its own.
type dispatcher struct {
	*Client
	handler  Handler
	observer Observer

	// Replies outlive work, so that work cut short can still apologise.
	work, replies         context.Context
	stopWork, stopReplies context.CancelFunc

	inFlight atomic.Int64
	mu       sync.Mutex
	stopped  bool
	running  sync.WaitGroup
}

func newDispatcher(c *Client, observer Observer) *dispatcher {
	d := &dispatcher{Client: c, observer: observer}
	d.replies, d.stopReplies = context.WithCancel(context.Background())
	d.work, d.stopWork = context.WithCancel(d.replies)
	return d
}

// dispatch never blocks, since it runs on the gateway's reading goroutine.
func (d *dispatcher) dispatch(raw []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped || d.inFlight.Load() >= 2*maxInFlight {
		return
	}
	handle, received := d.handler.Handle, d.Clock.Now()
	if d.inFlight.Add(1) > maxInFlight {
		handle = d.handler.Overloaded
	}
	d.running.Go(func() {
		defer d.inFlight.Add(-1)
		in, err := decodeInteraction(raw)
		if err != nil {
			d.Log.Warn("an interaction was ignored", "error", err)
			return
		}
		defer d.observer.Finished(in.ID)
		defer d.survive()
		work, cancel := context.WithTimeout(d.work, workLimit)
		defer cancel()
		x := exchange{Client: d.Client, in: in, answered: func() { d.observer.Answered(d.Clock.Since(received)) }}
		x.run(d.replies, work, handle)
	})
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
	d.mu.Unlock()
	defer d.stopReplies()
	defer d.Clock.AfterFunc(stopGrace, d.stopWork).Stop()
	defer d.Clock.AfterFunc(2*stopGrace, d.stopReplies).Stop()
	d.running.Wait()
}

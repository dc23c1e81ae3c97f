package discord

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sente-bot/sente/bot/internal/jobs"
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
	// StopLimit is the longest that [Responder.Drain] waits.
	StopLimit = 2 * stopGrace
)

// A Receiver is told of an interaction as it arrives, and must not block. It returns the work
// of answering. If there is no room for any, overloaded is set, and the work may never be done.
type Receiver func(in *Interaction, overloaded bool) func(context.Context) Reply

// ResponderConfig says who watches a [Responder].
type ResponderConfig struct {
	Answered func(after time.Duration) // Discord has accepted an interaction's first answer
	Finished func(interaction snowflake.ID)
}

// A Responder answers interactions side by side.
type Responder struct {
	*Client
	config ResponderConfig
	// Replies outlive work, so that work cut short can still apologise.
	work, replies         context.Context
	stopWork, stopReplies context.CancelFunc

	inFlight atomic.Int64
	mu       sync.Mutex
	stopped  bool
	running  sync.WaitGroup
}

// Responder returns a responder, which must be drained.
func (c *Client) Responder(config ResponderConfig) *Responder {
	r := &Responder{Client: c, config: config}
	r.replies, r.stopReplies = context.WithCancel(context.Background())
	r.work, r.stopWork = context.WithCancel(r.replies)
	return r
}

// InFlight returns how many interactions are being handled.
func (r *Responder) InFlight() int { return int(r.inFlight.Load()) }

// Respond starts a goroutine that answers an interaction. It never blocks, since it
// runs on the goroutine that reads the gateway.
func (r *Responder) Respond(in *Interaction, receive Receiver) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped {
		return
	}

	inFlight := r.inFlight.Load()
	handle := receive(in, inFlight >= maxInFlight)
	if inFlight >= 2*maxInFlight { // there is no room even to say that the bot is busy
		return
	}

	r.inFlight.Add(1)
	r.running.Go(func() {
		defer r.config.Finished(in.ID)
		defer r.inFlight.Add(-1)
		defer jobs.LogPanic(r.Log)
		r.answer(in, handle)
	})
}

// answer has an interaction handled, and delivers the reply.
func (r *Responder) answer(in *Interaction, handle func(context.Context) Reply) {
	work, cancel := context.WithTimeout(r.work, workLimit)
	defer cancel()

	x := exchange{
		Client:   r.Client,
		in:       in,
		answered: func() { r.config.Answered(r.Clock.Since(in.Received)) },
	}
	x.run(r.replies, work, handle)
}

// Drain refuses new interactions and waits for those in flight.
func (r *Responder) Drain() {
	r.mu.Lock()
	r.stopped = true
	r.mu.Unlock()

	workTimer := r.Clock.AfterFunc(stopGrace, r.stopWork)
	replyTimer := r.Clock.AfterFunc(StopLimit, r.stopReplies)
	r.running.Wait()

	workTimer.Stop()
	replyTimer.Stop()
	r.stopReplies()
}

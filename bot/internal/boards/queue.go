package boards

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// maxWaiting bounds the queue. Past it a board waits for its next press, which mends it too.
const maxWaiting = 10_000

// A subject is what a message shows.
type subject uint8

const (
	aMatch subject = iota
	aTournament
	anExercise
)

// A redraw is a message to bring up to date. It holds no content, which is read only
// when it is about to be sent, so any number of changes become one edit.
type redraw struct {
	channel, message snowflake.ID
	subject          subject
	shows            match.ID // the subject's
	locale           string
	canWait          bool           // no player needs it for their next press
	detached         bool           // the bot's own token is of no use in the channel
	editor           discord.Editor // an interaction's token, or nil for the bot's

	failures  int
	notBefore time.Time
	order     uint64 // in which it joined the queue
}

func boardRedraw(m match.Match, message snowflake.ID) redraw {
	return redraw{channel: m.Channel, message: message, shows: m.ID, locale: m.Locale, detached: m.Detached}
}

// possible reports whether there is a message, and a token to edit it with.
func (r redraw) possible() bool { return r.message != 0 && (r.editor != nil || !r.detached) }

func (r redraw) goesBefore(other redraw) bool {
	if r.canWait != other.canWait {
		return other.canWait
	}
	if hasToken := r.editor != nil; hasToken != (other.editor != nil) {
		return hasToken // it mends an old position, and waits for no rate limit
	}
	return r.order < other.order
}

// A redrawQueue hands out one redraw at a time for each message. Those with the bot's
// token also go one at a time in each channel, so that each knows what the last left of
// the channel's allowance, and a slow channel holds up only itself.
type redrawQueue struct {
	clock clockwork.Clock

	mu           sync.Mutex
	changed      *sync.Cond
	added        uint64
	waiting      map[snowflake.ID]redraw // by message
	running      map[snowflake.ID]bool   // messages
	busyChannels map[snowflake.ID]bool
}

func newRedrawQueue(clock clockwork.Clock) *redrawQueue {
	q := &redrawQueue{
		clock:        clock,
		waiting:      map[snowflake.ID]redraw{},
		running:      map[snowflake.ID]bool{},
		busyChannels: map[snowflake.ID]bool{},
	}
	q.changed = sync.NewCond(&q.mu)
	return q
}

// add queues a redraw, in the place of any that is waiting for the same message.
func (q *redrawQueue) add(job redraw) {
	if !job.possible() {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	earlier, replaces := q.waiting[job.message]
	switch {
	case replaces:
		job.order = earlier.order
		if job.editor == nil {
			job.editor = earlier.editor
		}
	case len(q.waiting) < maxWaiting:
		q.added++
		job.order = q.added
	default:
		return
	}
	q.waiting[job.message] = job
	q.changed.Broadcast()
}

// has reports whether a redraw of a message is waiting or under way.
func (q *redrawQueue) has(message snowflake.ID) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	_, waits := q.waiting[message]
	return waits || q.running[message]
}

// take waits for a redraw that may start, and marks it as under way until [redrawQueue.finish].
// It returns false once ctx ends.
func (q *redrawQueue) take(ctx context.Context) (redraw, bool) {
	defer context.AfterFunc(ctx, q.wake)()
	q.mu.Lock()
	defer q.mu.Unlock()
	for ctx.Err() == nil {
		job, found := q.next()
		if !found {
			q.changed.Wait()
			continue
		}
		delete(q.waiting, job.message)
		q.running[job.message] = true
		if job.editor == nil {
			q.busyChannels[job.channel] = true
		}
		return job, true
	}
	return redraw{}, false
}

// next returns the most urgent redraw that may start now. It needs the lock.
func (q *redrawQueue) next() (best redraw, found bool) {
	now := q.clock.Now()
	for _, job := range q.waiting {
		waitsForChannel := job.editor == nil && q.busyChannels[job.channel]
		if job.notBefore.After(now) || q.running[job.message] || waitsForChannel {
			continue
		}
		if !found || job.goesBefore(best) {
			best, found = job, true
		}
	}
	return best, found
}

// finish ends a redraw. Its retry, if it has one, is queued unless a newer redraw of
// the message is waiting.
func (q *redrawQueue) finish(job redraw, retry *redraw) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.running, job.message)
	if job.editor == nil {
		delete(q.busyChannels, job.channel)
	}
	if _, superseded := q.waiting[job.message]; retry != nil && !superseded {
		q.waiting[job.message] = *retry
		if wait := q.clock.Until(retry.notBefore); wait > 0 {
			q.clock.AfterFunc(wait, q.wake)
		}
	}
	q.changed.Broadcast()
}

// wake has whoever waits look at the queue again.
func (q *redrawQueue) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changed.Broadcast()
}

// activity returns how many redraws are under way, and whether another may start.
func (q *redrawQueue) activity() (running int, startable bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	_, startable = q.next()
	if startable {
		q.changed.Broadcast() // its timer may not have gone off yet
	}
	return len(q.running), startable
}

// awaitIdle returns once no redraw is under way or may start, or ctx ends.
func (q *redrawQueue) awaitIdle(ctx context.Context) {
	defer context.AfterFunc(ctx, q.wake)()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changed.Broadcast() // a timer may not have gone off yet
	for ctx.Err() == nil {
		if _, startable := q.next(); !startable && len(q.running) == 0 {
			return
		}
		q.changed.Wait()
	}
}

package referee

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
)

// StallAfter is how long the process may stand still, or a write take, before
// that counts as trouble. [match.Grace] covers anything shorter.
const StallAfter = 400 * time.Millisecond

// A Shard is one that this process hears.
type Shard struct {
	store.Shard
	Since time.Time // without a break
}

// A Gateway is what the clocks need to know of the connection to Discord.
type Gateway interface {
	// Shards returns those that are connected.
	Shards() []Shard
	// Confirm reports whether a shard was alive at or after a time. It may wait briefly.
	Confirm(ctx context.Context, shard int, since time.Time) bool
	// Replies returns when it was last impossible to send any, and since when one
	// has been hanging. Either may be zero.
	Replies() (lastDown, hanging time.Time)
}

// Clocks decides whose time may run out: only a player who had no move on its
// way, and whose move the bot could have heard, stored and shown for the whole of
// their clock. Anyone else gets that clock again. Goroutines may share it.
type Clocks struct {
	clock      clockwork.Clock
	wire       Gateway
	stallAfter time.Duration

	mu             sync.Mutex
	awake, trouble time.Time
	excused        map[match.ID]time.Time
	silent         map[int]time.Time // by shard: when it last failed to answer
	moves          map[*arrival]bool
}

type arrival struct {
	match match.ID
	at    time.Time
}

// NewClocks returns clocks for the shards of a wire, which need [Clocks.Watch] running.
func NewClocks(clock clockwork.Clock, wire Gateway, stallAfter time.Duration) *Clocks {
	return &Clocks{
		clock: clock, wire: wire, stallAfter: stallAfter,
		excused: map[match.ID]time.Time{}, silent: map[int]time.Time{}, moves: map[*arrival]bool{},
	}
}

// Watch notices when the process stands still, until ctx ends.
func (c *Clocks) Watch(ctx context.Context) {
	for ctx.Err() == nil {
		c.Beat()
		select {
		case <-ctx.Done():
		case <-c.clock.After(StallAfter / 4):
		}
	}
}

// Beat records that the process is running now. It goes by the wall clock, since
// the monotonic one stops in a suspend.
func (c *Clocks) Beat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.clock.Now().Round(0)
	if !c.awake.IsZero() && now.Sub(c.awake) > c.stallAfter {
		c.trouble = now
	}
	c.awake = now
}

// ExpectMove keeps a match from timing out while a move that came in time is handled.
func (c *Clocks) ExpectMove(id match.ID, at time.Time) (handled func()) {
	move := &arrival{id, at}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.moves[move] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.moves, move)
	}
}

// Excuse says that the bot has just failed a player of this match.
func (c *Clocks) Excuse(id match.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.excused[id] = c.clock.Now()
}

// NoteOutage says that the bot has just been unable to serve anyone.
func (c *Clocks) NoteOutage() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.trouble = c.clock.Now()
}

func (c *Clocks) note(err error) error {
	if errors.Is(err, store.ErrUnavailable) {
		c.NoteOutage()
	}
	return err
}

func (c *Clocks) timeWrite(start time.Time) {
	if c.clock.Since(start) > c.stallAfter {
		c.NoteOutage()
	}
}

// confirm comes before a timeout that no press has prompted: a shard that has
// gone silent looks just like players who have.
func (c *Clocks) confirm(ctx context.Context, shard int, now time.Time) {
	if c.wire.Confirm(ctx, shard, now.Add(-match.Grace)) { // the latest deadline that is overdue
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.silent[shard] = c.clock.Now()
}

// forget drops the excuses that are older than any clock.
func (c *Clocks) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.excused, func(_ match.ID, at time.Time) bool { return c.clock.Since(at) > time.Hour })
}

// due returns what must happen to m before an action that was heard at this time.
func (c *Clocks) due(m match.Match, at time.Time) (match.Action, bool) {
	if m.Damaged() {
		return match.Action{Verb: match.Discard}, !m.Over()
	}
	if !m.Timed() || !m.Overdue(at) {
		return match.Action{Verb: match.Expire}, m.Overdue(at)
	}
	c.Beat()
	shards := c.wire.Shards()
	lastDown, hanging := c.wire.Replies()
	i := slices.IndexFunc(shards, func(s Shard) bool { return m.Guild.Shard(s.Count) == s.ID })
	c.mu.Lock()
	defer c.mu.Unlock()
	for move := range c.moves {
		if move.match == m.ID && !m.Overdue(move.at) {
			return match.Action{}, false
		}
	}
	if i < 0 {
		return match.Action{}, false
	}
	start := m.Deadline.Add(time.Millisecond - m.Clock) // rounded up, as it was stored rounded down
	troubles := []time.Time{shards[i].Since, c.silent[shards[i].ID], lastDown, c.trouble, c.excused[m.ID]}
	if slices.ContainsFunc(troubles, start.Before) {
		return match.Action{Verb: match.RestartClock}, true
	}
	if !hanging.IsZero() && hanging.Before(m.Deadline) {
		return match.Action{}, false // it may be this board, whose match is excused if it fails
	}
	return match.Action{Verb: match.Expire}, true
}

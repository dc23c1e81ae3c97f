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
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	// StallAfter is how long the process may stand still, or a write take, before
	// that counts as an outage. [match.Grace] covers anything shorter.
	StallAfter = 400 * time.Millisecond
	// BeatEvery is how often [Clocks.Beat] is to be called.
	BeatEvery = StallAfter / 4
	// BoardLateAfter is how long a position may take to reach its board without excusing anyone.
	BoardLateAfter = time.Second
	// BoardLostAfter is how long a game waits for its board, before it ends with no result.
	BoardLostAfter = 15 * time.Minute

	// remembered is longer than any clock, and than any wait for a board.
	remembered = 2 * match.SlowClock
	// lastStretch is how near its end a slow game's clock is excused by any break. Short breaks
	// come every day, so for the rest of it only a long one counts: see [Sweeper.ExtendSlowClocks].
	lastStretch = 10 * time.Minute
)

// UnknownVersion stands for the version of a board that may or may not be up to date.
// Every real version is higher.
const UnknownVersion = 0

// A Shard is one that this process hears.
type Shard struct {
	store.Shard
	Since time.Time // without a break
}

// A Gateway is what the clocks need to know of the connection that presses arrive by.
type Gateway interface {
	// Shards returns those that are connected.
	Shards() []Shard
	// Confirm reports whether a shard was alive at or after a time. It may wait briefly.
	Confirm(ctx context.Context, shard int, since time.Time) bool
}

// Clocks decides whose time may run out. A clock answers only to its own game: it runs
// again if the game's shard, the process or the database was deaf, or if the game's board
// was late to show the position. Nothing else is an excuse. Goroutines may share it.
type Clocks struct {
	clock      clockwork.Clock
	gateway    Gateway
	stallAfter time.Duration

	mu         sync.Mutex
	lastBeat   time.Time
	lastOutage time.Time              // of the process or the database
	lastSilent map[int]time.Time      // by shard
	lastExcuse map[match.ID]time.Time // by game
	moves      map[*arrival]bool      // that are being handled
	behind     map[match.ID]lag       // boards that do not show their position yet
}

// An arrival is a move that has reached the bot.
type arrival struct {
	match match.ID
	at    time.Time
}

// A lag is a board's wait for a version of its position.
type lag struct {
	version int
	since   time.Time
}

// NewClocks returns clocks for the games in a gateway's shards.
func NewClocks(clock clockwork.Clock, gateway Gateway, stallAfter time.Duration) *Clocks {
	return &Clocks{
		clock:      clock,
		gateway:    gateway,
		stallAfter: stallAfter,
		lastSilent: map[int]time.Time{},
		lastExcuse: map[match.ID]time.Time{},
		moves:      map[*arrival]bool{},
		behind:     map[match.ID]lag{},
	}
}

// Beat records that the process is running now, and notices if it has stood still.
// It goes by the wall clock, since the monotonic one stops in a suspend.
func (c *Clocks) Beat() {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.clock.Now().Round(0)
	if !c.lastBeat.IsZero() && now.Sub(c.lastBeat) > c.stallAfter {
		c.lastOutage = now
	}
	c.lastBeat = now
}

// NoteOutage says that the bot has just been unable to take anyone's move.
func (c *Clocks) NoteOutage() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastOutage = c.clock.Now()
}

// Excuse says that the bot has just failed to take a move in this game.
func (c *Clocks) Excuse(id match.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastExcuse[id] = c.clock.Now()
}

// ExpectMove keeps a game from timing out while a move that came in time is handled.
func (c *Clocks) ExpectMove(id match.ID, at time.Time) (handled func()) {
	move := &arrival{match: id, at: at}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.moves[move] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.moves, move)
	}
}

// BoardBehind keeps a game from timing out until its board shows this version.
func (c *Clocks) BoardBehind(id match.ID, version int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if earlier, waiting := c.behind[id]; !waiting || version > earlier.version {
		c.behind[id] = lag{version: version, since: c.clock.Now()}
	}
}

// BoardShows says that a game's board shows this version. If that came late, the player
// to move is excused.
func (c *Clocks) BoardShows(id match.ID, version int) {
	if waited, ended := c.StopWaitingForBoard(id, version); ended && waited > BoardLateAfter {
		c.Excuse(id)
	}
}

// StopWaitingForBoard ends a wait for this version or an earlier one, and excuses
// nobody. It returns how long the wait was, if there was one.
func (c *Clocks) StopWaitingForBoard(id match.ID, version int) (waited time.Duration, ended bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	wait, waiting := c.behind[id]
	if !waiting || wait.version > version {
		return 0, false
	}
	delete(c.behind, id)
	return c.clock.Since(wait.since), true
}

// HeardFor returns how long this process has heard a server without a break.
func (c *Clocks) HeardFor(guild snowflake.ID) time.Duration {
	shard, heard := c.shardOf(guild)
	if !heard {
		return 0
	}
	return c.clock.Since(shard.Since)
}

func (c *Clocks) shardOf(guild snowflake.ID) (_ Shard, heard bool) {
	for _, shard := range c.gateway.Shards() {
		if guild.Shard(shard.Count) == shard.ID {
			return shard, true
		}
	}
	return Shard{}, false
}

// noteError counts a database that is away as an outage.
func (c *Clocks) noteError(err error) {
	if errors.Is(err, store.ErrUnavailable) {
		c.NoteOutage()
	}
}

// noteWrite counts a slow write as an outage.
func (c *Clocks) noteWrite(start time.Time) {
	if c.clock.Since(start) > c.stallAfter {
		c.NoteOutage()
	}
}

// confirmShard comes before a timeout that no press has prompted: a shard that has
// gone silent looks just like players who have.
func (c *Clocks) confirmShard(ctx context.Context, shard int, now time.Time) {
	latestOverdue := now.Add(-match.Grace)
	if c.gateway.Confirm(ctx, shard, latestOverdue) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastSilent[shard] = c.clock.Now()
}

// forgetOld drops what was noted of games that must be over by now.
func (c *Clocks) forgetOld() {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.lastExcuse, func(_ match.ID, at time.Time) bool { return c.clock.Since(at) > remembered })
	maps.DeleteFunc(c.behind, func(_ match.ID, wait lag) bool { return c.clock.Since(wait.since) > remembered })
}

// due returns what must happen to m before an action that was heard at this time, if
// anything must.
func (c *Clocks) due(m match.Match, heard time.Time) (verb match.Verb, isDue bool) {
	switch {
	case m.Damaged():
		return match.Discard, !m.Over()
	case !m.Overdue(heard):
		return 0, false
	case !m.Timed():
		return match.Expire, true
	default:
		return c.judgeTimeout(m)
	}
}

// judgeTimeout decides what becomes of a game whose player to move is out of time.
func (c *Clocks) judgeTimeout(m match.Match) (verb match.Verb, isDue bool) {
	c.Beat() // this may be the first thing to run after the process stood still
	shard, heard := c.shardOf(m.Guild)
	if !heard {
		return 0, false // whoever next hears its shard will restart the clock
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.hasMoveInTime(m) {
		return 0, false
	}
	if wait, waiting := c.behind[m.ID]; waiting {
		return match.GiveUpBoard, c.clock.Since(wait.since) >= BoardLostAfter
	}
	// The deadline was stored rounded down to a millisecond.
	clockStarted := m.Deadline.Add(time.Millisecond - min(m.Clock, lastStretch))
	if clockStarted.Before(c.lastBreak(shard)) || clockStarted.Before(c.lastExcuse[m.ID]) {
		return match.RestartClock, true
	}
	return match.Expire, true
}

// lastBreak returns when a shard, the process or the database was last deaf. It needs the lock.
func (c *Clocks) lastBreak(shard Shard) time.Time {
	return slices.MaxFunc([]time.Time{shard.Since, c.lastSilent[shard.ID], c.lastOutage}, time.Time.Compare)
}

// brokenSince reports whether a shard has had a break after a time.
func (c *Clocks) brokenSince(shard Shard, since time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lastBreak(shard).After(since)
}

// hasMoveInTime needs the lock.
func (c *Clocks) hasMoveInTime(m match.Match) bool {
	for move := range c.moves {
		if move.match == m.ID && !m.Overdue(move.at) {
			return true
		}
	}
	return false
}

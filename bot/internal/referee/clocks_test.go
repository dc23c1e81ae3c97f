package referee

import (
	"context"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/games/ends"
)

const (
	thisGame, otherGame match.ID = 7, 8
	perMove                      = 15 * time.Second
)

// A scene is one game, in shard 0 of 2, whose clock has just started.
type scene struct {
	*Clocks
	clock  *clockwork.FakeClock
	game   match.Match
	shards []Shard
	silent map[int]bool
}

func (s *scene) Shards() []Shard { return s.shards }

func (s *scene) Confirm(_ context.Context, shard int, _ time.Time) bool { return !s.silent[shard] }

func newScene() *scene {
	s := &scene{clock: clockwork.NewFakeClockAt(time.Unix(1_800_000_000, 0)), silent: map[int]bool{}}
	s.Clocks = NewClocks(s.clock, s, StallAfter)
	for id := range 2 {
		s.shards = append(s.shards, Shard{Shard: store.Shard{ID: id, Count: 2}, Since: s.clock.Now()})
	}
	s.run(time.Minute)
	terms := match.Match{ID: thisGame, Mode: match.Rated, Clock: perMove}
	s.game = Must(terms.Begin(match.Deal{Start: Must(ends.New([]int64{1, 2, 3}))}, s.clock.Now())).Last()
	return s
}

// run lets time go by with the process running.
func (s *scene) run(d time.Duration) {
	for ; d > 0; d -= BeatEvery {
		s.clock.Advance(min(d, BeatEvery))
		s.Beat()
	}
}

// verdict runs the game's clock out, and says what is then due.
func (s *scene) verdict() string {
	s.run(s.clock.Until(s.game.Deadline.Add(match.Grace)))
	s.forgetOld()
	verb, isDue := s.due(s.game, s.clock.Now())
	if !isDue {
		return "waits"
	}
	return map[match.Verb]string{match.Expire: "times out", match.RestartClock: "runs again", match.GiveUpBoard: "has no result"}[verb]
}

func TestWhoseTimeRunsOut(t *testing.T) {
	tests := []struct {
		name   string
		during func(s *scene) // from five seconds into the clock
		want   string
	}{
		{"a player who does nothing", func(*scene) {}, "times out"},

		{"a process that stood still", func(s *scene) { s.clock.Advance(StallAfter + time.Millisecond) }, "runs again"},
		{"but not for a moment", func(s *scene) { s.clock.Advance(StallAfter); s.Beat() }, "times out"},
		{"one that wakes only after the deadline", func(s *scene) { s.clock.Advance(time.Hour) }, "runs again"},

		{"a database that was away", func(s *scene) { s.noteError(fmt.Errorf("%w: down", store.ErrUnavailable)) }, "runs again"},
		{"but no other error", func(s *scene) { s.noteError(io.EOF) }, "times out"},
		{"a slow write", func(s *scene) { s.noteWrite(s.clock.Now().Add(-time.Second)) }, "runs again"},
		{"but no quick one", func(s *scene) { s.noteWrite(s.clock.Now().Add(-StallAfter)) }, "times out"},

		{"its shard reconnected", func(s *scene) { s.shards[0].Since = s.clock.Now() }, "runs again"},
		{"but no other shard", func(s *scene) { s.shards[1].Since = s.clock.Now() }, "times out"},
		{"its shard is down", func(s *scene) { s.shards = s.shards[1:] }, "waits"},
		{"its shard was silent", func(s *scene) { s.silent[0] = true; s.confirmShard(context.Background(), 0, s.clock.Now()) }, "runs again"},
		{"but no other was", func(s *scene) { s.silent[1] = true; s.confirmShard(context.Background(), 1, s.clock.Now()) }, "times out"},

		{"a move that the bot failed", func(s *scene) { s.Excuse(thisGame) }, "runs again"},
		{"but not in another game", func(s *scene) { s.Excuse(otherGame) }, "times out"},
		{"a move that is being handled", func(s *scene) { s.ExpectMove(thisGame, s.clock.Now()) }, "waits"},
		{"but not one that has been", func(s *scene) { s.ExpectMove(thisGame, s.clock.Now())() }, "times out"},
		{"nor one that came late", func(s *scene) { s.ExpectMove(thisGame, s.game.Deadline.Add(match.Grace)) }, "times out"},
		{"nor one in another game", func(s *scene) { s.ExpectMove(otherGame, s.clock.Now()) }, "times out"},

		{"a board that is behind", func(s *scene) { s.BoardBehind(thisGame, 2) }, "waits"},
		{"but not another game's", func(s *scene) { s.BoardBehind(otherGame, 2) }, "times out"},
		{"one that shows only an older position", func(s *scene) { s.BoardBehind(thisGame, 2); s.BoardShows(thisGame, 1) }, "waits"},
		{"one that caught up late", func(s *scene) {
			s.BoardBehind(thisGame, 2)
			s.run(BoardLateAfter + time.Millisecond)
			s.BoardShows(thisGame, 2)
		}, "runs again"},
		{"but not one that caught up soon", func(s *scene) {
			s.BoardBehind(thisGame, 2)
			s.run(BoardLateAfter)
			s.BoardShows(thisGame, 2)
		}, "times out"},
		{"nor a late redraw of a position that was showing", func(s *scene) { s.BoardShows(thisGame, 2) }, "times out"},
		{"nor a board that was deleted", func(s *scene) {
			s.BoardBehind(thisGame, 2)
			s.run(5 * time.Second)
			s.StopWaitingForBoard(thisGame, 2)
		}, "times out"},
		{"a board that could not be checked does not end a real wait", func(s *scene) {
			s.BoardBehind(thisGame, 2)
			s.BoardBehind(thisGame, UnknownVersion)
			s.StopWaitingForBoard(thisGame, UnknownVersion)
		}, "waits"},
		{"a board that never catches up", func(s *scene) { s.BoardBehind(thisGame, 2); s.run(BoardLostAfter) }, "has no result"},
	}
	for _, tt := range tests {
		s := newScene()
		s.run(5 * time.Second)
		tt.during(s)
		if got := s.verdict(); got != tt.want {
			t.Errorf("%s: the game %s, but should have %q", tt.name, got, tt.want)
		}
	}
}

func TestAnExcuseIsGoodForOneClock(t *testing.T) {
	s := newScene()
	s.run(time.Second)
	s.NoteOutage()
	s.Excuse(thisGame)
	if got := s.verdict(); got != "runs again" {
		t.Fatalf("the first clock %s", got)
	}
	s.game = Must(s.game.Apply(match.Action{Verb: match.RestartClock}, s.clock.Now())).Last()
	if got := s.verdict(); got != "times out" {
		t.Errorf("the second clock %s", got)
	}
}

func TestAPressWithinTheGraceIsInTime(t *testing.T) {
	s := newScene()
	s.run(time.Minute)
	if _, isDue := s.due(s.game, s.game.Deadline.Add(match.Grace-time.Millisecond)); isDue {
		t.Error("it was judged by when it was handled, not by when it arrived")
	}
}

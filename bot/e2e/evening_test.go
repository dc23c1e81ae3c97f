package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// A channelLog keeps every public message that is posted.
type channelLog struct {
	mu    sync.Mutex
	posts []standin.Event
}

// attach is an option of start.
func (l *channelLog) attach(h *harness) { h.watch = l.note }

func (l *channelLog) note(e standin.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.Kind == standin.Posted && e.OnlyFor == 0 {
		l.posts = append(l.posts, e)
	}
}

func (l *channelLog) with(part string) []standin.Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.posts), func(e standin.Event) bool { return !strings.Contains(e.Content, part) })
}

func (l *channelLog) boards(round int) []standin.Event {
	return l.with(fmt.Sprintf("· round %d, game", round))
}

// An evening is a tournament that alice hosts, and does not play in, on a congested Discord.
type evening struct {
	*harness
	channelLog
	lobby   standin.Message
	players []standin.Actor
}

func host(t *testing.T, players int, options string, adjust ...func(*harness)) *evening {
	e := &evening{}
	e.harness = start(t, append(adjust, congested, e.attach)...)
	e.lobby, e.players = e.say(e.alice, "/tournament "+options).public("[Join][Leave][Start][Cancel]").pings().message(), e.people(players)
	for _, p := range e.players {
		e.press(p, e.lobby, "Join").public(listed(p)).pings()
	}
	return e
}

func (e *evening) begin() *evening {
	e.press(e.alice, e.lobby, "Start").says("under way")
	return e
}

// boardOf returns a player's board in a round, and their opponent.
func (e *evening) boardOf(a standin.Actor, round int) (standin.Message, standin.Actor) {
	e.Helper()
	for _, board := range e.boards(round) {
		if i := slices.Index(board.Pinged, at(a)); i >= 0 {
			return board.Message, e.players[slices.IndexFunc(e.players, func(p standin.Actor) bool { return at(p) == board.Pinged[1-i] })]
		}
	}
	e.Fatalf("%s has no board in round %d", at(a), round)
	return standin.Message{}, a
}

// playRound finishes a round's matches. In each, the earlier of e.players wins.
func (e *evening) playRound(round int) {
	for _, board := range e.boards(round) {
		for m := e.match(e.now(board.Message)); !m.Over(); m = e.match(e.now(board.Message)) {
			e.playBest(board.Message)
			e.playBest(board.Message)
			e.press(standin.Actor{User: max(m.Players[0], m.Players[1]), Guild: standin.Guild, Channel: standin.Channel}, board.Message, "Resign")
		}
	}
	e.pass(0)
}

// stored returns the tournament as it is now.
func (e *evening) stored() *tournament.Tournament {
	return Must(e.Store.Tournament(e.Context(), buttonID(e.lobby).Match))
}

// awaitPost lets time go by until a post has this part, which may have to wait for the channel's limit.
func (e *evening) awaitPost(part string) {
	e.Helper()
	for waited := time.Duration(0); len(e.with(part)) == 0; waited += time.Second {
		if waited > time.Minute {
			e.Fatalf("no post says %q", part)
		}
		e.pass(time.Second)
	}
}

// posted checks that one post has the first part, and that it has the others too.
func (e *evening) posted(part string, parts ...string) {
	e.Helper()
	e.awaitPost(part)
	posts := e.with(part)
	equal(e, "posts that say "+part, len(posts), 1)
	reply{e, posts}.says(parts...)
}

// settled checks that nothing is left stuck.
func (e *evening) settled() {
	e.Helper()
	e.wait(ChannelWindow + time.Second)
	for _, table := range []string{"tournaments WHERE NOT settled", "matches WHERE status = 'live'", "rated_players"} {
		equal(e, "rows in "+table, len(e.db().Rows("SELECT 1 FROM "+table)), 0)
	}
}

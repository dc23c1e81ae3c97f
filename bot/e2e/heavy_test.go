package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games/cards"
)

func TestAGameIsSolvedOnce(t *testing.T) {
	var solves atomic.Int64
	h := start(t, with(nim{bytes: 152 << 20, onSolve: func(context.Context) { solves.Add(1) }}))
	board := h.say(h.alice, "/play nim stones:40").message()
	h.press(h.alice, board, "Hint", "Hint", "1", "Hint", "2", "Hint", "3", "Hint", "Undo", "Resign", "Review").says("review.png")
	equal(t, "solves", solves.Load(), 1)
}

func TestOnlyWhoeverFloodsWaits(t *testing.T) {
	release, running := make(chan struct{}), &atomic.Int64{}
	h := start(t, with(fullPack(release, running)))
	lost := h.say(h.bob, trap).message()
	var flood []*standin.Interaction
	for range 30 {
		flood = append(flood, Must(h.server.Slash(h.alice, "/solve nim")))
	}
	h.press(h.bob, lost, "Right", "Left", "Review").says("review.png")
	Until(t, "the rest are told", func() bool { return h.Responder.InFlight() == 4 })
	move := Must(h.server.Slash(h.bob, "/play nim stones:20 first:bot"))
	close(release)
	h.await(move).public("to move")
	var answers string
	for _, in := range flood {
		answers += h.await(in).String()
	}
	equal(t, "told to wait", strings.Count(answers, "several large questions"), 26)
	equal(t, "answered", strings.Count(answers, "first player wins"), 4)
}

func TestASlowTransferHoldsUpNoWork(t *testing.T) {
	h := start(t)
	lost, file := h.say(h.bob, trap).message(), tempFile(t, "row.txt", strings.Repeat("1 2 ", 250_000))
	h.press(h.bob, lost, "Right", "Left")
	for part, command := range map[string]string{"/webhooks/": "/strategy ranks:13", "/attachments/": "/solve ends file:" + file} {
		arrived, release := h.hold(part)
		slow := Must(h.server.Slash(h.alice, command))
		<-arrived
		h.press(h.bob, lost, "Review").says("review.png")
		h.say(h.bob, "/solve ends file:"+file).public("500000 to 250000")
		release(nil)
		h.await(slow).public("player wins")
	}
}

// fullPack is a game whose solve claims a 52-card pack's memory, and lasts
// until release is closed.
func fullPack(release <-chan struct{}, running *atomic.Int64) nim {
	bytes := Must(cards.New(cards.Variant{Ranks: 13, Copies: 4, Limit: 182})).SolveBytes()
	return nim{bytes: bytes, onSolve: func(ctx context.Context) {
		running.Add(1)
		select {
		case <-release:
		case <-ctx.Done():
		}
	}}
}

func TestHeavyWorkIsDeferredAndDelaysNobodyElse(t *testing.T) {
	release, running := make(chan struct{}), &atomic.Int64{}
	h := start(t, with(fullPack(release, running)))
	elsewhere := h.say(in(h.bob, 7), trap).message()
	var waiting []*standin.Interaction
	for i := range 17 {
		waiting = append(waiting, Must(h.server.Slash(h.server.Actor(fmt.Sprint("p", i)), "/play nim first:bot")))
	}
	Until(t, "the queue is full", func() bool { return h.Queue.Depth() == 17 && running.Load() > 0 })
	h.press(in(h.bob, 7), elsewhere, "Left").says("took 1")
	h.press(in(h.bob, 7), elsewhere, "Resign", "Review").says("review.png", "winning after every move", "resigned")
	equal(t, "heavy solves at once", running.Load(), 1)

	h.pass(discord.DeferAfter)
	for _, in := range waiting {
		<-in.Answered()
	}
	h.pass(time.Minute)
	close(release)
	public := 0
	for _, in := range waiting { // all but one turn out private, behind a public placeholder
		r := h.await(in).says("to move")
		if _, stays := h.server.Message(r.events[0].ID); stays != (r.message().OnlyFor == 0) {
			t.Fatalf("the placeholder does not suit the reply: %+v", r.events)
		} else if stays {
			public++
		}
	}
	equal(t, "public games", public, 1)
}

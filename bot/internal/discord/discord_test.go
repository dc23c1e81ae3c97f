package discord

import (
	"bytes"
	"context"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestMain(m *testing.M) { os.Exit(RunWithoutLeaks(m)) }

// A rig is a gateway on the stand-in. Its pauses move the clock instead of waiting.
type rig struct {
	*testing.T
	clock     *clockwork.FakeClock
	server    *Server
	gateway   *Gateway
	responder *Responder
	stopped   chan error
	handle    func(*Interaction) Reply

	mu       sync.Mutex
	pauses   []time.Duration
	finished map[snowflake.ID]bool
	log      bytes.Buffer
}

func newRig(t *testing.T, config standin.Config, adjust ...func(*Config)) *rig {
	t.Parallel()
	r := &rig{T: t, clock: clockwork.NewFakeClock(), stopped: make(chan error, 1), finished: map[snowflake.ID]bool{}}
	config.Clock = r.clock
	r.server = Start(t, config)
	settings := Config{
		Token: standin.Token, APIURL: r.server.URL(), Clock: r.clock, Log: slog.New(slog.NewTextHandler(r, nil)),
		Sleep: func(ctx context.Context, d time.Duration) error {
			r.with(func() { r.pauses = append(r.pauses, d) })
			r.clock.Advance(d)
			return ctx.Err()
		},
	}
	for _, f := range adjust {
		f(&settings)
	}
	client := New(settings)
	t.Cleanup(client.Close)
	r.gateway = client.Gateway(GatewayConfig{
		AddHandler:  func(s *discordgo.Session) { s.AddHandler(r.onEvent) },
		Reconnected: func() {},
	})
	r.responder = client.Responder(ResponderConfig{Answered: func(time.Duration) {}, Finished: r.finish})
	t.Cleanup(r.responder.Drain)
	return r
}

func (r *rig) with(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

func (r *rig) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte("interaction-token")) || bytes.Contains(p, []byte(standin.Token)) {
		r.Errorf("a token is in the log: %s", p)
	}
	r.with(func() { r.log.Write(p) })
	return len(p), nil
}

func (r *rig) logged(text string) (found bool) {
	r.with(func() { found = strings.Contains(r.log.String(), text) })
	return found
}

func (r *rig) receive(in *Interaction, overloaded bool) func(context.Context) Reply {
	handle := func(*Interaction) Reply { return text(Private, "busy") }
	if !overloaded {
		r.with(func() { handle = r.handle })
	}
	return func(context.Context) Reply { return handle(in) }
}

func (r *rig) onEvent(_ *discordgo.Session, e *discordgo.Event) {
	if e.Type == "INTERACTION_CREATE" {
		r.responder.Respond(Must(DecodeInteraction(e, r.clock.Now())), r.receive)
	}
}

func (r *rig) finish(id snowflake.ID) { r.with(func() { r.finished[id] = true }) }

func text(place Place, s string) Reply { return Reply{Place: place, Message: Message{Text: s}} }

func (r *rig) run() *rig {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { r.stopped <- r.gateway.Run(ctx) })
	r.Cleanup(func() { cancel(); running.Wait() })
	return r
}

// awaitSession returns once every shard has come up so many times.
func (r *rig) awaitSession(n int) *rig {
	r.Helper()
	Until(r, "the shards are up", func() bool {
		shards := r.gateway.Shards()
		for _, s := range shards {
			if !s.Up || s.Session < n {
				return false
			}
		}
		return len(shards) > 0
	})
	if r.status().Registrations == 0 {
		commands := []Command{{Name: "go", Description: "-"}, {Name: "Menu", MenuLabel: "Menu"}}
		Must(r.gateway.Register(r.Context(), Application{ID: standin.App}, 0, commands, nil))
	}
	return r
}

func (r *rig) status() (status standin.Status) {
	r.server.Await(nil, func(s standin.Status) bool { status = s; return true })
	return status
}

func (r *rig) command() *standin.Interaction {
	return Must(r.server.Slash(r.server.Actor("ann"), "/go"))
}

// await describes what came of an interaction, such as "posted private hi".
func (r *rig) await(in *standin.Interaction) string {
	r.Helper()
	Until(r, "the interaction is finished", func() (done bool) {
		r.with(func() { done = r.finished[in.ID] })
		return done
	})
	var events []string
	for _, e := range in.Events() {
		words := string(e.Kind)
		if e.OnlyFor != 0 {
			words += " private"
		}
		events = append(events, strings.TrimSpace(words+" "+e.Content))
	}
	return strings.Join(events, ", ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

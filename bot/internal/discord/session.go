package discord

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

var errHandshake = errors.New("the handshake timed out")

// A session is a discordgo session, which gets a new socket each time that it is opened.
// Opening it again resumes it.
type session struct {
	*discordgo.Session
	client *Client
	// name is the address that discordgo believes it dials, and by which its log names the session.
	name            string
	socket          *socket
	ready           chan struct{} // gets a token at READY and at RESUMED
	disconnected    chan struct{} // gets a token when discordgo has let go of its socket
	resumeURL       atomic.Value  // a string, from READY
	lastEvent       atomic.Int64
	mayBeDeadlocked bool
	isOpen          bool // discordgo holds a socket, though that may have failed
}

func (g *Gateway) newSession(shard, shardCount int) *session {
	s := &session{
		client:       g.Client,
		name:         "ws://" + rand.Text() + ".invalid/",
		ready:        make(chan struct{}, 1),
		disconnected: make(chan struct{}, 1),
	}
	s.Session, _ = discordgo.New("Bot " + g.Token) // it has no way to fail
	s.ShardID = shard
	s.ShardCount = shardCount
	s.Identify.Intents = discordgo.IntentsGuilds
	s.Client = &http.Client{Transport: gatewayAnswer(s.name)}
	s.StateEnabled = false           // nothing here reads its cache
	s.ShouldReconnectOnError = false // it would retry a bad token for ever
	s.SyncEvents = true              // servers are joined and left in order
	s.Compress = false
	s.LogLevel = discordgo.LogWarning

	g.config.AddHandler(s.Session)
	s.AddHandler(s.noteEvent)
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(s.disconnected) })
	return s
}

// A gatewayAnswer answers discordgo's one request, which is for the gateway's address.
type gatewayAnswer string

func (address gatewayAnswer) RoundTrip(*http.Request) (*http.Response, error) {
	body := strings.NewReader(`{"url":"` + string(address) + `"}`)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(body)}, nil
}

func (s *session) noteEvent(_ *discordgo.Session, e *discordgo.Event) {
	s.lastEvent.Store(e.Sequence)
	switch e.Type {
	case "READY":
		s.resumeURL.Store(Decode[Ready](e).ResumeURL)
		signal(s.ready)
	case "RESUMED":
		signal(s.ready)
	}
}

// signal leaves a token in a channel, unless one is there.
func signal(tokens chan struct{}) {
	select {
	case tokens <- struct{}{}:
	default:
	}
}

// discard takes out a token that an earlier socket left.
func discard(tokens chan struct{}) {
	select {
	case <-tokens:
	default:
	}
}

// open connects to an address, and returns once events are flowing.
func (s *session) open(ctx context.Context, address *url.URL) error {
	socket := newSocket(s.client, address)
	s.socket = socket
	s.Dialer = socket.dialer()
	watchLog(s.name, socket)
	discard(s.ready)
	discard(s.disconnected)

	// Op 7 in a handshake deadlocks Open, which has no timeout of its own.
	timedOut := s.client.Clock.NewTimer(s.client.Timeouts.Handshake)
	defer timedOut.Stop()
	opened := make(chan error, 1)
	go func() { opened <- s.Open() }()

	select {
	case err := <-opened:
		s.isOpen = err == nil
		if err != nil {
			socket.fail(err)
		}
	case <-timedOut.Chan():
		socket.fail(errHandshake)
		select {
		case err := <-opened: // it was only waiting for the network
			s.isOpen = err == nil
		case <-time.After(time.Second):
			s.mayBeDeadlocked = true
		}
	case <-ctx.Done():
		socket.fail(ctx.Err())
	}

	// A resume first replays what was missed, so Open returns before RESUMED.
	select {
	case <-s.ready:
	case <-socket.alive.Done():
	case <-timedOut.Chan():
		socket.fail(errHandshake)
	case <-ctx.Done():
		socket.fail(ctx.Err())
	}
	return context.Cause(socket.alive)
}

// wait blocks until the socket of an open session fails, and returns why. If ctx ends
// first, it ends the session.
func (s *session) wait(ctx context.Context) error {
	select {
	case <-s.socket.alive.Done():
	case <-ctx.Done():
		s.socket.sayGoodbye()
		s.socket.fail(ctx.Err())
	}
	return context.Cause(s.socket.alive)
}

// awaitClose returns once the session can be opened again. discordgo takes a second to close.
func (s *session) awaitClose(ctx context.Context) {
	if !s.isOpen {
		return
	}
	select {
	case <-s.disconnected:
	case <-ctx.Done():
	}
	s.isOpen = false
}

// resumeAddress returns where to resume, or nil if READY never came. It takes Discord's
// answer only if that has the first address's scheme, so that the token never goes out
// unencrypted because READY said so.
func (s *session) resumeAddress(first *url.URL) *url.URL {
	given, wasReady := s.resumeURL.Load().(string)
	if !wasReady {
		return nil
	}
	address, err := url.Parse(given)
	if err != nil || address.Scheme != first.Scheme {
		return first
	}
	return address
}

// discordgo tells only its Logger why a read failed, close code and all. There is one Logger
// for the process, so it needs these to find the socket.
var (
	setLogger     sync.Once
	socketsByName sync.Map
)

// watchLog fails a socket with any error that discordgo logs about the session of this name.
// Nothing else of that log is kept, since it can hold tokens.
func watchLog(name string, s *socket) {
	setLogger.Do(func() {
		discordgo.Logger = func(_, _ int, _ string, args ...any) {
			if len(args) != 2 {
				return
			}
			address, _ := args[0].(string)
			name, _, _ := strings.Cut(address, "?")
			failed, found := socketsByName.Load(name)
			if err, isError := args[1].(error); isError && found {
				failed.(*socket).fail(err)
			}
		}
	})

	socketsByName.Store(name, s)
	context.AfterFunc(s.alive, func() { socketsByName.CompareAndDelete(name, s) })
}

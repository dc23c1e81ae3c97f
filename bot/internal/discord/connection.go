package discord

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"
)

const (
	// handshakeLimit bounds the dial, and then the wait for Hello.
	// READY may take as long as it likes.
	handshakeLimit = 30 * time.Second
	// loginAnswerLimit replaces [Timeouts.Heartbeat] while Discord is busy with a login.
	loginAnswerLimit = time.Minute
)

var errHandshake = errors.New("the handshake timed out")

// A session is what it takes to resume. Its zero value is none.
type session struct {
	ID  string `json:"session_id"`
	URL string `json:"resume_gateway_url"`
	seq int64
}

// A connection is one connection to the gateway, with a discordgo session of its own:
// a used one would resume at the first address, and only after a second's sleep.
type connection struct {
	shard  *shard
	socket *socket
	// probes keeps confirm to about half of the 120 sends that a minute allows.
	probes *rate.Limiter
	ready  chan struct{} // closed at READY or RESUMED
	lost   chan error    // has room for the first reason
	seq    atomic.Int64

	mu      sync.Mutex // held while an event is handled
	session session
	up      bool
	closed  bool
}

// newConnection returns a connection that will resume this session, if it is one.
func newConnection(s *shard, resume session) *connection {
	c := &connection{shard: s, session: resume, probes: rate.NewLimiter(1, 5), ready: make(chan struct{}), lost: make(chan error, 1)}
	c.seq.Store(resume.seq)
	return c
}

// open connects, and returns once events are flowing.
func (c *connection) open(ctx context.Context) (err error) {
	if c.socket, err = c.shard.dial(ctx, c.address()); err != nil {
		return err
	}
	watchdog := c.shard.Clock.NewTimer(handshakeLimit)
	defer watchdog.Stop()
	greeted := make(chan struct{})
	go c.shard.logPanic(func() {
		if err := c.newSession().Open(); err != nil {
			_ = c.fail(err)
			return
		}
		close(greeted)
	})
	for limit := watchdog.Chan(); ; {
		select {
		case <-greeted:
			greeted, limit = nil, nil
		case <-c.ready:
			return nil
		case err := <-c.lost:
			return err
		case <-limit:
			return errHandshake
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// address never lets the token go from an encrypted gateway to a plain one.
func (c *connection) address() string {
	if scheme, _, _ := strings.Cut(c.shard.url, ":"); strings.HasPrefix(c.session.URL, scheme+":") {
		return c.session.URL
	}
	return c.shard.url
}

// newSession turns off discordgo's cache, which nothing here reads, its
// unbounded reconnects, and its log, which can hold the token.
func (c *connection) newSession() *discordgo.Session {
	s, _ := discordgo.New("Bot " + c.shard.Token) // it has no way to fail
	s.StateEnabled, s.ShouldReconnectOnError, s.LogLevel = false, false, discordgo.LogError-1
	s.Compress, s.SyncEvents = false, true
	s.Identify.Shard, s.Identify.Intents = &[2]int{c.shard.id, c.shard.count}, discordgo.IntentsGuilds
	s.Client = &http.Client{Transport: relayAddress{}}
	s.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) {
		return &relay{Conn: c.socket.conn.NetConn(), connection: c}, nil
	}}
	// Raw events arrive even when discordgo fails to decode them.
	s.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		c.shard.logPanic(func() { c.receive(e) })
	})
	return s
}

// relayAddress answers discordgo's one request, for the gateway's address.
type relayAddress struct{}

func (relayAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay.invalid"}`))}, nil
}

func (c *connection) receive(e *discordgo.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return // a resume will bring it again
	}
	c.seq.Store(max(c.seq.Load(), e.Sequence))
	if e.Type == "READY" {
		c.session = decode[session](e)
	}
	if c.shard.receive(e) && !c.up {
		c.up = true
		close(c.ready)
	}
}

// logIn sends discordgo's identify, or a resume in its place.
func (c *connection) logIn(identify []byte) error {
	if c.session.ID == "" { // no event can have come yet to change it
		return c.socket.write(identify)
	}
	type resume struct {
		Token   string `json:"token"`
		Session string `json:"session_id"`
		Seq     int64  `json:"seq"`
	}
	return sendPacket(c.socket, opResume, resume{"Bot " + c.shard.Token, c.session.ID, c.seq.Load()})
}

// heartbeat demands an answer. discordgo would wait for five to go missing, by
// when most clocks have run out. If it cannot be sent, the reader learns why,
// and may yet find a close code.
func (c *connection) heartbeat() (answered <-chan struct{}) {
	limit := loginAnswerLimit
	select {
	case <-c.ready:
		limit = c.shard.Timeouts.Heartbeat
	default:
	}
	answered = c.socket.expectAnswer(limit)
	var last *int64 // null before any event
	if seq := c.seq.Load(); seq > 0 {
		last = &seq
	}
	_ = sendPacket(c.socket, opHeartbeat, last)
	return answered
}

func sendPacket[T any](s *socket, op int, data T) error {
	message, err := json.Marshal(packet[T]{op, data})
	if err != nil {
		return err
	}
	return s.write(message)
}

// confirm reports whether an open connection was alive at or after a time. Messages
// are read in order, so any press before the proof has been received.
func (c *connection) confirm(ctx context.Context, since time.Time) bool {
	if c.socket.heardSince(since) {
		return true
	}
	if !c.probes.AllowN(c.shard.Clock.Now(), 1) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, c.shard.Timeouts.Confirm)
	defer cancel()
	select {
	case <-c.heartbeat():
		return true
	case <-c.socket.closed:
	case <-ctx.Done():
	}
	return false
}

// fail notes why the connection went down, unless that is known, and returns err.
func (c *connection) fail(err error) error {
	select {
	case c.lost <- err:
	default:
	}
	return err
}

// wait returns why an open connection went down.
func (c *connection) wait(ctx context.Context) error {
	select {
	case err := <-c.lost:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// close ends the connection, and returns its session as far as that was handled. A
// goodbye ends the session too, so that Discord shows the bot as offline at once.
func (c *connection) close(goodbye bool) session {
	if c.socket != nil {
		c.socket.close(goodbye)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	return session{c.session.ID, c.session.URL, c.seq.Load()}
}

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
	over    bool
}

// newConnection returns a link that will resume this session, if it is one.
func newConnection(s *shard, resume session) *connection {
	l := &connection{shard: s, session: resume, probes: rate.NewLimiter(1, 5), ready: make(chan struct{}), lost: make(chan error, 1)}
	l.seq.Store(resume.seq)
	return l
}

// open connects, and returns once events are flowing.
func (l *connection) open(ctx context.Context) (err error) {
	if l.socket, err = l.shard.dial(ctx, l.address()); err != nil {
		return err
	}
	watchdog := l.shard.Clock.NewTimer(handshakeLimit)
	defer watchdog.Stop()
	greeted := make(chan struct{})
	go func() {
		defer l.shard.survive()
		if err := l.newSession().Open(); err != nil {
			_ = l.fail(err)
			return
		}
		close(greeted)
	}()
	for limit := watchdog.Chan(); ; {
		select {
		case <-greeted:
			greeted, limit = nil, nil
		case <-l.ready:
			return nil
		case err := <-l.lost:
			return err
		case <-limit:
			return errHandshake
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// address never lets the token go from an encrypted gateway to a plain one.
func (l *connection) address() string {
	if scheme, _, _ := strings.Cut(l.shard.url, ":"); strings.HasPrefix(l.session.URL, scheme+":") {
		return l.session.URL
	}
	return l.shard.url
}

// newSession turns off discordgo's cache, which nothing here reads, its
// unbounded reconnects, and its log, which can hold the token.
func (l *connection) newSession() *discordgo.Session {
	s, _ := discordgo.New("Bot " + l.shard.Token) // it has no way to fail
	s.StateEnabled, s.ShouldReconnectOnError, s.LogLevel = false, false, discordgo.LogError-1
	s.Compress, s.SyncEvents = false, true
	s.Identify.Shard, s.Identify.Intents = &[2]int{l.shard.id, l.shard.count}, discordgo.IntentsGuilds
	s.Client = &http.Client{Transport: relayAddress{}}
	s.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) {
		return &relay{Conn: l.socket.conn.NetConn(), connection: l}, nil
	}}
	s.AddHandler(l.receive) // raw events arrive even when discordgo fails to decode them
	return s
}

// relayAddress answers discordgo's one request, for the gateway's address.
type relayAddress struct{}

func (relayAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://relay.invalid"}`))}, nil
}

func (l *connection) receive(_ *discordgo.Session, e *discordgo.Event) {
	defer l.shard.survive()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over {
		return // a resume will bring it again
	}
	l.seq.Store(max(l.seq.Load(), e.Sequence))
	if e.Type == "READY" {
		l.session = decode[session](e)
	}
	if l.shard.receive(e) && !l.up {
		l.up = true
		close(l.ready)
	}
}

// logIn sends discordgo's identify, or a resume in its place.
func (l *connection) logIn(identify []byte) error {
	if l.session.ID == "" { // no event can have come yet to change it
		return l.socket.write(identify)
	}
	type resume struct {
		Token   string `json:"token"`
		Session string `json:"session_id"`
		Seq     int64  `json:"seq"`
	}
	return sendPacket(l.socket, opResume, resume{"Bot " + l.shard.Token, l.session.ID, l.seq.Load()})
}

// heartbeat demands an answer. discordgo would wait for five to go missing, by
// when most clocks have run out. If it cannot be sent, the reader learns why,
// and may yet find a close code.
func (l *connection) heartbeat() (answered <-chan struct{}) {
	limit := loginAnswerLimit
	select {
	case <-l.ready:
		limit = l.shard.Timeouts.Heartbeat
	default:
	}
	answered = l.socket.expect(limit)
	var last *int64 // null before any event
	if seq := l.seq.Load(); seq > 0 {
		last = &seq
	}
	_ = sendPacket(l.socket, opHeartbeat, last)
	return answered
}

func sendPacket[T any](s *socket, op int, data T) error {
	message, err := json.Marshal(packet[T]{op, data})
	if err != nil {
		return err
	}
	return s.write(message)
}

// confirm reports whether an open link was alive at or after a time. Messages
// are read in order, so any press before the proof has been received.
func (l *connection) confirm(ctx context.Context, since time.Time) bool {
	if l.socket.heardSince(since) {
		return true
	}
	if !l.probes.AllowN(l.shard.Clock.Now(), 1) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, l.shard.Timeouts.Confirm)
	defer cancel()
	select {
	case <-l.heartbeat():
		return true
	case <-l.socket.closed:
	case <-ctx.Done():
	}
	return false
}

// fail notes why the link went down, unless that is known, and returns err.
func (l *connection) fail(err error) error {
	select {
	case l.lost <- err:
	default:
	}
	return err
}

// wait returns why an open link went down.
func (l *connection) wait(ctx context.Context) error {
	select {
	case err := <-l.lost:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// close ends the link, and returns its session as far as that was handled. A
// goodbye ends the session too, so that Discord shows the bot as offline at once.
func (l *connection) close(goodbye bool) session {
	if l.socket != nil {
		l.socket.close(goodbye)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.over = true
	return session{l.session.ID, l.session.URL, l.seq.Load()}
}

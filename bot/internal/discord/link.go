package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// handshakeLimit bounds the wait for READY or RESUMED. discordgo has no bound.
const handshakeLimit = 30 * time.Second

var (
	errHandshake      = errors.New("the handshake timed out")
	errInterrupted    = errors.New("the handshake was interrupted")
	errInvalidSession = errors.New("the session is no longer valid")
	errReconnect      = errors.New("a reconnect was requested, or heartbeats went unanswered")
)

// A link is one gateway session, over as many sockets as it takes: the first
// identifies, and the later ones resume.
type link struct {
	shard   *shard
	session *discordgo.Session
	// Signals from discordgo's goroutines, each with room for one.
	ready, closed chan struct{}
	lost          chan error

	mu          sync.Mutex
	socket      *socket
	mayIdentify bool // true until the one identify that was paced
	established bool // there is a session to resume
	listening   bool // discordgo has yet to report the current socket closed
	over        bool
}

func newLink(s *shard) *link {
	l := &link{shard: s, mayIdentify: true, ready: make(chan struct{}, 1), closed: make(chan struct{}, 1), lost: make(chan error, 1)}
	l.session = newSession("Bot "+s.Token, &http.Client{Transport: l})
	l.session.Identify.Shard = &[2]int{s.id, s.count}
	l.session.Identify.Intents = discordgo.IntentsGuilds
	l.session.Compress, l.session.SyncEvents, l.session.LogLevel = false, true, discordgo.LogDebug
	l.session.Dialer = &websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: handshakeLimit, NetDialContext: l.dial}
	// Raw events arrive even when discordgo fails to decode them.
	l.session.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		defer s.survive()
		if s.receive(e) {
			offer(l.ready, struct{}{})
		}
	})
	l.session.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) {
		offer(l.lost, errReconnect)
		offer(l.closed, struct{}{})
	})
	watchLog(l)
	return l
}

// tag tells this link's log messages from those of the others.
func tag(shard *[2]int) string { return fmt.Sprintf("%p", shard) }

// RoundTrip answers discordgo's one request, for the gateway's address, which
// it would send to version 9 at discord.com. It appends a query for version 9
// as well; the fragment swallows that, and carries the link's tag.
func (l *link) RoundTrip(*http.Request) (*http.Response, error) {
	address := strings.TrimRight(l.shard.url, "/") + "/?v=10&encoding=json#" + tag(l.session.Identify.Shard)
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(fmt.Sprintf(`{"url":%q}`, address)))}, nil
}

// dial keeps hold of the socket, since closing it is the only way to interrupt
// discordgo. Its eager keep-alives find an idle, dead network in ten seconds.
func (l *link) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 3 * time.Second, Interval: 2 * time.Second, Count: 3}}
	conn, err := dialer.DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over {
		return nil, errors.Join(net.ErrClosed, conn.Close())
	}
	l.socket = &socket{Conn: conn, wrote: make(chan struct{}, 1)}
	return l.socket, nil
}

// open connects, and returns once events are flowing.
func (l *link) open(ctx context.Context) error {
	discard(l.ready)
	discard(l.closed)
	discard(l.lost)
	watchdog := l.shard.Clock.NewTimer(handshakeLimit)
	defer watchdog.Stop()
	opened := make(chan error, 1)
	go func() {
		err := errInterrupted // unless Open returns: see interceptLog
		defer func() { opened <- err }()
		defer l.shard.survive()
		err = l.session.Open()
	}()

	var ready chan struct{} // nil, and so silent, until Open has returned
	var lost chan error
	for {
		select {
		case err := <-opened:
			if err != nil {
				return err
			}
			ready, lost, l.listening = l.ready, l.lost, true
		case <-ready:
			l.established = true
			l.shard.setUp(l.shard.id, true)
			return nil
		case err := <-lost:
			return err
		case <-watchdog.Chan():
			return errHandshake
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// wait returns why an open link went down.
func (l *link) wait(ctx context.Context) error {
	select {
	case err := <-l.lost:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// resumable reports whether the link may be opened again after failing with
// err. It waits for discordgo to let go of the old socket.
func (l *link) resumable(ctx context.Context, err error) bool {
	const invalidSequence, sessionTimedOut = 4007, 4009
	l.mu.Lock()
	over := l.over
	l.mu.Unlock()
	if code := closeCode(err); over || !l.established || code == invalidSequence || code == sessionTimedOut ||
		errors.Is(err, errHandshake) || errors.Is(err, errInterrupted) {
		return false
	}
	if l.listening {
		select {
		case <-l.closed:
			l.listening = false
		case <-ctx.Done():
		}
	}
	return !l.listening
}

// identifying is called just before discordgo identifies. It answers an invalid
// session by doing so again at once, which could use up the day's allowance in
// a second; so any identify but the first finds its socket closed.
func (l *link) identifying() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.mayIdentify {
		l.over = true
		offer(l.lost, errInvalidSession)
		_ = l.socket.Close()
	}
	l.mayIdentify = false
}

// close ends the link for good, with a goodbye if it is up, so that Discord
// shows the bot as offline at once. discordgo sleeps for a second after
// sending that, which is not worth waiting for.
func (l *link) close() {
	defer unwatchLog(l)
	l.mu.Lock()
	socket, polite := l.socket, l.listening && !l.over && len(l.closed) == 0
	l.over = true
	l.mu.Unlock()
	if socket == nil {
		return
	}
	if polite && socket.SetWriteDeadline(time.Now().Add(time.Second)) == nil {
		discard(socket.wrote)
		go l.session.Close()
		select {
		case <-socket.wrote:
		case <-l.closed:
		}
	}
	_ = socket.Close()
}

func offer[T any](c chan<- T, v T) {
	select {
	case c <- v:
	default:
	}
}

func discard[T any](c <-chan T) {
	select {
	case <-c:
	default:
	}
}

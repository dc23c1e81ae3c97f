package discord

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"
)

var (
	errInvalidSession = errors.New("the session is no longer valid")
	errReconnect      = errors.New("a reconnect was requested")
)

// A socket is the network connection under a discordgo session, which gets it through its
// Dialer. It passes everything on but for two writes that would harm users, and knows when
// it last heard from Discord. It does its own TLS, so that it can see those writes.
type socket struct {
	net.Conn // the TCP connection, once it is dialled
	client   *Client
	address  *url.URL
	stream   io.ReadWriter // the TCP connection, or TLS over it

	// alive ends when the socket fails. Its cause is the first error given to fail.
	alive context.Context
	fail  context.CancelCauseFunc
	// probes keeps confirm to about half of the 120 sends that a minute allows.
	probes *rate.Limiter

	writing            sync.Mutex
	upgraded, loggedIn bool
	// mayResume is set if the last read could be an op 9 that allows a resume, which discordgo ignores.
	mayResume atomic.Bool

	mu      sync.Mutex
	heard   time.Time
	awaited chan struct{} // closes once a heartbeat is answered; nil if none is out
	arrived chan struct{} // awaited, from when the answer is read until it is handled
}

func newSocket(client *Client, address *url.URL) *socket {
	s := &socket{client: client, address: address, probes: rate.NewLimiter(1, 5)}
	s.alive, s.fail = context.WithCancelCause(context.Background())
	return s
}

// dialer returns the Dialer for one call of discordgo's Open.
func (s *socket) dialer() *websocket.Dialer {
	return &websocket.Dialer{Proxy: s.route, NetDialContext: s.dial}
}

// route points the request for a websocket at the socket's address, and picks its proxy.
// discordgo itself would ask for version 9, and would resume at the address that it first used.
func (s *socket) route(request *http.Request) (proxy *url.URL, err error) {
	scheme, port := "http", "80"
	if s.address.Scheme == "wss" {
		scheme, port = "https", "443"
	}

	request.Host = s.address.Host
	*request.URL = url.URL{
		Scheme:   scheme,
		Host:     net.JoinHostPort(s.address.Hostname(), cmp.Or(s.address.Port(), port)),
		Path:     strings.TrimRight(s.address.Path, "/") + "/",
		RawQuery: "v=10&encoding=json",
	}
	proxy, err = s.client.proxy(request)
	request.URL.Scheme = "http" // Write adds the TLS
	return proxy, err
}

// dial uses eager keep-alives, which find an idle, dead network in ten seconds.
func (s *socket) dial(_ context.Context, network, host string) (net.Conn, error) {
	keepAlive := net.KeepAliveConfig{Enable: true, Idle: 3 * time.Second, Interval: 2 * time.Second, Count: 3}
	dialer := net.Dialer{KeepAliveConfig: keepAlive}
	tcp, err := dialer.DialContext(s.alive, network, host)
	if err != nil {
		return nil, err
	}

	s.Conn = tcp
	s.stream = tcp
	context.AfterFunc(s.alive, func() { _ = tcp.Close() })
	return s, nil
}

// Write takes a proxy's handshake, the request for a websocket, and then one whole frame a call.
func (s *socket) Write(p []byte) (int, error) {
	s.writing.Lock()
	defer s.writing.Unlock()

	if s.upgraded {
		s.inspect(p)
	} else if bytes.HasPrefix(p, []byte("GET ")) {
		s.upgraded = true
		if s.address.Scheme == "wss" {
			s.stream = tls.Client(s.Conn, &tls.Config{ServerName: s.address.Hostname(), RootCAs: s.client.roots})
		}
	}

	if err := context.Cause(s.alive); err != nil {
		return 0, err
	}
	return s.stream.Write(p)
}

// inspect fails the socket in place of sending a harmful frame.
func (s *socket) inspect(frame []byte) {
	switch {
	case frame[0] == finalFrame|websocket.CloseMessage:
		// discordgo closes with 1000 after any error, which would end the session. If the
		// socket has not failed already, discordgo is closing it for op 7.
		s.fail(errReconnect)
	case frame[0] == finalFrame|websocket.PongMessage:
	case isHeartbeat(frame):
		s.expectAnswer()
	case s.loggedIn && s.mayResume.Load():
		s.fail(errReconnect)
	case s.loggedIn:
		// discordgo answers op 9 by logging in again at once, however often it comes.
		s.fail(errInvalidSession)
	default:
		s.loggedIn = true
	}
}

// Read counts any data as the answer to a heartbeat. discordgo reads again only once it has
// handled what came before, so only then is the answer announced.
func (s *socket) Read(p []byte) (int, error) {
	s.mu.Lock()
	if s.arrived != nil {
		close(s.arrived)
		s.arrived = nil
	}
	s.mu.Unlock()

	n, err := s.stream.Read(p)
	if n == 0 {
		return 0, err
	}
	s.mayResume.Store(bytes.Contains(p[:n], []byte(`"d":true`)))

	s.mu.Lock()
	defer s.mu.Unlock()
	s.heard = s.client.Clock.Now()
	if s.awaited != nil {
		s.arrived = s.awaited
		s.awaited = nil
		_ = s.SetReadDeadline(time.Time{}) // it fails only on a closed socket
	}
	return n, err
}

// expectAnswer makes the socket fail unless it reads something in time. discordgo would wait
// for five heartbeats to go missing, by when most players' clocks have run out. If an answer
// is awaited already, that deadline stands.
func (s *socket) expectAnswer() (answered <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.awaited == nil {
		s.awaited = make(chan struct{})
		_ = s.SetReadDeadline(time.Now().Add(s.client.Timeouts.Heartbeat))
	}
	return s.awaited
}

// confirm reports whether the socket was alive at or after a time. If it has read nothing
// since, it asks with a heartbeat, for which discordgo has no method. Messages are read in
// order, so a press that Discord sent before the answer has been received too.
func (s *socket) confirm(ctx context.Context, since time.Time, lastEvent int64) bool {
	s.mu.Lock()
	heard := s.heard
	s.mu.Unlock()
	if !heard.Before(since) {
		return true
	}
	if !s.probes.AllowN(s.client.Clock.Now(), 1) {
		return false
	}

	ctx, cancel := context.WithTimeout(ctx, s.client.Timeouts.Confirm)
	defer cancel()
	answered := s.expectAnswer()
	s.send(websocket.TextMessage, fmt.Appendf(nil, `%s"d":%d}`, heartbeatStart, lastEvent))
	select {
	case <-answered:
		return true
	case <-s.alive.Done():
		return false
	case <-ctx.Done():
		return false
	}
}

// hasLoggedIn reports whether an identify or a resume has been sent.
func (s *socket) hasLoggedIn() bool {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.loggedIn
}

// sayGoodbye ends the session, so that Discord shows the bot as offline at once.
func (s *socket) sayGoodbye() {
	s.send(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
}

// A client's short frame is a flag and its kind, a flag and its length, four bytes of
// mask, and then the message. See RFC 6455, section 5.2.
const (
	finalFrame  = 0x80
	maskedFrame = 0x80
	maskAt      = 2
	messageAt   = 6
)

const heartbeatStart = `{"op":1,`

// send writes a message of under 126 bytes. If that fails, so does discordgo's next read.
func (s *socket) send(kind byte, message []byte) {
	frame := binary.BigEndian.AppendUint32([]byte{finalFrame | kind, maskedFrame | byte(len(message))}, rand.Uint32())
	frame = append(frame, message...)
	toggleMask(frame)

	s.writing.Lock()
	defer s.writing.Unlock()
	_, _ = s.stream.Write(frame)
}

func isHeartbeat(frame []byte) bool {
	frame = bytes.Clone(frame)
	toggleMask(frame)
	return bytes.HasPrefix(frame[messageAt:], []byte(heartbeatStart))
}

func toggleMask(frame []byte) {
	for i := range frame[messageAt:] {
		frame[messageAt+i] ^= frame[maskAt+i%4]
	}
}

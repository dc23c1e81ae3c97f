package standintest

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
)

// A Front serves a stand-in over TLS, with HTTP/2, as Discord does.
type Front struct {
	net.Listener
	URL   string      // what DISCORD_API_URL should be
	Trust *tls.Config // for its clients
	// epoch counts the times that it went silent.
	epoch atomic.Int64
}

// Secure starts a front for the length of a test.
func (s *Server) Secure(tb testing.TB) *Front {
	server := httptest.NewUnstartedServer(s.handler)
	f := &Front{Listener: server.Listener, Trust: &tls.Config{RootCAs: x509.NewCertPool()}}
	server.Listener, server.EnableHTTP2, server.TLS = f, true, &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	server.StartTLS()
	tb.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	f.URL = server.URL + "/api/v10"
	f.Trust.RootCAs.AddCert(server.Certificate())
	return f
}

// Silence leaves the present connections open, and loses all that they are sent.
func (f *Front) Silence() { f.epoch.Add(1) }

// Accept implements [net.Listener].
func (f *Front) Accept() (net.Conn, error) {
	conn, err := f.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return frontConn{conn, f, f.epoch.Load()}, nil
}

type frontConn struct {
	net.Conn
	front *Front
	epoch int64
}

func (c frontConn) Read(p []byte) (int, error) {
	for {
		if n, err := c.Conn.Read(p); err != nil || c.epoch == c.front.epoch.Load() {
			return n, err
		}
	}
}

// Hang never answers, and returns when the caller gives up.
func Hang(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
	_, _ = io.Copy(io.Discard, r.Body) // or the server would not see it go
	<-r.Context().Done()
}

// Bucket lets so many requests through in each window, with Discord's headers,
// and answers the rest with 429. Each value of owner has an allowance of its own.
func Bucket(clock clockwork.Clock, size int, window time.Duration, owner func(*http.Request) string) Fault {
	return namedBucket("abcd1234", clock, size, window, owner)
}

func namedBucket(name string, clock clockwork.Clock, size int, window time.Duration, owner func(*http.Request) string) Fault {
	var mu sync.Mutex
	used, resets := map[string]int{}, map[string]time.Time{}
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		mu.Lock()
		key, now := owner(r), clock.Now()
		if !now.Before(resets[key]) {
			used[key], resets[key] = 0, now.Add(window)
		}
		used[key]++
		left, wait := size-used[key], resets[key].Sub(now).Seconds()
		mu.Unlock()
		w.Header().Set("X-Ratelimit-Bucket", name)
		w.Header().Set("X-Ratelimit-Remaining", fmt.Sprint(max(left, 0)))
		w.Header().Set("X-Ratelimit-Reset-After", fmt.Sprint(wait))
		if left < 0 {
			RateLimit(wait)(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	}
}

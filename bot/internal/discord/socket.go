package discord

import (
	"net"
	"sync"
	"time"
)

// answerLimit is how long Discord may take to answer a heartbeat. discordgo
// would wait for five of them, by when most clocks have run out.
const answerLimit = 10 * time.Second

// A socket is a connection that expects an answer to whatever it sends, and
// tells when it has been written to.
type socket struct {
	net.Conn
	wrote chan struct{}

	mu      sync.Mutex
	waiting bool
}

func (s *socket) Write(p []byte) (int, error) {
	defer offer(s.wrote, struct{}{})
	s.await(true)
	return s.Conn.Write(p)
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if n > 0 {
		s.await(false)
	}
	return n, err
}

func (s *socket) await(waiting bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if waiting == s.waiting {
		return
	}
	var deadline time.Time
	if s.waiting = waiting; waiting {
		deadline = time.Now().Add(answerLimit)
	}
	_ = s.SetReadDeadline(deadline) // it fails only on a closed socket
}

// Package standin is a Discord on loopback: a websocket gateway and a REST API
// with Discord's deadlines, limits and error codes, for as much of it as Sente
// uses. It shares no code with the bot's own wire, so that it can catch its
// mistakes. Tests and `sente try` act on it as Discord's users would.
package standin

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Fixed facts of the stand-in.
const (
	Token                = "stand-in.bot.token"
	App     snowflake.ID = 900 << 22 // the application, and its bot user
	Guild   snowflake.ID = 100 << 22 // the server that the bot starts in
	Channel snowflake.ID = 200 << 22 // where actors start
)

// Config shapes a stand-in. Its zero value is a small, healthy Discord.
type Config struct {
	Clock          clockwork.Clock
	Shards         int // recommended
	MaxConcurrency int
	Identifies     int  // left for the day
	PaceIdentifies bool // refuse those that come within five seconds in one bucket

	// OnEvent is told of each change to a message, in order. It must not call the server.
	OnEvent func(Event)
	// OnViolation is told of each request that breaks one of Discord's rules.
	OnViolation func(problem string)
	// Middleware wraps the whole HTTP server, the gateway's upgrade included.
	Middleware func(http.Handler) http.Handler
}

func (c Config) withDefaults() Config {
	if c.Clock == nil {
		c.Clock = clockwork.NewRealClock()
	}
	c.Shards = max(c.Shards, 1)
	c.MaxConcurrency = max(c.MaxConcurrency, 1)
	c.Identifies = cmp.Or(c.Identifies, 1000)
	return c
}

// A Server is a running stand-in. Goroutines may share it.
type Server struct {
	config  Config
	address string
	http    *http.Server
	serving sync.WaitGroup

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced when a shard or the commands change
	world    World
	users    map[string]snowflake.ID
	channels map[string]snowflake.ID
	uploads  map[string]string // by URL path: the file to serve

	nonces        map[string]nonce
	foreign       map[snowflake.ID]bool // channels that the bot is no member of
	registrations int
	interactions  map[string]*Interaction // by token
	window        time.Time               // when the global rate limit's current second began
	requests      int                     // made with the bot's token in that second

	sockets    map[*Socket]bool
	sessions   map[int]*session // by shard
	shardCount int
	identifies []Identify
	heartbeats int
}

// A World is what people could change on Discord without the bot.
type World struct {
	Settings  Settings
	LastID    snowflake.ID
	Guilds    map[snowflake.ID]bool      // that the bot is a member of
	Barred    map[snowflake.ID]bool      // channels in which the bot may not send
	Commands  map[snowflake.ID][]Command // by server; 0 is global
	Outsiders map[snowflake.ID]bool      // users who are in no server
	Emojis    map[snowflake.ID]Emoji
	Messages  map[snowflake.ID]*Message
}

// With gives the world to a function, which must not call the server.
func (s *Server) With(use func(*World)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(&s.world)
}

// Dispatch sends an event to a server's shard.
func (s *Server) Dispatch(guild snowflake.ID, name string, data map[string]any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.send(guild, name, data)
}

// Start listens on a free loopback port.
func Start(config Config) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}

	config = config.withDefaults()
	s := &Server{
		config:  config,
		address: listener.Addr().String(),

		changed: make(chan struct{}),
		world: World{
			Guilds:    map[snowflake.ID]bool{Guild: true},
			Outsiders: map[snowflake.ID]bool{},
			Barred:    map[snowflake.ID]bool{},
			Commands:  map[snowflake.ID][]Command{},
			Emojis:    map[snowflake.ID]Emoji{},
			Messages:  map[snowflake.ID]*Message{},
		},
		users:    map[string]snowflake.ID{"sente": App},
		channels: map[string]snowflake.ID{"general": Channel},
		uploads:  map[string]string{},

		nonces:       map[string]nonce{},
		foreign:      map[snowflake.ID]bool{},
		interactions: map[string]*Interaction{},

		sockets:    map[*Socket]bool{},
		sessions:   map[int]*session{},
		shardCount: config.Shards,
	}

	handler := s.routes()
	if config.Middleware != nil {
		handler = config.Middleware(handler)
	}
	s.http = &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	s.serving.Go(func() { _ = s.http.Serve(listener) })
	return s, nil
}

// URL returns what DISCORD_API_URL should be.
func (s *Server) URL() string { return "http://" + s.address + "/api/v10" }

// Close stops the server and drops its connections.
func (s *Server) Close() error {
	err := s.http.Close()
	for _, socket := range s.Sockets() {
		socket.Drop()
	}
	s.serving.Wait()
	if errors.Is(err, net.ErrClosed) {
		return nil
	}
	return err
}

// newID returns a snowflake for this moment. The caller holds the lock.
func (s *Server) newID() snowflake.ID {
	const discordEpoch = 1420070400000
	timestamp := snowflake.ID(s.config.Clock.Now().UnixMilli() - discordEpoch)
	s.world.LastID = max(s.world.LastID+1, timestamp<<22)
	return s.world.LastID
}

// announce wakes whoever awaits a change. The caller holds the lock.
func (s *Server) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// Status is what the bot has done to connect.
type Status struct {
	Connected     int // shards with a live session
	Registrations int
	Heartbeats    int
	Identifies    []Identify
}

// Await returns once the status satisfies ready, or with false if stop closes first.
func (s *Server) Await(stop <-chan struct{}, ready func(Status) bool) bool {
	for {
		status, changed := s.status()
		if ready(status) {
			return true
		}
		select {
		case <-changed:
		case <-stop:
			return false
		}
	}
}

// status also returns a channel that is closed when the status next changes.
func (s *Server) status() (status Status, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	status = Status{Registrations: s.registrations, Heartbeats: s.heartbeats, Identifies: s.identifies}
	for _, session := range s.sessions {
		if session.socket != nil {
			status.Connected++
		}
	}
	return status, s.changed
}

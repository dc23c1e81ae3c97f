package standin

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Gateway opcodes.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	OpReconnect      = 7
	OpInvalidSession = 9
	OpHello          = 10
	OpHeartbeatAck   = 11
)

// Gateway close codes.
const (
	stayOpen             = 0
	closeUnknownOpcode   = 4001
	closeDecodeError     = 4002
	closeBadToken        = 4004
	closeInvalidSequence = 4007
	closeInvalidShard    = 4010
	closeInvalidVersion  = 4012
)

// replayable is how many events a session keeps for a resume.
const replayable = 256

// object is a piece of JSON that the stand-in sends.
type object = map[string]any

// An Identify is one attempt to start a session.
type Identify struct {
	Shard, Intents int
	At             time.Time
}

// A session is a shard's stream of events, which can outlast a socket.
type session struct {
	id     string
	socket *Socket  // nil while it waits to be resumed
	seq    int      // of the last event
	recent []object // the last events, for a resume
}

// dispatch sends an event, or keeps it for a resume. The caller holds the lock.
func (sess *session) dispatch(name string, data object) {
	sess.seq++
	frame := object{"op": opDispatch, "s": sess.seq, "t": name, "d": data}
	sess.recent = append(sess.recent, frame)
	if len(sess.recent) > replayable {
		sess.recent = sess.recent[1:]
	}
	if sess.socket != nil {
		sess.socket.write(frame)
	}
}

// Sockets returns the open gateway connections.
func (s *Server) Sockets() []*Socket {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.sockets))
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	socket, err := Upgrade(w, r)
	if err != nil {
		return
	}
	s.mu.Lock()
	s.sockets[socket] = true
	s.mu.Unlock()

	goodbye := false
	defer func() { s.hangUp(socket, goodbye) }()
	if r.URL.RawQuery != "v=10&encoding=json" {
		socket.CloseWith(closeInvalidVersion)
		return
	}

	socket.Send(OpHello, `{"heartbeat_interval":41250}`)
	for {
		op, data, err := socket.Receive()
		if err != nil {
			goodbye = websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway)
			return
		}
		code := s.handleFrame(socket, op, data)
		if code != stayOpen {
			socket.CloseWith(code)
			return
		}
	}
}

// hangUp drops a socket. Its session stays for a resume, unless the bot said goodbye.
func (s *Server) hangUp(socket *Socket, goodbye bool) {
	socket.Drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sockets, socket)
	for shard, sess := range s.sessions {
		if sess.socket != socket {
			continue
		}
		sess.socket = nil
		if goodbye {
			delete(s.sessions, shard)
		}
	}
	s.announce()
}

// handleFrame returns the code to close with, or stayOpen.
func (s *Server) handleFrame(socket *Socket, op int, data json.RawMessage) int {
	switch op {
	case opHeartbeat:
		s.heartbeat(socket)
		return stayOpen
	case opIdentify, opResume:
		return s.logIn(socket, op, data)
	default:
		return closeUnknownOpcode
	}
}

func (s *Server) heartbeat(socket *Socket) {
	socket.Send(OpHeartbeatAck, "null")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heartbeats++
	s.announce()
}

// A login is the data of an identify or a resume.
type login struct {
	Token     string
	SessionID string `json:"session_id"`
	Seq       int
	Intents   int
	Shard     [2]int // its number, and how many there are
}

// logIn handles an identify or a resume, and returns the code to close with, or stayOpen.
func (s *Server) logIn(socket *Socket, op int, data json.RawMessage) int {
	given := login{Shard: [2]int{0, 1}}
	if err := json.Unmarshal(data, &given); err != nil {
		return closeDecodeError
	}
	if strings.TrimPrefix(given.Token, "Bot ") != Token {
		return closeBadToken
	}
	shard, shardCount := given.Shard[0], given.Shard[1]
	if shard < 0 || shard >= shardCount {
		return closeInvalidShard
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.announce()
	if op == opResume {
		return s.resume(socket, given.SessionID, given.Seq)
	}
	return s.identify(socket, Identify{Shard: shard, Intents: given.Intents, At: s.config.Clock.Now()}, shardCount)
}

// identify starts a session, if Discord's limits allow one. The caller holds the lock.
func (s *Server) identify(socket *Socket, attempt Identify, shardCount int) int {
	tooSoon := s.config.PaceIdentifies && slices.ContainsFunc(s.identifies, func(earlier Identify) bool {
		sameBucket := (attempt.Shard-earlier.Shard)%s.config.MaxConcurrency == 0
		return sameBucket && attempt.At.Sub(earlier.At) < 5*time.Second
	})
	s.identifies = append(s.identifies, attempt)

	if len(s.identifies) >= s.config.Identifies {
		s.violation("the day's identifies are used up, which resets the token")
		return closeBadToken
	}
	if socket.resuming {
		s.violation("an identify at the address for resuming")
	}
	if tooSoon {
		s.violation("two identifies in one bucket within five seconds")
		socket.Send(OpInvalidSession, "false")
		return stayOpen
	}

	s.ready(socket, attempt.Shard, shardCount)
	return stayOpen
}

// ready starts a session. The caller holds the lock.
func (s *Server) ready(socket *Socket, shard, shardCount int) {
	sess := &session{id: s.newID().String(), socket: socket}
	s.sessions[shard] = sess
	s.shardCount = shardCount
	guilds := []object{}
	for guild := range s.world.Guilds {
		if guild.Shard(shardCount) == shard {
			guilds = append(guilds, object{"id": guild, "unavailable": true})
		}
	}
	sess.dispatch("READY", object{
		"v":                  10,
		"session_id":         sess.id,
		"resume_gateway_url": socket.resumeURL,
		"guilds":             guilds,
		"user":               object{"id": App, "username": "Sente", "bot": true},
		"application":        object{"id": App},
	})
	for _, guild := range guilds {
		sess.dispatch("GUILD_CREATE", object{"id": guild["id"]})
	}
}

// resume sends again the events after seq. It knows a session only at the address that
// READY gave. The caller holds the lock.
func (s *Server) resume(socket *Socket, id string, seq int) int {
	for _, sess := range s.sessions {
		if sess.id != id {
			continue
		}
		missed := sess.seq - seq
		if missed < 0 {
			return closeInvalidSequence
		}
		if missed > len(sess.recent) || !socket.resuming {
			break
		}

		sess.socket = socket
		for _, frame := range sess.recent[len(sess.recent)-missed:] {
			socket.write(frame)
		}
		sess.dispatch("RESUMED", object{})
		return stayOpen
	}

	socket.Send(OpInvalidSession, "false")
	return stayOpen
}

// send routes an event to a server's shard, and reports whether that has a
// session. The caller holds the lock.
func (s *Server) send(guild snowflake.ID, name string, data object) bool {
	sess, ok := s.sessions[guild.Shard(s.shardCount)]
	if ok {
		sess.dispatch(name, data)
	}
	return ok
}

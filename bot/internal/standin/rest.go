package standin

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// An APIError is one of Discord's error answers.
type APIError struct {
	Status     int     `json:"-"`
	Code       int     `json:"code"`
	Message    string  `json:"message"`
	RetryAfter float64 `json:"retry_after,omitempty"`
	Global     bool    `json:"global,omitempty"`
}

// ServeHTTP writes the error.
func (e *APIError) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(e.Status)
	_ = json.NewEncoder(w).Encode(e)
}

func notFound(code int, what string) *APIError {
	return &APIError{Status: http.StatusNotFound, Code: code, Message: "Unknown " + what}
}

// violation reports that the bot broke one of Discord's rules.
func (s *Server) violation(problem string) {
	if s.config.OnViolation != nil {
		s.config.OnViolation(problem)
	}
}

// invalid reports a violation, and returns Discord's answer to a malformed body.
func (s *Server) invalid(problem error) *APIError {
	s.violation(problem.Error())
	return &APIError{Status: http.StatusBadRequest, Code: 50035, Message: "Invalid Form Body: " + problem.Error()}
}

// An endpoint runs under the lock. It returns its answer, or nil for 204.
type endpoint func(r *http.Request, body Body) (json.Marshaler, *APIError)

// answer lets any value be an endpoint's answer.
type answer[T any] struct{ value T }

func (a answer[T]) MarshalJSON() ([]byte, error) { return json.Marshal(a.value) }

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, path string, e endpoint) { mux.Handle(method+" /api/v10"+path, s.serve(e)) }
	handle("GET", "/gateway", s.gatewayInfo)
	handle("GET", "/gateway/bot", s.asBot(s.gatewayInfo))
	for _, path := range []string{"/applications/{app}/commands", "/applications/{app}/guilds/{guild}/commands"} {
		handle("GET", path, s.asBot(s.getCommands))
		handle("PUT", path, s.asBot(s.putCommands))
	}

	handle("GET", "/applications/{app}/emojis", s.asBot(ownApp(s.listEmojis)))
	handle("POST", "/applications/{app}/emojis", s.asBot(ownApp(s.createEmoji)))

	handle("POST", "/interactions/{id}/{token}/callback", s.callback)
	handle("POST", "/webhooks/{app}/{token}", s.followUp)
	for _, method := range []string{"GET", "PATCH", "DELETE"} {
		handle(method, "/webhooks/{app}/{token}/messages/{message}", s.webhookMessage)
	}

	handle("POST", "/channels/{channel}/messages", s.asBotInChannel(s.postInChannel))
	handle("PATCH", "/channels/{channel}/messages/{message}", s.asBotInChannel(s.editInChannel))
	handle("DELETE", "/channels/{channel}/messages/{message}", s.asBotInChannel(s.editInChannel))

	handle("GET", "/applications/@me", s.asBot(s.application))
	handle("GET", "/users/@me/guilds", s.asBot(s.ownGuilds))

	mux.HandleFunc("GET /gateway/", s.serveGateway)
	mux.HandleFunc("GET /attachments/", s.serveUpload)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.violation("there is no route " + r.Method + " " + r.URL.Path)
		notFound(0, "route").ServeHTTP(w, r)
	})
	return mux
}

// serve reads a request's body, runs an endpoint under the lock, and writes its answer.
func (s *Server) serve(e endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		raw, err := io.ReadAll(r.Body)
		if err != nil {
			return // the caller has gone
		}
		if len(raw) > maxRequest {
			tooLarge := APIError{Status: http.StatusRequestEntityTooLarge, Code: 40005, Message: "Request entity too large"}
			tooLarge.ServeHTTP(w, r)
			s.violation("a request of more than 25 MiB")
			return
		}
		body, err := ParseBody(r.Header.Get("Content-Type"), raw)
		if err != nil {
			s.invalid(err).ServeHTTP(w, r)
			return
		}

		s.mu.Lock()
		result, failure := e(r, body)
		s.mu.Unlock()
		switch {
		case failure != nil:
			failure.ServeHTTP(w, r)
		case result == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(result)
		}
	}
}

// asBot checks the bot's token and the global limit of 50 requests a second.
func (s *Server) asBot(next endpoint) endpoint {
	return func(r *http.Request, body Body) (json.Marshaler, *APIError) {
		if r.Header.Get("Authorization") != "Bot "+Token {
			return nil, &APIError{Status: http.StatusUnauthorized, Message: "401: Unauthorized"}
		}

		now := s.config.Clock.Now()
		if now.Sub(s.window) >= time.Second {
			s.window = now
			s.requests = 0
		}
		s.requests++
		if s.requests > 50 {
			wait := s.window.Add(time.Second).Sub(now).Seconds()
			return nil, &APIError{Status: http.StatusTooManyRequests,
				Message: "You are being rate limited.", RetryAfter: wait, Global: true}
		}
		return next(r, body)
	}
}

func (s *Server) gatewayInfo(r *http.Request, _ Body) (json.Marshaler, *APIError) {
	return answer[object]{object{
		"url":    gatewayURL(r),
		"shards": s.config.Shards,
		"session_start_limit": object{
			"total":           1000,
			"remaining":       s.config.Identifies - len(s.identifies),
			"reset_after":     time.Hour.Milliseconds(),
			"max_concurrency": s.config.MaxConcurrency,
		},
	}}, nil
}

func pathID(r *http.Request, name string) (id snowflake.ID) {
	_, _ = fmt.Sscan(r.PathValue(name), &id) // anything else is 0, which names nothing
	return id
}

func (s *Server) postInChannel(r *http.Request, body Body) (json.Marshaler, *APIError) {
	m := &Message{Channel: pathID(r, "channel")}
	return s.create(m, nil, body)
}

// editInChannel edits or deletes a public message with the bot's token.
func (s *Server) editInChannel(r *http.Request, body Body) (json.Marshaler, *APIError) {
	m, ok := s.world.Messages[pathID(r, "message")]
	if !ok || m.Channel != pathID(r, "channel") || m.OnlyFor != 0 {
		return nil, notFound(10008, "Message")
	}
	if r.Method == http.MethodDelete {
		return s.remove(m, nil)
	}
	return s.edit(m, nil, body)
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	path, ok := s.uploads[r.URL.Path]
	s.mu.Unlock()
	if !ok {
		http.NotFound(w, r)
		return
	}
	http.ServeFile(w, r, path)
}

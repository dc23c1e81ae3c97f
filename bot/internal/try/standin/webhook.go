package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Discord's deadlines for an interaction's token.
const (
	answerWithin = 3 * time.Second
	tokenLife    = 15 * time.Minute
)

// The types of a callback.
const (
	newMessage    = 4
	loading       = 5
	silentAck     = 6
	updateInPlace = 7
)

func (s *Server) callback(r *http.Request, body Body) (json.Marshaler, *APIError) {
	in, ok := s.interactions[r.PathValue("token")]
	switch {
	case ok && in.acknowledged:
		return nil, &APIError{Status: http.StatusBadRequest, Code: 40060, Message: "Interaction has already been acknowledged."}
	case !ok || in.ID != pathID(r, "id") || s.config.Clock.Since(in.created) > answerWithin:
		return nil, notFound(10062, "interaction")
	}
	var callback struct {
		Type int
		Data json.RawMessage
	}
	if err := decodeStrictly(body.JSON, &callback); err != nil {
		return nil, s.invalid(err)
	}
	if body.JSON = callback.Data; body.JSON == nil {
		body.JSON = []byte("{}")
	}
	var failure *APIError
	switch m, pressed := s.messages[in.pressed]; {
	case callback.Type == newMessage || callback.Type == loading:
		m = &Message{Channel: in.actor.Channel, Loading: callback.Type == loading}
		_, failure = s.create(m, in, body)
		in.original = m.ID
	case callback.Type != silentAck && callback.Type != updateInPlace || in.pressed == 0:
		failure = s.invalid(fmt.Errorf("callback type %d does not suit this interaction", callback.Type))
	case callback.Type == silentAck:
		in.original = in.pressed
	case !pressed:
		failure = notFound(10008, "Message")
	default:
		_, failure = s.edit(m, in, body)
		in.original = m.ID
	}
	if failure != nil {
		return nil, failure
	}
	in.acknowledged = true
	close(in.answered)
	if r.URL.Query().Get("with_response") != "true" || s.messages[in.original] == nil {
		return nil, nil
	}
	return answer[object]{object{
		"interaction": object{"id": in.ID, "response_message_ephemeral": in.actor.Muted},
		"resource":    object{"type": callback.Type, "message": s.messages[in.original].receipt()},
	}}, nil
}

func (s *Server) webhookInteraction(r *http.Request) (*Interaction, *APIError) {
	in, ok := s.interactions[r.PathValue("token")]
	switch {
	case !ok || !in.acknowledged || pathID(r, "app") != App:
		return nil, notFound(10015, "Webhook")
	case s.config.Clock.Since(in.created) > tokenLife:
		return nil, &APIError{Status: http.StatusUnauthorized, Code: 50027, Message: "Invalid Webhook Token"}
	}
	return in, nil
}

func (s *Server) followUp(r *http.Request, body Body) (json.Marshaler, *APIError) {
	in, failure := s.webhookInteraction(r)
	if failure != nil {
		return nil, failure
	}
	if m, ok := s.messages[in.original]; ok && m.Loading { // it only fills the placeholder, whoever that is for
		return s.edit(m, in, body)
	}
	if in.followUps++; in.actor.OwnInstall && in.followUps > 5 {
		s.violation("a sixth followup to an interaction of a user install")
		return nil, &APIError{Status: http.StatusBadRequest, Code: 40094, Message: "This interaction has hit the maximum number of follow up messages"}
	}
	return s.create(&Message{Channel: in.actor.Channel}, in, body)
}

func (s *Server) webhookMessage(r *http.Request, body Body) (json.Marshaler, *APIError) {
	in, failure := s.webhookInteraction(r)
	if failure != nil {
		return nil, failure
	}
	id := cmp.Or(pathID(r, "message"), in.original)
	m, ok := s.messages[id]
	switch {
	case !ok || id != in.original && !slices.ContainsFunc(in.events, func(e Event) bool { return e.ID == id }):
		return nil, notFound(10008, "Message")
	case r.Method == http.MethodPatch:
		return s.edit(m, in, body)
	case r.Method == http.MethodDelete:
		return s.remove(m, in)
	default:
		return answer[object]{m.wire()}, nil
	}
}

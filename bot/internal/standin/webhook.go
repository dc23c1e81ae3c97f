package standin

import (
	"cmp"
	"encoding/json"
	"errors"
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

// callback takes the bot's first answer to an interaction.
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
	body.JSON = callback.Data
	if body.JSON == nil {
		body.JSON = []byte("{}")
	}

	if failure := s.applyCallback(in, callback.Type, body); failure != nil {
		return nil, failure
	}
	in.acknowledged = true
	close(in.answered)

	original := s.world.Messages[in.original]
	if r.URL.Query().Get("with_response") != "true" || original == nil {
		return nil, nil
	}
	return answer[object]{object{
		"interaction": object{"id": in.ID, "response_message_ephemeral": in.actor.Muted},
		"resource":    object{"type": callback.Type, "message": original.receipt()},
	}}, nil
}

// applyCallback posts or edits the message that a callback asks for, and makes it the
// interaction's original.
func (s *Server) applyCallback(in *Interaction, callbackType int, body Body) *APIError {
	isPress := in.pressed != 0
	switch {
	case in.typing:
		return s.takeSuggestions(in, callbackType, body)
	case callbackType == newMessage || callbackType == loading:
		m := &Message{Channel: in.actor.Channel, Loading: callbackType == loading}
		_, failure := s.create(m, in, body)
		in.original = m.ID
		return failure

	case callbackType == silentAck && isPress:
		in.original = in.pressed
		return nil

	case callbackType == updateInPlace && isPress:
		m, ok := s.world.Messages[in.pressed]
		if !ok {
			return notFound(10008, "Message")
		}
		_, failure := s.edit(m, in, body)
		in.original = m.ID
		return failure

	default:
		return s.invalid(fmt.Errorf("callback type %d does not suit this interaction", callbackType))
	}
}

// takeSuggestions notes them as the lines of a message that is never posted.
func (s *Server) takeSuggestions(in *Interaction, callbackType int, body Body) *APIError {
	const suggestions = 8
	var data struct{ Choices []Command }
	if err := decodeStrictly(body.JSON, &data); err != nil || callbackType != suggestions ||
		data.Choices == nil || len(data.Choices) > 25 {
		return s.invalid(errors.Join(err, errors.New("an option that is being typed takes only up to 25 choices")))
	}
	in.events = append(in.events, Event{Message: Message{Content: names(data.Choices)}})
	return nil
}

// webhookInteraction returns the interaction whose token a request uses, if that token works.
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

	// After a deferral, the first followup only fills the placeholder, whoever that is for.
	if m, ok := s.world.Messages[in.original]; ok && m.Loading {
		return s.edit(m, in, body)
	}

	in.followUps++
	if in.actor.OwnInstall && in.followUps > 5 {
		s.violation("a sixth followup to an interaction of a user install")
		return nil, &APIError{Status: http.StatusBadRequest, Code: 40094,
			Message: "This interaction has hit the maximum number of follow up messages"}
	}
	return s.create(&Message{Channel: in.actor.Channel}, in, body)
}

// webhookMessage gets, edits or deletes a message with an interaction's token.
func (s *Server) webhookMessage(r *http.Request, body Body) (json.Marshaler, *APIError) {
	in, failure := s.webhookInteraction(r)
	if failure != nil {
		return nil, failure
	}

	id := cmp.Or(pathID(r, "message"), in.original) // "@original" reads as 0
	m, exists := s.world.Messages[id]
	belongsToToken := id == in.original || slices.ContainsFunc(in.events, func(e Event) bool { return e.ID == id })
	if !exists || !belongsToToken {
		return nil, notFound(10008, "Message")
	}

	switch r.Method {
	case http.MethodPatch:
		return s.edit(m, in, body)
	case http.MethodDelete:
		return s.remove(m, in)
	default:
		return answer[object]{m.wire()}, nil
	}
}

package standin

import (
	"cmp"
	"strings"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// ChannelNamed returns the channel with this name. The first is "general".
func (s *Server) ChannelNamed(name string) snowflake.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	name = strings.ToLower(name)
	if s.channels[name] == 0 {
		s.channels[name] = s.newID()
	}
	return s.channels[name]
}

// ChannelName returns the name that ChannelNamed was given, if it was.
func (s *Server) ChannelName(id snowflake.ID) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, channel := range s.channels {
		if channel == id {
			return name
		}
	}
	return ""
}

func (a Actor) user() object {
	return object{"id": a.User, "username": cmp.Or(a.Username, "user"), "global_name": orNull(a.GlobalName)}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

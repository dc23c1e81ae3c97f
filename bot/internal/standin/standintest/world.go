package standintest

import (
	"encoding/json"
	"maps"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
)

// Configure changes the application's settings.
func (s *Server) Configure(settings standin.Settings) {
	s.With(func(w *standin.World) { w.Settings = settings })
}

// SetBarred takes away the bot's right to send in a channel, or gives it back.
func (s *Server) SetBarred(channel snowflake.ID, barred bool) {
	s.With(func(w *standin.World) { w.Barred[channel] = barred })
}

// SetCommands registers commands behind the bot's back: in a server, or globally for 0.
func (s *Server) SetCommands(guild snowflake.ID, commands ...standin.Command) {
	s.With(func(w *standin.World) { w.Commands[guild] = commands })
}

// Emojis returns the application's emojis, oldest first.
func (s *Server) Emojis() (emojis []standin.Emoji) {
	s.With(func(w *standin.World) { emojis = w.SortedEmojis() })
	return emojis
}

// RemoveEmoji deletes an emoji, as the application's owner would.
func (s *Server) RemoveEmoji(name string) {
	s.With(func(w *standin.World) {
		maps.DeleteFunc(w.Emojis, func(_ snowflake.ID, e standin.Emoji) bool { return e.Name == name })
	})
}

// Message returns a message as it is now.
func (s *Server) Message(id snowflake.ID) (m standin.Message, found bool) {
	s.With(func(w *standin.World) {
		if stored := w.Messages[id]; stored != nil {
			m, found = *stored, true
		}
	})
	return m, found
}

// Restore puts back a message from an earlier stand-in, as channels outlive bots.
func (s *Server) Restore(m standin.Message) {
	s.With(func(w *standin.World) {
		w.Messages[m.ID] = &m
		w.LastID = max(w.LastID, m.ID)
	})
}

// Delete removes a message, as a moderator would.
func (s *Server) Delete(id snowflake.ID) {
	s.With(func(w *standin.World) { delete(w.Messages, id) })
}

// SetMember adds the bot to a server, or removes it.
func (s *Server) SetMember(guild snowflake.ID, member bool) {
	event := "GUILD_CREATE"
	s.With(func(w *standin.World) {
		w.Guilds[guild] = true
		if !member {
			event = "GUILD_DELETE"
			delete(w.Guilds, guild)
		}
	})
	s.Dispatch(guild, event, map[string]any{"id": guild})
}

// Announce sends any other event, given as a JSON object, to a server's shard.
func (s *Server) Announce(guild snowflake.ID, name, data string) error {
	var fields map[string]any
	err := json.Unmarshal([]byte(data), &fields)
	s.Dispatch(guild, name, fields)
	return err
}

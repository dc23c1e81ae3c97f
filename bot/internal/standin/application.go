package standin

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// The ways in which an application is installed.
const (
	guildInstall = 0
	userInstall  = 1
)

// The contexts in which a command is used.
const (
	inGuild   = 0
	inBotDM   = 1
	inOtherDM = 2
)

// Settings are the application's, in the developer portal.
type Settings struct {
	UserInstalls  bool
	Endpoint      string // if set, no interaction reaches the gateway
	PrivacyPolicy string // its address
}

// Configure changes the settings.
func (s *Server) Configure(settings Settings) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings = settings
}

// SetBarred takes away the bot's right to send in a channel, or gives it back.
func (s *Server) SetBarred(channel snowflake.ID, barred bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.barred[channel] = barred
}

// SetCommands registers commands behind the bot's back: in a server, or globally for 0.
func (s *Server) SetCommands(guild snowflake.ID, commands ...Command) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands[guild] = commands
}

func (s *Server) application(*http.Request, Body) (json.Marshaler, *APIError) {
	installs := object{"0": object{}}
	if s.settings.UserInstalls {
		installs["1"] = object{"oauth2_install_params": object{"scopes": []string{"applications.commands"}}}
	}
	app := object{"id": App, "name": "Sente", "integration_types_config": installs, "interactions_endpoint_url": nil}
	if s.settings.Endpoint != "" {
		app["interactions_endpoint_url"] = s.settings.Endpoint
	}
	if s.settings.PrivacyPolicy != "" {
		app["privacy_policy_url"] = s.settings.PrivacyPolicy
	}
	return answer[object]{app}, nil
}

func (s *Server) ownGuilds(*http.Request, Body) (json.Marshaler, *APIError) {
	guilds := []object{}
	for guild := range s.guilds {
		guilds = append(guilds, object{"id": guild})
	}
	return answer[[]object]{guilds}, nil
}

// checkReplacement checks a new list of commands against the old one, and against the settings.
func (s *Server) checkReplacement(old, commands []Command) *APIError {
	isEntryPoint := func(c Command) bool { return c.Type == EntryPoint }
	if slices.ContainsFunc(old, isEntryPoint) && !slices.ContainsFunc(commands, isEntryPoint) {
		return &APIError{Status: http.StatusBadRequest, Code: 50240, Message: "You cannot remove this app's Entry Point command in a bulk update operation."}
	}

	isForUsers := func(c Command) bool { return slices.Contains(c.Installs, userInstall) }
	if !s.settings.UserInstalls && slices.ContainsFunc(commands, isForUsers) {
		return s.invalid(errors.New("a command has an integration type that the application does not allow"))
	}
	return nil
}

// context returns where an actor is, and by which install they reach the bot.
func (a Actor) context() (context, install int) {
	switch {
	case a.Guild != 0 && a.OwnInstall:
		return inGuild, userInstall
	case a.Guild != 0:
		return inGuild, guildInstall
	case a.OwnInstall:
		return inOtherDM, userInstall
	default:
		return inBotDM, guildInstall
	}
}

// asBotInChannel adds to asBot that the bot must be a member of the channel, and may post there.
func (s *Server) asBotInChannel(next endpoint) endpoint {
	return s.asBot(func(r *http.Request, body Body) (json.Marshaler, *APIError) {
		if s.foreign[pathID(r, "channel")] {
			s.violation("the bot's token was used in a channel that the bot is no member of")
			return nil, &APIError{Status: http.StatusForbidden, Code: 50001, Message: "Missing Access"}
		}
		if s.barred[pathID(r, "channel")] && r.Method == http.MethodPost {
			return nil, &APIError{Status: http.StatusForbidden, Code: 50013, Message: "Missing Permissions"}
		}
		return next(r, body)
	})
}

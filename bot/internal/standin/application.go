package standin

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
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

func (s *Server) application(*http.Request, Body) (json.Marshaler, *APIError) {
	installs := object{"0": object{}}
	if s.world.Settings.UserInstalls {
		installs["1"] = object{"oauth2_install_params": object{"scopes": []string{"applications.commands"}}}
	}
	app := object{"id": App, "name": "Sente", "integration_types_config": installs, "interactions_endpoint_url": nil}
	if s.world.Settings.Endpoint != "" {
		app["interactions_endpoint_url"] = s.world.Settings.Endpoint
	}
	if s.world.Settings.PrivacyPolicy != "" {
		app["privacy_policy_url"] = s.world.Settings.PrivacyPolicy
	}
	return answer[object]{app}, nil
}

func (s *Server) ownGuilds(*http.Request, Body) (json.Marshaler, *APIError) {
	guilds := []object{}
	for guild := range s.world.Guilds {
		guilds = append(guilds, object{"id": guild})
	}
	return answer[[]object]{guilds}, nil
}

// checkReplacement checks a new list of commands against the old one, and against the settings.
func (s *Server) checkReplacement(old, commands []Command) *APIError {
	isEntryPoint := func(c Command) bool { return c.Type == EntryPoint }
	if slices.ContainsFunc(old, isEntryPoint) && !slices.ContainsFunc(commands, isEntryPoint) {
		return &APIError{
			Status: http.StatusBadRequest, Code: 50240,
			Message: "You cannot remove this app's Entry Point command in a bulk update operation.",
		}
	}

	isForUsers := func(c Command) bool { return slices.Contains(c.Installs, userInstall) }
	if !s.world.Settings.UserInstalls && slices.ContainsFunc(commands, isForUsers) {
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
		if s.world.Barred[pathID(r, "channel")] && r.Method == http.MethodPost {
			return nil, &APIError{Status: http.StatusForbidden, Code: 50013, Message: "Missing Permissions"}
		}
		return next(r, body)
	})
}

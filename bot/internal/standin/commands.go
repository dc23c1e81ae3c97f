package standin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// The types of commands, and of their options.
const (
	SlashCommand   = 1
	MessageCommand = 3
	EntryPoint     = 4

	Subcommand    = 1
	textOption    = 3
	integerOption = 4
	booleanOption = 5
	userOption    = 6
	channelOption = 7
	fileOption    = 11
)

// A Command is a registered command, or one of its options or choices.
type Command struct {
	Type         int               `json:"type,omitempty"`
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Description  string            `json:"description,omitempty"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Options      []Command         `json:"options,omitempty"`
	Autocomplete bool              `json:"autocomplete,omitempty"`
	Required     bool              `json:"required,omitempty"`
	Choices      []Command         `json:"choices,omitempty"`
	Value        json.RawMessage   `json:"value,omitempty"`
	Min          *int64            `json:"min_value,omitempty"`
	Max          *int64            `json:"max_value,omitempty"`
	ChannelTypes []int             `json:"channel_types,omitempty"`
	Permissions  string            `json:"default_member_permissions,omitempty"`
	Contexts     []int             `json:"contexts,omitempty"`
	Handler      int               `json:"handler,omitempty"` // of an Entry Point
	Installs     []int             `json:"integration_types,omitempty"`
}

// Commands returns those registered in a server, or globally for 0.
func (s *Server) Commands(guild snowflake.ID) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.world.Commands[guild]
}

// CommandID returns the ID of a server's command, or of a global one for 0. As on Discord,
// it stays the same when the command is registered again.
func CommandID(guild snowflake.ID, name string) snowflake.ID {
	const nineteenDigits = 1 << 60 // as long as Discord's are
	return nineteenDigits + snowflake.ID(crc32.ChecksumIEEE([]byte(guild.String()+name)))
}

// A listedCommand is a command as Discord lists it, and takes it back.
type listedCommand struct {
	Command
	ID snowflake.ID `json:"id"`
}

func (s *Server) getCommands(r *http.Request, _ Body) (json.Marshaler, *APIError) {
	guild := pathID(r, "guild")
	listed := []listedCommand{} // so that the JSON is [], and not null
	for _, c := range s.world.Commands[guild] {
		listed = append(listed, listedCommand{Command: c, ID: CommandID(guild, c.Name)})
	}
	return answer[[]listedCommand]{listed}, nil
}

func (s *Server) putCommands(r *http.Request, body Body) (json.Marshaler, *APIError) {
	guild := pathID(r, "guild")
	outsideGuild := guild != 0 && !s.world.Guilds[guild]
	if pathID(r, "app") != App || outsideGuild {
		return nil, &APIError{Status: http.StatusForbidden, Code: 50001, Message: "Missing Access"}
	}

	var given []listedCommand
	if err := decodeStrictly(body.JSON, &given); err != nil {
		return nil, s.invalid(err)
	}
	var commands []Command
	for _, c := range given {
		commands = append(commands, c.Command)
	}
	if err := checkCommands(commands); err != nil {
		return nil, s.invalid(err)
	}
	if failure := s.checkReplacement(s.world.Commands[guild], commands); failure != nil {
		return nil, failure
	}

	s.world.Commands[guild] = commands
	s.registrations++
	s.announce()
	return s.getCommands(r, body)
}

var slashName = regexp.MustCompile(`^[-_\p{Ll}\p{Lm}\p{Lo}\p{N}]+$`)

const locales = "id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no " +
	"pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko"

func checkCommands(commands []Command) error {
	for i, c := range commands {
		var err error
		switch {
		case slices.ContainsFunc(commands[:i], func(o Command) bool { return o.Name == c.Name && o.Type == c.Type }):
			err = errors.New("it is registered twice")
		case c.Type == MessageCommand && (c.Description != "" || c.Options != nil):
			err = errors.New("a message command has no description or options")
		case c.Type == MessageCommand:
			err = checkTexts(c.Name, c.Names, 32)
		case commandSize(c) > 8000:
			err = fmt.Errorf("it has %d characters", commandSize(c))
		default:
			err = checkSlash(c)
		}
		if err != nil {
			return fmt.Errorf("command %q: %w", c.Name, err)
		}
	}
	return nil
}

// checkSlash checks a slash command or an option, and all that is below it.
func checkSlash(c Command) error {
	for _, name := range texts(c.Name, c.Names) {
		if !slashName.MatchString(name) || length(name) > 32 {
			return fmt.Errorf("the name %q", name)
		}
	}
	if err := checkTexts(c.Description, c.Descriptions, 100); err != nil {
		return err
	}

	if len(c.Options) > 25 || len(c.Choices) > 25 {
		return fmt.Errorf("%q has more than 25 options or choices", c.Name)
	}
	for _, choice := range c.Choices {
		if err := checkTexts(choice.Name, choice.Names, 100); err != nil {
			return err
		}
		isText := bytes.HasPrefix(choice.Value, []byte(`"`))
		wantsText := c.Type == textOption
		if isText != wantsText || !within(len(choice.Value), 1, 100+len(`""`)) {
			return fmt.Errorf("the value of the choice %q", choice.Name)
		}
	}

	for i, o := range c.Options {
		for _, earlier := range c.Options[:i] {
			repeated := earlier.Name == o.Name
			requiredTooLate := o.Required && !earlier.Required
			mixed := (earlier.Type == Subcommand) != (o.Type == Subcommand)
			if repeated || requiredTooLate || mixed {
				return fmt.Errorf("%q is repeated, is required after an optional one, or mixes subcommands with options", o.Name)
			}
		}
		if err := checkSlash(o); err != nil {
			return err
		}
	}
	return nil
}

// texts returns one text in every language that it has.
func texts(english string, translated map[string]string) []string {
	return append(slices.Collect(maps.Values(translated)), english)
}

func checkTexts(english string, translated map[string]string, most int) error {
	for locale := range translated {
		if !slices.Contains(strings.Fields(locales), locale) {
			return fmt.Errorf("%q is not one of Discord's locales", locale)
		}
	}
	for _, text := range texts(english, translated) {
		if !within(length(text), 1, most) {
			return fmt.Errorf("%q is not 1 to %d characters", text, most)
		}
	}
	return nil
}

// commandSize adds up a command's characters, counting each text in the language in which it is longest.
func commandSize(c Command) int {
	longest := func(all []string) (n int) {
		for _, text := range all {
			n = max(n, length(text))
		}
		return n
	}
	n := longest(texts(c.Name, c.Names)) + longest(texts(c.Description, c.Descriptions)) + len(c.Value)
	for _, part := range slices.Concat(c.Options, c.Choices) {
		n += commandSize(part)
	}
	return n
}

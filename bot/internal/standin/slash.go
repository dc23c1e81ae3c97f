package standin

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
)

// Slash sends a command as it is typed, such as "/play ends level:hard". Like
// Discord's client, it refuses what the registered commands do not allow.
func (s *Server) Slash(a Actor, line string) (*Interaction, error) {
	return s.typeCommand(a, line, commandInteraction)
}

// Suggest asks for the values that the bot suggests while a command is still being typed.
func (s *Server) Suggest(a Actor, line string) (*Interaction, error) {
	return s.typeCommand(a, line, typingInteraction)
}

// The types of interaction that carry a command.
const commandInteraction, typingInteraction = 2, 4

func (s *Server) typeCommand(a Actor, line string, interactionType int) (*Interaction, error) {
	name, rest := nextWord(strings.TrimPrefix(line, "/"))
	c, err := s.findCommand(a, SlashCommand, name)
	if err != nil {
		return nil, err
	}

	hasSubcommands := len(c.Options) > 0 && c.Options[0].Type == Subcommand
	if hasSubcommands {
		var word string
		word, rest = nextWord(rest)
		sub, ok := named(c.Options, word)
		if !ok {
			return nil, locale.Refuse("try.subcommand", locale.Args{"Name": name, "List": names(c.Options)})
		}
		c = sub
	}

	resolved := object{"users": object{}, "members": object{}, "channels": object{}, "attachments": object{}}
	options, err := s.parseOptions(c, rest, resolved)
	if err != nil {
		return nil, err
	}
	if hasSubcommands { // a subcommand is sent as the only option, and holds the real ones
		options = []object{{"type": Subcommand, "name": c.Name, "options": options}}
	}
	return s.sendCommand(a, interactionType, object{"type": SlashCommand, "name": name, "options": options, "resolved": resolved})
}

// findCommand returns a command of one type that Discord would offer the actor.
func (s *Server) findCommand(a Actor, commandType int, name string) (Command, error) {
	registered := s.Commands(0)
	if a.Guild != 0 {
		registered = slices.Concat(s.Commands(a.Guild), registered)
	}

	context, install := a.context()
	var offered []Command
	for _, c := range registered {
		suitsContext := c.Contexts == nil || slices.Contains(c.Contexts, context)
		suitsInstall := install != userInstall || slices.Contains(c.Installs, userInstall)
		if c.Type == commandType && suitsContext && suitsInstall {
			offered = append(offered, c)
		}
	}

	c, ok := named(offered, name)
	if !ok {
		return Command{}, locale.Refuse("try.no_command", locale.Args{"Name": name, "List": names(offered)})
	}
	return c, nil
}

func nextWord(s string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(s), " ")
	return word, strings.TrimSpace(rest)
}

func named(list []Command, name string) (Command, bool) {
	for _, c := range list {
		if c.Name == name {
			return c, true
		}
	}
	return Command{}, false
}

func names(list []Command) string {
	var all []string
	for _, c := range list {
		all = append(all, c.Name)
	}
	return strings.Join(all, ", ")
}

var optionName = regexp.MustCompile(`(?:^| )([a-z_]+):`)

// A typedOption is the place in a text where an option is named, as in "level:".
type typedOption struct {
	Command
	start, valueStart int
}

// findOptions finds the names of a command's options in a text. Any other word before
// a colon is part of a value.
func findOptions(c Command, text string) (found []typedOption) {
	for _, at := range optionName.FindAllStringSubmatchIndex(text, -1) {
		name := text[at[2]:at[3]]
		if option, ok := named(c.Options, name); ok {
			found = append(found, typedOption{Command: option, start: at[0], valueStart: at[1]})
		}
	}
	return found
}

// parseOptions reads the options in a text, and adds the users, channels and files that
// they name to resolved.
func (s *Server) parseOptions(c Command, text string, resolved object) ([]object, error) {
	if text == "" {
		return nil, nil
	}
	if len(c.Options) == 0 {
		return nil, locale.Refuse("try.no_options", locale.Args{"Name": c.Name})
	}
	typed := findOptions(c, text)
	startsWithOption := len(typed) > 0 && typed[0].start == 0
	if !startsWithOption {
		return nil, locale.Refuse("try.options", locale.Args{"Name": c.Name, "List": names(c.Options)})
	}

	var given []object
	seen := map[string]bool{}
	for i, option := range typed {
		valueEnd := len(text)
		if i+1 < len(typed) {
			valueEnd = typed[i+1].start
		}
		value, err := s.optionValue(option.Command, strings.TrimSpace(text[option.valueStart:valueEnd]), resolved)
		if err != nil {
			return nil, err
		}

		if seen[option.Name] {
			return nil, locale.Refuse("try.twice", locale.Args{"Name": option.Name})
		}
		seen[option.Name] = true
		given = append(given, object{"type": option.Type, "name": option.Name, "value": value})
	}
	return given, nil
}

// optionValue turns what was typed for an option into its value in JSON.
func (s *Server) optionValue(o Command, text string, resolved object) (json.RawMessage, error) {
	if len(o.Choices) > 0 {
		return choiceValue(o, text)
	}
	if !within(length(text), 1, 6000) {
		return nil, refuseValue(o, "try.length", locale.Int(length(text)))
	}

	switch o.Type {
	case integerOption:
		return integerValue(o, text)

	case booleanOption:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return nil, refuseValue(o, "try.boolean", text)
		}
		return json.Marshal(b)

	case userOption:
		name := strings.TrimPrefix(text, "@")
		if name == "" || strings.Contains(name, " ") {
			return nil, refuseValue(o, "try.user", text)
		}
		id := s.Actor(name).User
		resolved["users"].(object)[id.String()] = object{"id": id, "bot": id == App}
		s.With(func(w *World) {
			if !w.Outsiders[id] {
				resolved["members"].(object)[id.String()] = object{"permissions": "0"}
			}
		})
		return json.Marshal(id)

	case channelOption:
		name := strings.TrimPrefix(text, "#")
		if name == "" || strings.Contains(name, " ") {
			return nil, refuseValue(o, "try.channel", text)
		}
		id := s.ChannelNamed(name)
		resolved["channels"].(object)[id.String()] = object{"id": id, "name": name, "type": 0}
		return json.Marshal(id)

	case fileOption:
		attachment, err := s.Upload(strings.Trim(text, `"'`))
		if err != nil {
			return nil, err
		}
		resolved["attachments"].(object)[fmt.Sprint(attachment["id"])] = attachment
		return json.Marshal(attachment["id"])

	default:
		return json.Marshal(text)
	}
}

// choiceValue takes a choice's value, or its name in any language.
func choiceValue(o Command, text string) (json.RawMessage, error) {
	var offered []string
	for _, choice := range o.Choices {
		value := strings.Trim(string(choice.Value), `"`)
		if text == value || slices.Contains(texts(choice.Name, choice.Names), text) {
			return choice.Value, nil
		}
		offered = append(offered, value)
	}
	return nil, refuseValue(o, "try.choose", strings.Join(offered, ", "))
}

func integerValue(o Command, text string) (json.RawMessage, error) {
	const bits = 54 // Discord's integers go to ±2^53
	n, err := strconv.ParseInt(text, 10, bits)
	switch {
	case err != nil:
		return nil, refuseValue(o, "try.integer", text)
	case o.Min != nil && n < *o.Min:
		return nil, refuseValue(o, "try.least", locale.Int(*o.Min))
	case o.Max != nil && n > *o.Max:
		return nil, refuseValue(o, "try.most", locale.Int(*o.Max))
	default:
		return json.Marshal(n)
	}
}

func refuseValue(o Command, id, detail string) error {
	return locale.Refuse(id, locale.Args{"Name": o.Name, "Detail": detail})
}

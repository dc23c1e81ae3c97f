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
	name, rest := nextWord(strings.TrimPrefix(line, "/"))
	c, err := s.findCommand(a, SlashCommand, name)
	if err != nil {
		return nil, err
	}
	resolved := object{"users": object{}, "channels": object{}, "attachments": object{}}
	data := object{"type": SlashCommand, "name": name, "resolved": resolved}
	holder := data
	if len(c.Options) > 0 && c.Options[0].Type == Subcommand {
		var sub string
		sub, rest = nextWord(rest)
		found, ok := named(c.Options, sub)
		if !ok {
			return nil, locale.Refuse("try.subcommand", locale.Args{"Name": name, "List": names(c.Options)})
		}
		c, holder = found, object{"type": Subcommand, "name": sub}
		data["options"] = []object{holder}
	}
	if holder["options"], err = s.parseOptions(c, rest, resolved); err != nil {
		return nil, err
	}
	return s.sendCommand(a, data)
}

func (s *Server) findCommand(a Actor, kind int, name string) (Command, error) {
	context, install := a.context()
	offered := s.Commands(0)
	if a.Guild != 0 {
		offered = slices.Concat(s.Commands(a.Guild), offered)
	}
	offered = slices.DeleteFunc(slices.Clone(offered), func(c Command) bool {
		return c.Type != kind || c.Contexts != nil && !slices.Contains(c.Contexts, context) ||
			install == userInstall && !slices.Contains(c.Installs, install)
	})
	c, ok := named(offered, name)
	if !ok {
		return c, locale.Refuse("try.no_command", locale.Args{"Name": name, "List": names(offered)})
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

// parseOptions cuts the text at each name of an option. Any other word before a
// colon is part of a value.
func (s *Server) parseOptions(c Command, text string, resolved object) ([]object, error) {
	cuts := slices.DeleteFunc(optionName.FindAllStringSubmatchIndex(text, -1), func(at []int) bool {
		_, ok := named(c.Options, text[at[2]:at[3]])
		return !ok
	})
	if text != "" && len(c.Options) == 0 {
		return nil, locale.Refuse("try.no_options", locale.Args{"Name": c.Name})
	}
	if text != "" && (len(cuts) == 0 || cuts[0][0] > 0) {
		return nil, locale.Refuse("try.options", locale.Args{"Name": c.Name, "List": names(c.Options)})
	}
	var given []object
	for i, at := range cuts {
		end := len(text)
		if i+1 < len(cuts) {
			end = cuts[i+1][0]
		}
		o, _ := named(c.Options, text[at[2]:at[3]])
		value, err := s.optionValue(o, strings.TrimSpace(text[at[1]:end]), resolved)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(given, func(g object) bool { return g["name"] == o.Name }) {
			return nil, locale.Refuse("try.twice", locale.Args{"Name": o.Name})
		}
		given = append(given, object{"type": o.Type, "name": o.Name, "value": value})
	}
	return given, nil
}

func (s *Server) optionValue(o Command, text string, resolved object) (json.RawMessage, error) {
	refuse := func(id, detail string) error { return locale.Refuse(id, locale.Args{"Name": o.Name, "Detail": detail}) }
	var offered []string
	for _, choice := range o.Choices {
		value := strings.Trim(string(choice.Value), `"`)
		if offered = append(offered, value); text == value || slices.Contains(texts(choice.Name, choice.Names), text) {
			return choice.Value, nil
		}
	}
	switch {
	case offered != nil:
		return nil, refuse("try.choose", strings.Join(offered, ", "))
	case !within(length(text), 1, 6000):
		return nil, refuse("try.length", locale.Int(length(text)))
	}
	switch o.Type {
	case integerOption:
		n, err := strconv.ParseInt(text, 10, 54)
		switch {
		case err != nil:
			return nil, refuse("try.integer", text)
		case o.Min != nil && n < *o.Min:
			return nil, refuse("try.least", locale.Int(*o.Min))
		case o.Max != nil && n > *o.Max:
			return nil, refuse("try.most", locale.Int(*o.Max))
		}
		return json.Marshal(n)
	case booleanOption:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return nil, refuse("try.boolean", text)
		}
		return json.Marshal(b)
	case userOption:
		name := strings.TrimPrefix(text, "@")
		if name == "" || strings.Contains(name, " ") {
			return nil, refuse("try.user", text)
		}
		id := s.Actor(name).User
		resolved["users"].(object)[id.String()] = object{"id": id, "bot": id == App}
		return json.Marshal(id)
	case channelOption:
		name := strings.TrimPrefix(text, "#")
		if name == "" || strings.Contains(name, " ") {
			return nil, refuse("try.channel", text)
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

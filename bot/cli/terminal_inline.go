package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/picture"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// ANSI styles.
const (
	boldStyle = "1"
	dimStyle  = "2"
	codeStyle = "36"
	nameStyle = "35"
	reset     = "\x1b[0m"
)

var (
	// inline matches each piece of Markdown that can stand within a line.
	inline = regexp.MustCompile(strings.Join([]string{
		"`(?P<code>[^`]*)`",
		`\*\*(?P<bold>.+?)\*\*`,
		`<@(?P<user>\d+)>`,
		`<#(?P<channel>\d+)>`,
		`<(?P<command>/[^:<>]+):\d+>`,
		`<t:(?P<seconds>\d+):(?P<format>[RTt])>`,
		`(?P<emojis><:\w+:\d+>(?: ?<:\w+:\d+>)*)`,
		`(?P<spoiler>\|\|)`,
	}, "|"))
	emoji = regexp.MustCompile(`<:(\w+):\d+>`)
)

// render turns a line's Markdown into text for the terminal.
func (s *screen) render(text string) string { return inline.ReplaceAllStringFunc(text, s.renderPiece) }

// renderPiece renders one match of inline.
func (s *screen) renderPiece(piece string) string {
	groups := inline.FindStringSubmatch(piece)
	group := func(name string) string { return groups[inline.SubexpIndex(name)] }
	number := func(name string) int64 {
		n, _ := strconv.ParseInt(group(name), 10, 64) // the pattern allows only digits
		return n
	}

	switch {
	case group("bold") != "":
		return s.style(boldStyle, s.render(group("bold")))
	case group("channel") != "":
		return s.style(nameStyle, "#"+s.channel(snowflake.ID(number("channel"))))
	case group("user") != "":
		return s.style(nameStyle, "@"+s.names()[snowflake.ID(number("user"))])
	case group("seconds") != "":
		return s.timestamp(time.Unix(number("seconds"), 0), group("format"))
	case group("emojis") != "":
		return s.emojis(piece)
	case group("spoiler") != "":
		return s.toggleSpoiler()
	case group("command") != "": // there is nothing to click, so it is shown as it is typed
		return s.code(group("command"))
	default:
		return s.code(group("code"))
	}
}

func (s *screen) code(text string) string {
	if s.colour {
		return s.style(codeStyle, text)
	}
	return "‘" + text + "’"
}

// timestamp writes a time in the format that one of Discord's letters stands for.
func (s *screen) timestamp(t time.Time, format string) string {
	switch format {
	case "R":
		return s.relative(time.Until(t))
	case "T":
		return t.Format(time.TimeOnly)
	default:
		return t.Format("15:04")
	}
}

// toggleSpoiler opens or closes a spoiler. There is nothing to click in a terminal, so
// it is marked and not hidden.
func (s *screen) toggleSpoiler() string {
	s.inSpoiler = !s.inSpoiler
	if s.inSpoiler {
		return s.style(dimStyle, s.p.T("try.spoiler")) + " "
	}
	return s.style(dimStyle, "]")
}

// emojis draws a run of emojis. It drops the spaces between tiles, whose marks already part them.
func (s *screen) emojis(run string) string {
	var drawn []string
	for _, parts := range emoji.FindAllStringSubmatch(run, -1) {
		name := parts[1]
		if t, ok := picture.TileNamed(name); ok {
			drawn = append(drawn, s.tile(t))
		} else {
			drawn = append(drawn, ":"+name+":")
		}
	}
	return strings.Join(drawn, string(mayBreak))
}

// tile takes three columns: a mark and the face. A blank one is only its mark.
func (s *screen) tile(t picture.Tile) string {
	// In a style, 1 is bold, 38;5;N is the text's colour and 48;5;N the background's.
	looks := [...]struct{ mark, style string }{
		picture.Plain:      {" ", "39"},
		picture.Open:       {"▸", "1;38;5;16;48;5;84"},
		picture.First:      {"●", "38;5;33"},
		picture.Second:     {"◆", "38;5;208"},
		picture.FirstLast:  {"◉", "1;38;5;231;48;5;26"},
		picture.SecondLast: {"◈", "1;38;5;16;48;5;214"},
	}
	look := looks[t.Look]
	if t.Face == "" {
		return s.style(look.style, look.mark)
	}
	return s.style(look.style, unbroken(fmt.Sprintf("%s%-2s", look.mark, t.Face)))
}

// style wraps text in an ANSI style, which goes on after any styled piece within it.
func (s *screen) style(code, text string) string {
	if !s.colour {
		return text
	}
	start := "\x1b[" + code + "m"
	return start + strings.ReplaceAll(text, reset, reset+start) + reset
}

// relative words a time from now, as in "in 2 minutes".
func (s *screen) relative(d time.Duration) string {
	id, unit := "try.seconds", time.Second
	switch {
	case d.Abs() >= 90*time.Minute:
		id, unit = "try.hours", time.Hour
	case d.Abs() >= 90*time.Second:
		id, unit = "try.minutes", time.Minute
	}

	count := int(d.Abs().Round(unit) / unit)
	amount := locale.Args{"Amount": s.p.N(id, count)}
	if d < 0 {
		return s.p.T("try.ago", amount)
	}
	return s.p.T("try.in", amount)
}

package terminal

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/tile"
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
	// inline matches code, bold text, a mention, a timestamp, a run of emojis or
	// either end of a spoiler.
	inline = regexp.MustCompile("`([^`]*)`" + `|\*\*(.+?)\*\*|<[@#](\d+)>|<t:(\d+):([RTt])>|(<:\w+:\d+>(?: ?<:\w+:\d+>)*)|\|\|`)
	emoji  = regexp.MustCompile(`<:(\w+):\d+>`)
)

func (s *screen) render(text string) string {
	return inline.ReplaceAllStringFunc(text, func(found string) string {
		parts := inline.FindStringSubmatch(found)
		n, _ := strconv.ParseInt(parts[3]+parts[4], 10, 64)
		switch {
		case parts[2] != "":
			return s.style(boldStyle, s.render(parts[2]))
		case strings.HasPrefix(found, "<#"):
			return s.style(nameStyle, "#"+s.channel(snowflake.ID(n)))
		case parts[3] != "":
			return s.style(nameStyle, "@"+s.names()[snowflake.ID(n)])
		case parts[5] == "R":
			return s.relative(time.Until(time.Unix(n, 0)))
		case parts[5] == "T":
			return time.Unix(n, 0).Format(time.TimeOnly)
		case parts[5] == "t":
			return time.Unix(n, 0).Format("15:04")
		case parts[6] != "":
			return s.emojis(found)
		case found == "||": // there is nothing to click, so it is marked and not hidden
			if s.inSpoiler = !s.inSpoiler; s.inSpoiler {
				return s.style(dimStyle, s.p.T("try.spoiler")) + " "
			}
			return s.style(dimStyle, "]")
		case s.colour:
			return s.style(codeStyle, parts[1])
		default:
			return "‘" + parts[1] + "’"
		}
	})
}

// emojis drops the spaces in a run of tiles, whose marks already part them.
func (s *screen) emojis(run string) string {
	var drawn []string
	for _, parts := range emoji.FindAllStringSubmatch(run, -1) {
		if t, ok := tile.Named(parts[1]); ok {
			drawn = append(drawn, s.tile(t))
		} else {
			drawn = append(drawn, ":"+parts[1]+":")
		}
	}
	return strings.Join(drawn, string(mayBreak))
}

// tile takes three columns: a mark and the face. A blank one is only its mark.
func (s *screen) tile(t tile.Tile) string {
	look := [...]struct{ mark, style string }{
		tile.Plain:      {" ", "39"},
		tile.Open:       {"▸", "1;38;5;16;48;5;84"},
		tile.First:      {"●", "38;5;33"},
		tile.Second:     {"◆", "38;5;208"},
		tile.FirstLast:  {"◉", "1;38;5;231;48;5;26"},
		tile.SecondLast: {"◈", "1;38;5;16;48;5;214"},
	}[t.Look]
	if t.Face == "" {
		return s.style(look.style, look.mark)
	}
	return s.style(look.style, unbroken(fmt.Sprintf("%s%-2s", look.mark, t.Face)))
}

func (s *screen) style(code, text string) string {
	if !s.colour {
		return text
	}
	start := "\x1b[" + code + "m"
	return start + strings.ReplaceAll(text, reset, reset+start) + reset
}

func (s *screen) relative(d time.Duration) string {
	id, unit := "try.seconds", time.Second
	if d.Abs() >= 90*time.Minute {
		id, unit = "try.hours", time.Hour
	} else if d.Abs() >= 90*time.Second {
		id, unit = "try.minutes", time.Minute
	}
	amount := locale.Args{"Amount": s.p.N(id, int(d.Abs().Round(unit)/unit))}
	if d < 0 {
		return s.p.T("try.ago", amount)
	}
	return s.p.T("try.in", amount)
}

package terminal

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
)

// ANSI styles.
const (
	boldStyle = "1"
	dimStyle  = "2"
	codeStyle = "36"
	nameStyle = "35"
)

// inline matches code, bold text, a mention or a relative timestamp.
var inline = regexp.MustCompile("`([^`]*)`" + `|\*\*(.+?)\*\*|<@(\d+)>|<t:(\d+):R>`)

// A screen draws messages.
type screen struct {
	out    io.Writer
	colour bool
	names  func() map[snowflake.ID]string
	folder string // for attachments; made when the first one comes
	saved  int
}

func (s *screen) draw(e standin.Event) {
	heading := "Sente"
	if e.Kind == standin.Edited {
		heading += " (edited)"
	}
	if e.OnlyFor != 0 {
		heading += " · only for @" + s.names()[e.OnlyFor]
	}
	if e.Pinged != nil {
		heading += " · pings " + s.render(strings.Join(e.Pinged, " "))
	}
	fmt.Fprintln(s.out, s.style(dimStyle, "┌ "+heading))
	line := func(text string) { fmt.Fprintln(s.out, s.style(dimStyle, "│"), text) }

	inCode := false
	for text := range strings.SplitSeq(e.Content, "\n") {
		switch subtext, isSubtext := strings.CutPrefix(text, "-# "); {
		case text == "```":
			inCode = !inCode
		case inCode:
			line("  " + s.style(codeStyle, text))
		case isSubtext:
			line(s.style(dimStyle, s.render(subtext)))
		default:
			line(s.render(text))
		}
	}
	for _, f := range e.Files {
		line("📎 " + s.save(f))
	}
	number := 0
	for _, row := range e.Rows {
		var drawn []string
		for _, b := range row {
			if number++; b.Disabled {
				drawn = append(drawn, s.style(dimStyle, "(-) "+b.Label))
			} else {
				drawn = append(drawn, s.style(boldStyle, "["+strconv.Itoa(number)+"]")+" "+b.Label)
			}
		}
		line(strings.Join(drawn, "  "))
	}
	fmt.Fprintln(s.out, s.style(dimStyle, "└"))
}

func (s *screen) render(text string) string {
	return inline.ReplaceAllStringFunc(text, func(found string) string {
		parts := inline.FindStringSubmatch(found)
		n, _ := strconv.ParseInt(parts[3]+parts[4], 10, 64)
		switch {
		case parts[2] != "":
			return s.style(boldStyle, s.render(parts[2]))
		case parts[3] != "":
			return s.style(nameStyle, "@"+s.names()[snowflake.ID(n)])
		case parts[4] != "":
			return relative(time.Until(time.Unix(n, 0)))
		case s.colour:
			return s.style(codeStyle, parts[1])
		default:
			return "‘" + parts[1] + "’"
		}
	})
}

func (s *screen) style(code, text string) string {
	if !s.colour || os.Getenv("NO_COLOR") != "" {
		return text
	}
	const reset = "\x1b[0m"
	start := "\x1b[" + code + "m"
	return start + strings.ReplaceAll(text, reset, reset+start) + reset
}

func relative(d time.Duration) string {
	amount := fmt.Sprintf("%.0f seconds", d.Abs().Seconds())
	if d.Abs() >= 90*time.Second {
		amount = fmt.Sprintf("%.0f minutes", d.Abs().Minutes())
	}
	if d < 0 {
		return amount + " ago"
	}
	return "in " + amount
}

// save returns where it put a file, or why it could not.
func (s *screen) save(f standin.File) string {
	var err error
	if s.folder == "" {
		s.folder, err = os.MkdirTemp("", "sente-files-")
	}
	s.saved++
	path := filepath.Join(s.folder, fmt.Sprintf("%d-%s", s.saved, filepath.Base(f.Name)))
	if err == nil {
		err = os.WriteFile(path, f.Data, 0o600)
	}
	if err != nil {
		return fmt.Sprintf("%s could not be saved: %v", f.Name, err)
	}
	return path
}

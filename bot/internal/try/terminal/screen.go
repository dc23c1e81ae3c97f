package terminal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/try/standin"
)

// A screen draws messages.
type screen struct {
	p      *locale.Printer
	out    io.Writer
	colour bool
	names  func() map[snowflake.ID]string
	folder string // for attachments; made when the first one comes
	saved  int

	channel   func(snowflake.ID) string
	columns   func() int // 0 if lines may be of any length
	inSpoiler bool       // a spoiler may span lines
}

func (s *screen) printHelp() {
	for line := range strings.SplitSeq(s.p.T("try.welcome"), "\n") {
		fmt.Fprintln(s.out, strings.Join(wrap(line, s.columns()), "\n"))
	}
}

func (s *screen) printError(err error) {
	text := err.Error()
	if why, ok := errors.AsType[*locale.Refusal](err); ok {
		text = s.p.T(why.ID, why.Args...)
	}
	fmt.Fprintln(s.out, "  !", text)
}

func (s *screen) draw(e standin.Event) {
	heading := "Sente"
	if e.Kind == standin.Edited {
		heading += s.p.T("try.edited")
	}
	if e.Channel != 0 && e.Channel != standin.Channel {
		heading += " · #" + s.channel(e.Channel)
	}
	if e.OnlyFor != 0 {
		heading += " · " + s.p.T("try.only_for", locale.Args{"Name": s.names()[e.OnlyFor]})
	}
	if e.Pinged != nil {
		heading += " · " + s.p.T("try.pings", locale.Args{"Name": s.render(strings.Join(e.Pinged, " "))})
	}
	edge, room := "┌", s.columns()-2
	line := func(text string) {
		for _, part := range wrap(text, room) {
			fmt.Fprintln(s.out, s.style(dimStyle, edge), part)
			edge = "│"
		}
	}
	line(s.style(dimStyle, heading))
	s.inSpoiler = false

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
				drawn = append(drawn, s.style(dimStyle, unbroken("(-) "+b.Label)))
			} else {
				drawn = append(drawn, s.style(boldStyle, "["+strconv.Itoa(number)+"]")+unbroken(" "+b.Label))
			}
		}
		line(strings.Join(drawn, "  "))
	}
	fmt.Fprintln(s.out, s.style(dimStyle, "└"))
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
		return s.p.T("try.not_saved", locale.Args{"Name": f.Name, "Detail": err.Error()})
	}
	return path
}

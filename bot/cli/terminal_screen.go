package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
)

// A screen draws messages.
type screen struct {
	p       *locale.Printer
	out     io.Writer
	colour  bool
	names   func() map[snowflake.ID]string // of users
	channel func(snowflake.ID) string      // returns a channel's name
	columns func() int                     // 0 if lines may be of any length

	folder    string // for attachments; made when the first one comes
	saved     int    // how many attachments there have been
	inSpoiler bool   // a spoiler may span lines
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

// draw shows a message in a frame.
func (s *screen) draw(e standin.Event) {
	lines := []string{s.style(dimStyle, s.heading(e))}
	lines = append(lines, s.contentLines(e.Content)...)
	for _, f := range e.Files {
		lines = append(lines, "📎 "+s.save(f))
	}
	lines = append(lines, s.buttonLines(e.Rows)...)

	edge := "┌"
	room := s.columns() - 2 // the edge and its space
	for _, line := range lines {
		for _, part := range wrap(line, room) {
			fmt.Fprintln(s.out, s.style(dimStyle, edge), part)
			edge = "│"
		}
	}
	fmt.Fprintln(s.out, s.style(dimStyle, "└"))
}

// heading says what Discord would show around a message: where it is, and for whom.
func (s *screen) heading(e standin.Event) string {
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
	return heading
}

func (s *screen) contentLines(content string) (lines []string) {
	s.inSpoiler = false
	inCode := false
	for text := range strings.SplitSeq(content, "\n") {
		subtext, isSubtext := strings.CutPrefix(text, "-# ")
		switch {
		case text == "```":
			inCode = !inCode
		case inCode:
			lines = append(lines, "  "+s.style(codeStyle, text))
		case isSubtext:
			lines = append(lines, s.style(dimStyle, s.render(subtext)))
		default:
			lines = append(lines, s.render(text))
		}
	}
	return lines
}

// buttonLines gives each button the number that presses it. A disabled one counts too.
func (s *screen) buttonLines(rows [][]standin.Button) (lines []string) {
	number := 0
	for _, row := range rows {
		var drawn []string
		for _, b := range row {
			number++
			if b.Disabled {
				drawn = append(drawn, s.style(dimStyle, unbroken("(-) "+b.Label)))
			} else {
				drawn = append(drawn, s.style(boldStyle, "["+strconv.Itoa(number)+"]")+unbroken(" "+b.Label))
			}
		}
		lines = append(lines, strings.Join(drawn, "  "))
	}
	return lines
}

// save writes an attachment to the disk, and says where it is or why it could not.
func (s *screen) save(f standin.File) string {
	path, err := s.writeFile(f)
	if err != nil {
		return s.p.T("try.not_saved", locale.Args{"Name": f.Name, "Detail": err.Error()})
	}
	return path
}

func (s *screen) writeFile(f standin.File) (path string, err error) {
	s.saved++
	if s.folder == "" {
		s.folder, err = os.MkdirTemp("", "sente-files-")
		if err != nil {
			return "", err
		}
	}
	path = filepath.Join(s.folder, fmt.Sprintf("%d-%s", s.saved, filepath.Base(f.Name)))
	return path, os.WriteFile(path, f.Data, 0o600)
}

// Marks that steer [wrap], which prints neither.
const (
	mayBreak = '\u200b' // a place to break that takes no room
	noBreak  = '\u00a0' // a space that is no place to break
)

func unbroken(text string) string { return strings.ReplaceAll(text, " ", string(noBreak)) }

// columnsOf returns the width of a terminal, and 0 for anything else.
func columnsOf(out io.Writer) int {
	f, ok := out.(*os.File)
	if !ok {
		return 0
	}
	columns, _, err := term.GetSize(int(f.Fd()))
	if err != nil {
		return 0
	}
	return columns
}

var styleCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// wrap breaks styled text into lines of at most room columns, or not at all if
// room is not positive. Each line ends its own styles, so none reaches the frame.
func wrap(text string, room int) (lines []string) {
	withoutMarks := strings.NewReplacer(string(mayBreak), "", string(noBreak), " ")
	var styles string // that the last line left in force
	for line := range strings.SplitSeq(ansi.Wrap(text, room, string(mayBreak)), "\n") {
		line = styles + withoutMarks.Replace(line)
		sinceReset := line[max(0, strings.LastIndex(line, reset)):]
		styles = strings.Join(styleCode.FindAllString(strings.TrimPrefix(sinceReset, reset), -1), "")
		lines = append(lines, line+discord.When(styles != "", reset))
	}
	return lines
}

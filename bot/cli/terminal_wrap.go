package cli

import (
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/sente-bot/sente/bot/internal/discord"
)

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

package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

// openInput opens a file, or standard input for "-". If that is a terminal, it
// first shows the person there a prompt.
func openInput(cmd *cobra.Command, file, prompt string) (io.ReadCloser, error) {
	if file == "-" {
		if isTerminal(os.Stdin) {
			fmt.Fprintln(cmd.ErrOrStderr(), prompt)
		}
		return io.NopCloser(cmd.InOrStdin()), nil
	}

	info, err := os.Stat(file)
	if err == nil && info.IsDir() {
		return nil, locale.Refuse("cli.folder", locale.Args{"File": file})
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, refuseFile(file, err)
	}
	return f, nil
}

// refuseFile says why a file could not be opened.
func refuseFile(file string, err error) error {
	id := "cli.unreadable"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		id = "cli.no_file"
	case errors.Is(err, fs.ErrPermission):
		id = "cli.forbidden"
	}
	return locale.Refuse(id, locale.Args{"File": file, "Error": err.Error()})
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// readingFlags are --as and --counted, which answer a question about a text with several readings.
type readingFlags struct {
	names   []string
	counted bool
}

func (f *readingFlags) addTo(cmd *cobra.Command, names string) {
	cmd.Flags().StringSliceVar(&f.names, "as", nil, "the `reading` to take, where there are several: "+names)
	cmd.Flags().BoolVar(&f.counted, "counted", false, "short for --as counted")
}

func (f *readingFlags) reading(cmd *cobra.Command) (games.As, error) {
	as := games.As(strings.Join(f.names, ","))
	if !as.Valid() {
		return "", refuse(cmd, "cli.bad_reading", locale.Args{"Value": strconv.Quote(string(as))})
	}
	if f.counted {
		as = as.And(games.AsCounted)
	}
	return as, nil
}

// hasInput reports whether standard input is a pipe or a file, and so may hold a text.
func hasInput() bool {
	info, err := os.Stdin.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice == 0
}

package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sente-bot/sente/bot/internal/locale"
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

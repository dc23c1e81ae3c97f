package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// openInput opens a file, or standard input for "-". If that is a terminal, it
// first asks the person there to paste what is wanted.
func openInput(cmd *cobra.Command, file, wanted string) (io.ReadCloser, error) {
	if file == "-" {
		if isTerminal(os.Stdin) {
			fmt.Fprintf(cmd.ErrOrStderr(), "Paste %s, then press Enter and Ctrl-D.\n", wanted)
		}
		return io.NopCloser(cmd.InOrStdin()), nil
	}

	info, err := os.Stat(file)
	if err == nil && info.IsDir() {
		return nil, badInput{errors.New(file + " is a folder, not a file")}
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, badInput{err}
	}
	return f, nil
}

// stdinHasData reports whether standard input is a pipe, or a file with something in it.
func stdinHasData() bool {
	info, err := os.Stdin.Stat()
	if err != nil {
		return false
	}
	isPipe := info.Mode()&os.ModeNamedPipe != 0
	isFilledFile := info.Mode().IsRegular() && info.Size() > 0
	return isPipe || isFilledFile
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// openInput opens a file or, for "-", standard input, at which it asks a person
// to paste what is wanted.
func openInput(cmd *cobra.Command, file, wanted string) (io.ReadCloser, error) {
	if file == "-" {
		if isTerminal(os.Stdin) {
			fmt.Fprintf(cmd.ErrOrStderr(), "Paste %s, then press Enter and Ctrl-D.\n", wanted)
		}
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return nil, badInput{errors.New(file + " is a folder, not a file")}
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, badInput{err}
	}
	return f, nil
}

// inputWaits reports whether standard input is a pipe or a file with something in it.
func inputWaits() bool {
	info, err := os.Stdin.Stat()
	return err == nil && (info.Mode()&os.ModeNamedPipe != 0 || info.Mode().IsRegular() && info.Size() > 0)
}

package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
)

func tableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "table", Short: "List every position of the Game of 31 with its winning cards", Args: noArgs,
		Long: "List every reachable position, one to a line: the cards left of each rank, ace\nfirst, then a 1 for each winning card.",
	}
	variant := variantFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		start, err := variant()
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		// If the lines themselves are on the screen, they are the progress.
		if isTerminal(os.Stderr) && !isTerminal(os.Stdout) {
			p := &progress{out: out, screen: cmd.ErrOrStderr(), total: start.ListingBytes(), now: time.Now, shown: time.Now()}
			defer p.clear()
			out = p
		}
		table, err := start.Table(cmd.Context())
		if err == nil {
			_, err = table.WriteTo(out)
		}
		return err
	}
	return cmd
}

// progress passes writes on, and once a second says how far they have got.
type progress struct {
	out, screen    io.Writer
	written, total int64
	now            func() time.Time
	shown          time.Time
	width          int
}

func (p *progress) Write(data []byte) (int, error) {
	n, err := p.out.Write(data)
	if p.written += int64(n); p.now().Sub(p.shown) >= time.Second {
		p.shown = p.now()
		p.width, _ = fmt.Fprintf(p.screen, "\r%.1f%% of %d MB", 100*float64(p.written)/float64(p.total), p.total>>20)
	}
	return n, err
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.screen, "\r%*s\r", p.width, "")
	}
}

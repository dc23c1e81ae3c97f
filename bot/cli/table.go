package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot/internal/locale"
)

func tableCommand() *cobra.Command {
	var variant variantFlags
	var wording wordFlags
	cmd := &cobra.Command{
		Use:   "table",
		Short: "List every position of the Game of 31 with its winning cards",
		Long: "List every reachable position, one to a line: the cards left of each rank, ace\nfirst, " +
			"then a 1 for each winning card. An endless deck has the total in place\nof the cards left.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return wording.run(cmd, func(io.Writer, *locale.Printer) error { return printTable(cmd, variant) })
		},
	}
	variant.addTo(cmd)
	wording.addLocaleTo(cmd)
	return cmd
}

func printTable(cmd *cobra.Command, variant variantFlags) error {
	start, err := variant.start(cmd)
	if err != nil {
		return err
	}

	out := cmd.OutOrStdout()
	// If the lines themselves are on the screen, they show the progress well enough.
	if isTerminal(os.Stderr) && !isTerminal(os.Stdout) {
		meter := &progress{
			out:    out,
			screen: cmd.ErrOrStderr(),
			total:  start.ListingBytes(),
			now:    time.Now,
			shown:  time.Now(),
		}
		defer meter.clear()
		out = meter
	}

	table, err := start.Table(cmd.Context())
	if err != nil {
		return err
	}
	_, err = table.WriteTo(out)
	return err
}

// progress passes writes on to out, and once a second says on screen how far they have got.
type progress struct {
	out, screen    io.Writer
	written, total int64 // in bytes
	now            func() time.Time
	shown          time.Time // when the last report was made
	width          int       // of the last report, so that clear can blank it
}

func (p *progress) Write(data []byte) (int, error) {
	n, err := p.out.Write(data)
	p.written += int64(n)

	if p.now().Sub(p.shown) >= time.Second {
		percent := 100 * float64(p.written) / float64(p.total)
		p.width, _ = fmt.Fprintf(p.screen, "\r%.1f%% of %d MB", percent, p.total>>20)
		p.shown = p.now()
	}
	return n, err
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.screen, "\r%*s\r", p.width, "")
	}
}

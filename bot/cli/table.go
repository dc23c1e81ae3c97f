package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot/internal/locale"
)

// largeListing is the size, in bytes, from which a listing says first how large it will be.
const largeListing = 100 << 20

func tableCommand() *cobra.Command {
	var variant variantFlags
	var wording wordFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "table",
		Short: "List every position of the Game of 31 with its winning cards",
		Long: "List every reachable position, one to a line: the cards left of each rank, ace\nfirst, " +
			"then a 1 for each winning card. An endless deck has the total in place\nof the cards left.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return wording.run(cmd, func(_ io.Writer, p *locale.Printer) error { return printTable(cmd, p, variant, asJSON) })
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print each position as JSON")
	variant.addTo(cmd)
	wording.addLocaleTo(cmd)
	return cmd
}

func printTable(cmd *cobra.Command, p *locale.Printer, variant variantFlags, asJSON bool) error {
	start, err := variant.start(cmd)
	if err != nil {
		return err
	}

	if size := start.ListingBytes(); size >= largeListing {
		fmt.Fprintln(cmd.ErrOrStderr(), p.T("cli.large_table", locale.Args{"N": locale.Int(size >> 20)}))
	}

	out := cmd.OutOrStdout()
	if asJSON {
		out = &jsonListing{out: out, endless: variant.endless}
	}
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

// jsonListing rewrites the lines of a listing as JSON.
type jsonListing struct {
	out     io.Writer
	endless bool
	pending []byte // the start of a line
}

// listedJSON is one position. An endless deck has a total in place of a code.
type listedJSON struct {
	Position string `json:"position,omitempty"`
	Total    *int   `json:"total,omitempty"`
	Winning  []int  `json:"winning"`
}

func (l *jsonListing) Write(data []byte) (int, error) {
	l.pending = append(l.pending, data...)
	end := bytes.LastIndexByte(l.pending, '\n') + 1
	out := bufio.NewWriter(l.out)
	for line := range strings.Lines(string(l.pending[:end])) {
		code, mask, _ := strings.Cut(strings.TrimSpace(line), " ")
		listed := listedJSON{Position: code, Winning: []int{}}
		if total, err := strconv.Atoi(code); l.endless && err == nil {
			listed.Position, listed.Total = "", &total
		}
		for i, wins := range mask {
			if wins == '1' {
				listed.Winning = append(listed.Winning, i+1)
			}
		}
		if err := json.NewEncoder(out).Encode(listed); err != nil {
			return 0, err
		}
	}
	l.pending = l.pending[end:]
	return len(data), out.Flush()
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

package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"
)

func tableCommand() *cobra.Command {
	var variant variantFlags
	cmd := &cobra.Command{
		Use:   "table",
		Short: "List every position of the Game of 31 with its winning cards",
		Long:  "List every reachable position, one to a line: the cards left of each rank, ace\nfirst, then a 1 for each winning card.",
		Args:  noArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return printTable(cmd, variant) },
	}
	variant.addTo(cmd)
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

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

func solveEndsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "ends [flags] [NUMBERS...]", Short: "Say who wins a row of numbers",
		Long:    "Say who wins a row of numbers, or each of several. With no numbers and no file, read standard input.",
		Example: "  sente solve ends 1 5 233 7\n  sente solve ends --json --file row.csv",
		// Cobra would take -3 for a flag.
		DisableFlagParsing: true, DisableFlagsInUseLine: true,
	}
	asJSON := cmd.Flags().Bool("json", false, "print the answer as JSON")
	file := cmd.Flags().String("file", "", "read the numbers from this file")
	counted := cmd.Flags().Bool("counted", false, "a row's first number is its count")
	worded := wordFlags(cmd, "add the interval table, with one cell worked out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags, words := splitArgs(args)
		if err := cmd.Flags().Parse(flags); err != nil {
			return usage(cmd, err.Error())
		}
		if help, _ := cmd.Flags().GetBool("help"); help {
			return cmd.Help()
		}
		return worded(func(out io.Writer, w bot.Words) error {
			read, err := readRows(cmd, *file, words, ends.ReadOptions{Counted: *counted})
			if err != nil {
				return err
			}
			if !*asJSON {
				return printer(out)(w.Ends(cmd.Context(), read))
			}
			if notes := w.Notes(read); notes != "" {
				fmt.Fprintln(cmd.ErrOrStderr(), notes)
			}
			for i := 0; i < len(read.Rows) && err == nil; i++ {
				err = printEndsJSON(out, read.Rows[i])
			}
			return err
		})
	}
	return cmd
}

// splitArgs takes as a flag only what has a letter after its dashes.
func splitArgs(args []string) (flags, words []string) {
	for i, arg := range args {
		name := strings.TrimLeft(arg, "-")
		switch {
		case len(flags) > 0 && slices.Contains([]string{"--file", "--locale"}, flags[len(flags)-1]):
			flags = append(flags, arg)
		case arg == "--":
			return flags, append(words, args[i+1:]...)
		case name != arg && name != "" && 'a' <= name[0] && name[0] <= 'z':
			flags = append(flags, arg)
		default:
			words = append(words, arg)
		}
	}
	return flags, words
}

func readRows(cmd *cobra.Command, file string, words []string, options ends.ReadOptions) (ends.Input, error) {
	switch {
	case file != "" && words != nil:
		return ends.Input{}, usage(cmd, "give numbers or --file, not both")
	case words != nil:
		return ends.ReadCases(strings.NewReader(strings.Join(words, " ")), options)
	}
	in, err := openInput(cmd, cmp.Or(file, "-"), "a row of numbers")
	if err != nil {
		return ends.Input{}, err
	}
	defer in.Close()
	return ends.ReadCases(in, options)
}

func letters(line []games.Move) string {
	out := make([]byte, len(line))
	for i, m := range line {
		out[i] = "LR"[m]
	}
	return string(out)
}

func printEndsJSON(w io.Writer, row []int64) error {
	a, err := ends.Analyze(row)
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(struct {
		Winner string `json:"winner"`
		First  int64  `json:"first"`
		Second int64  `json:"second"`
		Margin int64  `json:"margin"`
		Count  int    `json:"count"`
		Line   string `json:"line"`
	}{a.Winner.String(), a.Totals[games.First], a.Totals[games.Second], a.Margin(), len(a.Line), letters(a.Line)})
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// shownWhole is the longest row, or line of play, that is printed in full.
const shownWhole = 40

func solveEndsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "ends [--json] [--file F] [NUMBERS...]", Short: "Say who wins a row of numbers",
		Long:    "Say who wins a row of numbers. With no numbers and no file, read standard input.",
		Example: "  sente solve ends 1 5 233 7\n  sente solve ends --json --file row.csv",
		// Cobra would take -3 for a flag.
		DisableFlagParsing: true, DisableFlagsInUseLine: true,
	}
	asJSON := cmd.Flags().Bool("json", false, "print the answer as JSON")
	file := cmd.Flags().String("file", "", "read the numbers from this file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags, words := splitArgs(args)
		if err := cmd.Flags().Parse(flags); err != nil {
			return usage(cmd, err.Error())
		}
		if help, _ := cmd.Flags().GetBool("help"); help {
			return cmd.Help()
		}
		reading, err := readRow(cmd, *file, words)
		if err != nil {
			return err
		}
		answer, err := ends.Analyze(reading.Numbers)
		if err != nil {
			return err
		}
		if *asJSON {
			fmt.Fprint(cmd.ErrOrStderr(), readingNotes(reading))
			return printEndsJSON(cmd.OutOrStdout(), answer)
		}
		return printEnds(cmd.OutOrStdout(), reading, answer)
	}
	return cmd
}

// splitArgs takes as a flag only what has a letter after its dashes.
func splitArgs(args []string) (flags, words []string) {
	for i, arg := range args {
		name := strings.TrimLeft(arg, "-")
		switch {
		case len(flags) > 0 && flags[len(flags)-1] == "--file":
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

func readRow(cmd *cobra.Command, file string, words []string) (ends.Reading, error) {
	switch {
	case file != "" && words != nil:
		return ends.Reading{}, usage(cmd, "give numbers or --file, not both")
	case words != nil:
		return ends.Read(strings.NewReader(strings.Join(words, " ")))
	case file == "" || file == "-":
		if isTerminal(os.Stdin) {
			fmt.Fprintln(cmd.ErrOrStderr(), "Paste a row of numbers, then press Enter and Ctrl-D.")
		}
		return ends.Read(cmd.InOrStdin())
	}
	f, err := os.Open(file)
	if err != nil {
		return ends.Reading{}, badInput{err}
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return ends.Reading{}, badInput{errors.New(file + " is a folder, not a file")}
	}
	return ends.Read(f)
}

func letters(line []games.Move) string {
	out := make([]byte, len(line))
	for i, m := range line {
		out[i] = "LR"[m]
	}
	return string(out)
}

func printEndsJSON(w io.Writer, a ends.Answer) error {
	return json.NewEncoder(w).Encode(struct {
		Winner string `json:"winner"`
		First  int64  `json:"first"`
		Second int64  `json:"second"`
		Margin int64  `json:"margin"`
		Count  int    `json:"count"`
		Line   string `json:"line"`
	}{a.Winner.String(), a.Totals[games.First], a.Totals[games.Second], a.Margin(), len(a.Line), letters(a.Line)})
}

func printEnds(w io.Writer, reading ends.Reading, a ends.Answer) error {
	row, n := reading.Numbers, len(reading.Numbers)
	verdict, read, line := "wins", "", letters(a.Line)
	if a.Margin() == 0 {
		verdict = "wins the tie"
	}
	if n > shownWhole {
		read = fmt.Sprintf("%d numbers, [%s, ..., %s]", n, commas(row[:3]), commas(row[n-3:]))
		line = line[:shownWhole] + "... (--json gives all of it)"
	} else {
		read = "[" + commas(row) + "]"
	}
	best := fmt.Sprintf("%d (left)", row[0])
	if a.Line[0] == ends.Right {
		best = fmt.Sprintf("%d (right)", row[n-1])
	}
	greedy := ends.Greedy(row)
	_, err := fmt.Fprintf(w, "%s player %s, %d to %d.\nRead: %s\n%sBest first move: take %s\nPerfect play: %s\n"+
		"If both are greedy and take the larger end: first %d, second %d\n",
		seatName(a.Winner), verdict, a.Totals[a.Winner], a.Totals[a.Winner.Other()], read, readingNotes(reading), best, line,
		greedy[games.First], greedy[games.Second])
	return err
}

func readingNotes(r ends.Reading) (notes string) {
	if r.Counted {
		notes += fmt.Sprintf("Note: the %d on the first line was taken as the count, and left out.\n", len(r.Numbers))
	}
	if r.MaybeCount {
		notes += fmt.Sprintf("Note: the first number, %d, was kept in the row. If it is a count, leave it out.\n", r.Numbers[0])
	}
	if r.Ignored != "" {
		notes += fmt.Sprintf("Note: %q was left out, as not part of the row.\n", r.Ignored)
	}
	return notes
}

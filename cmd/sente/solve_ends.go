package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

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
			_ = say(cmd.ErrOrStderr(), func(w bot.Words) (string, error) { return w.Notes(reading), nil })
			return printEndsJSON(cmd.OutOrStdout(), answer)
		}
		return say(cmd.OutOrStdout(), func(w bot.Words) (string, error) { return w.Ends(reading, answer), nil })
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

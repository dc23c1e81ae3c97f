package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot/internal/judge"
)

// errReported ends a subcommand with status 1, once it has said why.
var errReported = errors.New("the failure has been reported")

// testFlags are those that `sente test` has for both games.
type testFlags struct {
	judge.Options
	timeout timeLimit
	asJSON  bool
}

// A timeLimit is a duration, or a bare number of seconds, as problems state it.
type timeLimit struct{ time.Duration }

func (t *timeLimit) Type() string { return "seconds" }

func (t *timeLimit) Set(text string) (err error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	t.Duration, err = time.ParseDuration(text)
	if err != nil || t.Duration <= 0 {
		return errors.New("it must be a time above 0, such as 2 or 500ms")
	}
	return nil
}

func testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test",
		Short: "Find the smallest input on which your own program is wrong",
		RunE:  func(cmd *cobra.Command, _ []string) error { return refuse(cmd, "cli.which_game") },
	}

	var limits judge.Limits
	ends := testGameCommand("ends", "counted (a count, then the row), row, list or cases", "winner, total, margin or totals",
		func(_ *cobra.Command, o judge.Options) (judge.Problem, error) { return judge.Ends(o, limits) })
	ends.Flags().Int64Var(&limits.Min, "min", 1, "the lowest number in a row")
	ends.Flags().Int64Var(&limits.Max, "max", 1_000_000_000, "the highest number in a row")
	ends.Flags().IntVar(&limits.Length, "length", 200, "the most numbers in a row")

	var variant variantFlags
	cards := testGameCommand("cards", "lines (a history on each), cases, row or list", "judge (as 356656 B) or winner",
		func(cmd *cobra.Command, o judge.Options) (judge.Problem, error) {
			start, err := variant.start(cmd)
			if err != nil {
				return judge.Problem{}, err
			}
			table, err := start.Table(cmd.Context())
			if err != nil {
				return judge.Problem{}, err
			}
			return judge.Cards(cmd.Context(), o, start, table)
		})
	variant.addTo(cards)

	cmd.AddCommand(ends, cards)
	return cmd
}

func testGameCommand(game, reads, prints string, pose func(*cobra.Command, judge.Options) (judge.Problem, error)) *cobra.Command {
	f := testFlags{timeout: timeLimit{3 * time.Second}}
	cmd := &cobra.Command{
		Use:     game + " [flags] -- COMMAND...",
		Short:   "Test a program that solves " + game,
		Example: "  sente test " + game + " -- python3 mine.py",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(cmd, "name the command that runs your program, as in: sente test "+game+" -- python3 mine.py")
			}
			problem, err := pose(cmd, f.Options)
			if err != nil {
				return badInput{err}
			}
			return f.run(cmd, problem, args)
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // what follows the program's name is its own
	flags.StringVar(&f.Reads, "reads", "", "the `form` of its input: "+reads)
	flags.StringVar(&f.Prints, "prints", "", "the `form` of its output, which is otherwise worked out: "+prints)
	flags.Uint64Var(&f.Seed, "seed", 1, "another seed gives other cases")
	flags.Var(&f.timeout, "timeout", "how long one run may take")
	flags.BoolVar(&f.asJSON, "json", false, "print the report as JSON")
	return cmd
}

func (f *testFlags) run(cmd *cobra.Command, problem judge.Problem, args []string) error {
	progress := io.Discard
	if isTerminal(os.Stderr) {
		progress = cmd.ErrOrStderr()
	}
	j := judge.Judge{
		Problem: problem, Program: judge.Command(args, f.timeout.Duration), Workers: min(runtime.GOMAXPROCS(0), 4),
		Notify: func(done, total int) { fmt.Fprintf(progress, "\rPassed %d of %d cases", done, total) },
	}
	report, err := j.Test(untilSignal(cmd))
	fmt.Fprint(progress, "\r\x1b[K")

	unknown, isUnknown := errors.AsType[*judge.UnknownOutput](err)
	switch {
	case isUnknown:
		return usageError(cmd, fmt.Sprintf("given %q, the program printed %q, and its answers fit no form that Sente knows. "+
			"Check that it reads input like that, or choose another form with --reads. "+
			"Then say what it means to print, with --prints",
			clip(unknown.Input), clip(unknown.Output)))
	case errors.Is(err, context.Canceled):
		return errors.New("the test was interrupted")
	case errors.Is(err, exec.ErrNotFound) && strings.Contains(args[0], " "):
		return badInput{fmt.Errorf("there is no command called %q. Leave out the quotes around it", args[0])}
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, exec.ErrDot):
		return badInput{fmt.Errorf("there is no command called %q. For a program in this folder, write ./%[1]s", args[0])}
	case err != nil:
		return badInput{fmt.Errorf("the program could not be run: %w", err)}
	case f.asJSON:
		err = printTestJSON(cmd.OutOrStdout(), report)
	default:
		_, err = fmt.Fprint(cmd.OutOrStdout(), f.describe(report))
	}
	if !report.Passed {
		return cmp.Or(err, errReported)
	}
	return err
}

func printTestJSON(out io.Writer, r judge.Report) error {
	return json.NewEncoder(out).Encode(struct {
		Passed    bool            `json:"passed"`
		Cases     int             `json:"cases"`
		Prints    string          `json:"prints"`
		Input     string          `json:"input"`
		Want      string          `json:"want"`
		Got       string          `json:"got"`
		Diagnosis judge.Diagnosis `json:"diagnosis"`
	}{r.Passed, r.Cases, r.Prints, r.Input, r.Want, clip(r.Output), r.Diagnosis})
}

func (f *testFlags) describe(r judge.Report) string {
	prints := map[string]string{
		"total": "the first player's total", "margin": "the margin, first minus second", "totals": "both totals",
		"winner": "the winner", "judge": "each history and its winner",
	}[r.Prints]
	if r.Passed {
		return fmt.Sprintf("Passed all %d cases. It prints %s.\n", r.Cases, prints)
	}

	text := "Failed. This is the smallest such input that Sente found:\n" + indent(r.Input)
	text += "Wanted " + prints + ":\n" + indent(r.Want)
	text += "It printed:\n" + indent(cmp.Or(clip(r.Output), "(nothing)"))
	if lines := strings.Split(strings.TrimSpace(r.Errors), "\n"); r.Ending == judge.Crashed && lines[0] != "" {
		text += "Its error:\n" + indent(clip(strings.Join(lines[max(0, len(lines)-5):], "\n")))
	}
	if r.Diagnosis != "" {
		text += "Diagnosis: " + string(r.Diagnosis) + ". " + map[judge.Diagnosis]string{
			judge.Greedy:   "It takes the larger end, which can uncover a larger number for the opponent.",
			judge.Tie:      "It gives a tie to the second player, but the first wins one.",
			judge.Overflow: "Its sums do not fit in 32 bits. Use 64, or give --max if your problem's numbers are smaller.",
			judge.Endless:  "It forgets that cards run out.",
			judge.Crash:    "It ended with " + r.Status + ".",
			judge.Timeout: "It was stopped after " + f.timeout.String() +
				". If it searches, keep each position's answer in a table.",
		}[r.Diagnosis] + "\n"
	}
	switch {
	case r.Ending == judge.Flooded:
		text += "It was stopped after printing more than a megabyte.\n"
	case r.NeverRan:
		text += "It answered no case at all, so check the command, and that it reads this form of input (see --reads).\n"
	case r.TooFew:
		text += "It must print a line for each case. If it reads only one, use --reads row.\n"
	}
	return text
}

// clip shortens what a program printed, and keeps it from steering the terminal.
func clip(text string) string {
	const most, mostLines = 600, 12
	text = strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && !strconv.IsPrint(r) {
			return '\uFFFD'
		}
		return r
	}, strings.TrimSpace(text))
	if lines := strings.SplitN(text, "\n", mostLines+1); len(lines) > mostLines {
		text = strings.Join(lines[:mostLines], "\n") + "\n…"
	}
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n"
}

package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot/internal/discord"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// solveEnds is `sente solve ends`, with its flags and arguments.
type solveEnds struct {
	cmd     *cobra.Command
	wording wordFlags
	asJSON  bool
	file    string
	as      readingFlags
	numbers []string // the arguments that are not flags
}

func solveEndsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ends [flags] [NUMBERS...]",
		Short:   "Say who wins a row of numbers",
		Long:    "Say who wins a row of numbers, or each of several. With no numbers and no file, read standard input.",
		Example: "  sente solve ends 1 5 233 7\n  sente solve ends --json --file row.csv",

		// Cobra would take -3 for a flag, so run parses the flags itself.
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
	}
	s := &solveEnds{cmd: cmd}
	s.wording.addTo(cmd, "add the interval table: with one cell worked out, or with --json for up to 100 numbers")
	flags := cmd.Flags()
	flags.BoolVar(&s.asJSON, "json", false, "print the answer as JSON")
	flags.StringVar(&s.file, "file", "", "read the numbers from this file")
	s.as.addTo(cmd, "plain, counted, lines, no-total, no-header or column-N")

	cmd.RunE = s.run
	return cmd
}

func (s *solveEnds) run(cmd *cobra.Command, args []string) error {
	flags, numbers := splitArgs(args)
	if err := cmd.Flags().Parse(flags); err != nil {
		return refuseFlag(cmd, err)
	}
	if help, _ := cmd.Flags().GetBool("help"); help {
		return cmd.Help()
	}

	s.numbers = numbers
	return s.wording.run(cmd, s.answer)
}

func (s *solveEnds) answer(out io.Writer, p *locale.Printer) error {
	input, err := s.readRows(p)
	if err != nil {
		return err
	}

	if !s.asJSON {
		return s.printWords(out, p, input)
	}

	if err := s.checkTableSizes(input.Rows); err != nil {
		return err
	}
	if notes := discord.PlainText(endskind.Notes(p, input)); notes != "" {
		fmt.Fprintln(s.cmd.ErrOrStderr(), notes)
	}
	for _, row := range input.Rows {
		if err := printEndsJSON(s.cmd.Context(), out, row, s.wording.explain); err != nil {
			return err
		}
	}
	return nil
}

func (s *solveEnds) printWords(out io.Writer, p *locale.Printer, input ends.Input) error {
	if len(input.Rows) > 1 {
		return s.wording.printCases(out, p, endskind.Cases(p, input))
	}
	if !s.wording.explain {
		return printText(out, endskind.Text(p, input))
	}
	why, err := endskind.Explanation(s.cmd.Context(), p, input.Rows[0])
	if err != nil {
		return err
	}
	return printText(out, endskind.Text(p, input), why)
}

// checkTableSizes refuses a row that is too long for --json --explain, before any is printed.
func (s *solveEnds) checkTableSizes(rows [][]int64) error {
	for _, row := range rows {
		if s.wording.explain && len(row) > maxJSONTableRow {
			return refuse(s.cmd, "cli.table_limit",
				locale.Args{"Got": strconv.Itoa(len(row)), "Limit": strconv.Itoa(maxJSONTableRow)})
		}
	}
	return nil
}

// splitArgs parts the flags, with their values, from the numbers, which may be negative.
func splitArgs(args []string) (flags, numbers []string) {
	for i, arg := range args {
		awaitsValue := len(flags) > 0 && takesValue(flags[len(flags)-1])
		switch {
		case awaitsValue || isFlag(arg):
			flags = append(flags, arg)
		case arg == "--":
			return flags, append(numbers, args[i+1:]...)
		default:
			numbers = append(numbers, arg)
		}
	}
	return flags, numbers
}

func takesValue(flag string) bool { return flag == "--file" || flag == "--as" || flag == "--locale" }

// isFlag reports whether an argument starts with dashes and then a small letter.
func isFlag(arg string) bool {
	name := strings.TrimLeft(arg, "-")
	if name == arg || name == "" {
		return false
	}
	return 'a' <= name[0] && name[0] <= 'z'
}

// readRows reads the arguments, or else the file, or else standard input.
func (s *solveEnds) readRows(p *locale.Printer) (ends.Input, error) {
	as, err := s.as.reading(s.cmd)
	options, typed := ends.ReadOptions{As: as}, strings.Join(s.numbers, " ")
	switch {
	case err != nil:
		return ends.Input{}, err
	case s.numbers != nil && s.file != "":
		return ends.Input{}, refuse(s.cmd, "cli.numbers_or_file")
	case len(s.numbers) > 1 && as == "": // separate arguments are the row
		return endskind.ReadWithoutAsking(typed)
	case s.numbers != nil:
		return ends.ReadCases(strings.NewReader(typed), options)
	}

	in, err := openInput(s.cmd, cmp.Or(s.file, "-"), p.T("cli.paste_row"))
	if err != nil {
		return ends.Input{}, err
	}
	defer in.Close()
	return ends.ReadCases(in, options)
}

// maxJSONTableRow is the longest row whose table --json --explain prints.
const maxJSONTableRow = 100

// endsJSON is one line of what --json prints.
type endsJSON struct {
	Winner string     `json:"winner"`
	First  int64      `json:"first"`
	Second int64      `json:"second"`
	Margin int64      `json:"margin"`
	Count  int        `json:"count"`
	Line   string     `json:"line"`
	Greedy totalsJSON `json:"greedy"`
	Table  tableJSON  `json:"table,omitempty"`
}

type totalsJSON struct {
	First  int64 `json:"first"`
	Second int64 `json:"second"`
}

// A tableJSON has at [i][j] the totals of the stretch from the number at i to the one at j,
// as textbooks index it: that of whoever moves first there, and then the other's. It has
// null where j is less than i.
type tableJSON [][]*[2]int64

func printEndsJSON(ctx context.Context, out io.Writer, row []int64, withTable bool) error {
	answer, err := ends.Analyze(row)
	if err != nil {
		return err
	}
	greedy := ends.Greedy(row)
	line := endsJSON{
		Winner: answer.Winner.String(),
		First:  answer.Totals[games.First],
		Second: answer.Totals[games.Second],
		Margin: answer.Margin(),
		Count:  len(answer.Line),
		Line:   letters(answer.Line),
		Greedy: totalsJSON{First: greedy[games.First], Second: greedy[games.Second]},
	}
	if withTable {
		line.Table, err = stretchTotals(ctx, row)
		if err != nil {
			return err
		}
	}
	return json.NewEncoder(out).Encode(line)
}

func stretchTotals(ctx context.Context, row []int64) (tableJSON, error) {
	start, err := ends.New(row)
	if err != nil {
		return nil, err
	}
	table, err := start.Table(ctx)
	if err != nil {
		return nil, err
	}

	cells := make(tableJSON, len(row))
	for i := range row {
		cells[i] = make([]*[2]int64, len(row))
		for j := i; j < len(row); j++ {
			cells[i][j] = new(table.Totals(i, j+1))
		}
	}
	return cells, nil
}

// letters writes a line of play with L for the left end and R for the right.
func letters(line []games.Move) string {
	var text strings.Builder
	text.Grow(len(line))
	for _, move := range line {
		text.WriteString(ends.Name(move))
	}
	return text.String()
}

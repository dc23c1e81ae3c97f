// Package ends adapts the game of ends to the bot.
package ends

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// maxPlayRow is the longest row that fits on a board.
const maxPlayRow = 40

// Causes of a [games.InputError] from [Kind.Plan].
const (
	TooLongToPlay games.Cause = "too_long_to_play"
	RowAndLength  games.Cause = "row_and_length"
)

const (
	defaultLength = 9 // odd, or one trick would win every deal
	dealPrefix    = "deal "
)

// Kind implements [kind.Kind]. A set-up is the row, as in "1 5 233 7"; a plan
// is a set-up, or "deal 9".
type Kind struct{}

func (Kind) Name() string { return "ends" }

func (Kind) Title(p *locale.Printer) string { return p.T("ends.title") }

func (Kind) About(p *locale.Printer) kind.About {
	numbers := discord.Option{Name: "numbers", Description: p.T("option.numbers"), Type: discord.TextOption}
	return kind.About{
		Summary: p.T("ends.summary"), Rules: p.T("ends.rules"),
		Options: []discord.Option{
			numbers, {Name: "length", Description: p.T("option.length"),
				Type: discord.IntOption, Min: ends.MinDeal, Max: ends.MaxDeal},
		},
		Question: p.T("command.solve_ends"),
		QuestionOptions: []discord.Option{
			numbers, {Name: "file", Description: p.T("option.file"), Type: discord.FileOption},
			{Name: "explain", Description: p.T("option.explain"), Type: discord.BoolOption},
		},
	}
}

func (Kind) Plan(p *locale.Printer, values discord.Options) (kind.Plan, error) {
	length, lengthGiven := values.Int("length")
	text, custom := values.Text("numbers")
	if !custom {
		if !lengthGiven {
			length = defaultLength
		}
		return dealtPlan(length)
	}

	read, err := ReadWithoutAsking(text)
	if err != nil {
		return kind.Plan{}, err
	}
	if len(read.Rows) > 1 {
		second := rowText(abridged(read.Rows[1], shownInCase))
		return kind.Plan{}, &games.InputError{Cause: ends.SeveralLists, Piece: second}
	}

	count := len(read.Rows[0])
	if count > maxPlayRow {
		return kind.Plan{}, &games.InputError{Cause: TooLongToPlay, Got: int64(count), Limit: maxPlayRow}
	}
	if lengthGiven && length != count {
		return kind.Plan{}, &games.InputError{Cause: RowAndLength, Got: int64(count), Limit: int64(length)}
	}
	return kind.Plan{Text: setup(read.Rows[0]), Custom: true, Note: Notes(p, read)}, nil
}

func dealtPlan(length int) (kind.Plan, error) {
	if length < ends.MinDeal || length > ends.MaxDeal {
		return kind.Plan{}, &games.InputError{Cause: ends.BadLength, Got: int64(length), Limit: ends.MaxDeal}
	}
	return kind.Plan{Text: dealPrefix + strconv.Itoa(length)}, nil
}

func setup(row []int64) string { return strings.Trim(fmt.Sprint(row), "[]") }

func (Kind) RatedPlan() string { return dealPrefix + "11" }

func (k Kind) Describe(p kind.Renderer, plan string) string {
	if length, dealt := strings.CutPrefix(plan, dealPrefix); dealt {
		return p.T("ends.dealt", locale.Args{"N": length})
	}
	start, err := k.Start(plan)
	if err != nil {
		return ""
	}
	return p.PositionWithDigits(k.Draw(p.Printer, start, nil))
}

func (Kind) Deal(plan string, rng *rand.Rand) (string, error) {
	count, dealt := strings.CutPrefix(plan, dealPrefix)
	if !dealt {
		return plan, nil
	}
	length, err := strconv.Atoi(count)
	if err != nil {
		return "", err
	}
	row, err := ends.Deal(length, rng)
	return setup(row), err
}

func (Kind) Start(numbers string) (games.State, error) {
	row, err := parseRow(numbers)
	if err != nil {
		return nil, err
	}
	return ends.New(row)
}

func parseRow(numbers string) ([]int64, error) {
	row := make([]int64, 0, maxPlayRow)
	for field := range strings.FieldsSeq(numbers) {
		n, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, err
		}
		row = append(row, n)
	}
	return row, nil
}

func (Kind) MoveName(p *locale.Printer, state games.State, m games.Move) string {
	row := state.(ends.State).Row()
	if len(row) == 1 {
		return locale.Int(row[0])
	}
	return endName(p, row, m)
}

// endName names the number that a move takes from a row, and its end.
func endName(p *locale.Printer, row []int64, m games.Move) string {
	if m == ends.Left {
		return p.T("ends.left", number(row[0]))
	}
	return p.T("ends.right", number(row[len(row)-1]))
}

func number(n int64) locale.Args { return locale.Args{"N": locale.Int(n)} }

func digits(row []int64) []string {
	items := make([]string, len(row))
	for i, n := range row {
		items[i] = locale.Int(n)
	}
	return items
}

// Opening is always empty: a row that has been played from is just a shorter row.
func (Kind) Opening(games.State, discord.Options) ([]games.Move, error) { return nil, nil }

// FreshPlan offers nothing, since the default plan deals a new row each time.
func (Kind) FreshPlan(string) (fresh string, ok bool) { return "", false }

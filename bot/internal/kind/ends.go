package kind

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// MaxPlayRow is the longest row that fits on a board.
const MaxPlayRow = 40

// Causes of a [games.InputError] from [Ends.Plan].
const (
	TooLongToPlay games.Cause = "too_long_to_play"
	RowAndLength  games.Cause = "row_and_length"
)

const (
	defaultLength = 8
	dealPrefix    = "deal "
)

// Ends adapts the game of ends. A set-up is the row, as in "1 5 233 7"; a plan
// is a set-up, or "deal 8".
type Ends struct{}

// Name implements [Kind], as do the methods below.
func (Ends) Name() string { return "ends" }

func (Ends) Title(p *locale.Printer) string { return p.T("ends.title") }

func (Ends) About(p *locale.Printer) About {
	return About{
		Summary: p.T("ends.summary"), Rules: p.T("ends.rules"),
		Options: []Option{
			{Name: "numbers", Description: p.T("option.numbers")},
			{Name: "length", Description: p.T("option.length"), Integer: true, Min: ends.MinDeal, Max: ends.MaxDeal},
		},
	}
}

func (e Ends) Plan(p *locale.Printer, values Values) (plan, note string, err error) {
	length, sized := values.Int("length")
	text, custom := values.Text("numbers")
	if !custom {
		if !sized {
			length = defaultLength
		}
		if length < ends.MinDeal || length > ends.MaxDeal {
			return "", "", &games.InputError{Cause: ends.BadLength, Got: int64(length), Limit: ends.MaxDeal}
		}
		return dealPrefix + strconv.Itoa(length), "", nil
	}
	reading, err := ends.Read(strings.NewReader(text))
	switch count := len(reading.Numbers); {
	case err != nil:
		return "", "", err
	case count > MaxPlayRow:
		return "", "", &games.InputError{Cause: TooLongToPlay, Got: int64(count), Limit: MaxPlayRow}
	case sized && length != count:
		return "", "", &games.InputError{Cause: RowAndLength, Got: int64(count), Limit: int64(length)}
	}
	return e.Setup(reading.Numbers), ReadingNotes(p, reading), nil
}

// ReadingNotes says what was left out of a row, or kept in it though in doubt.
func ReadingNotes(p *locale.Printer, read ends.Reading) string {
	var notes []string
	if read.Counted {
		notes = append(notes, p.T("answer.counted", number(int64(len(read.Numbers)))))
	}
	if read.MaybeCount {
		notes = append(notes, p.T("answer.maybe_count", number(read.Numbers[0])))
	}
	if read.Ignored != "" {
		notes = append(notes, p.T("answer.ignored", locale.Args{"Piece": locale.Quote(read.Ignored)}))
	}
	return strings.Join(notes, "\n")
}

// Setup returns the set-up for a row.
func (Ends) Setup(row []int64) string { return strings.Trim(fmt.Sprint(row), "[]") }

func (Ends) RatedPlan() string { return dealPrefix + "10" }

func (Ends) Describe(p *locale.Printer, plan string) string {
	if length, dealt := strings.CutPrefix(plan, dealPrefix); dealt {
		return p.T("ends.dealt", locale.Args{"N": length})
	}
	return RowBlock(strings.Fields(plan))
}

func (e Ends) Deal(plan string, rng *rand.Rand) (string, error) {
	digits, dealt := strings.CutPrefix(plan, dealPrefix)
	if !dealt {
		return plan, nil
	}
	length, err := strconv.Atoi(digits)
	if err != nil {
		return "", err
	}
	row, err := ends.Deal(length, rng)
	return e.Setup(row), err
}

func (Ends) Start(setup string) (games.State, error) {
	row := make([]int64, 0, MaxPlayRow)
	for field := range strings.FieldsSeq(setup) {
		n, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, err
		}
		row = append(row, n)
	}
	return ends.New(row)
}

func (Ends) Draw(p *locale.Printer, state games.State) Drawing {
	s := state.(ends.State)
	row := s.Row()
	d := Drawing{Scored: true, Totals: s.Totals()}
	if len(row) == 0 {
		return d
	}
	odd, even := ends.Alternating(row)
	d.Goal, d.Position = p.T("ends.goal"), RowBlock(Digits(row))
	if (odd+even+d.Totals[0]+d.Totals[1])%2 == 0 {
		d.Goal += "\n" + p.T("ends.tie")
	}
	if len(row) == 1 {
		d.Choices = []Choice{{ends.Left, p.T("label.take", number(row[0]))}}
	} else {
		d.Choices = []Choice{
			{ends.Left, p.T("label.left", number(row[0]))},
			{ends.Right, p.T("label.right", number(row[len(row)-1]))},
		}
	}
	return d
}

func (Ends) MoveName(p *locale.Printer, state games.State, m games.Move) string {
	row := state.(ends.State).Row()
	if len(row) == 1 {
		return locale.Int(row[0])
	}
	return EndName(p, row, m)
}

// EndName names the number that a move takes from a row, and its end.
func EndName(p *locale.Printer, row []int64, m games.Move) string {
	if m == ends.Left {
		return p.T("ends.left", number(row[0]))
	}
	return p.T("ends.right", number(row[len(row)-1]))
}

func (e Ends) Why(p *locale.Printer, s games.State, sol games.Solution) (string, error) {
	row := s.(ends.State).Row()
	best, value, err := games.Best(s, sol)
	switch {
	case err != nil:
		return "", err
	case len(row) == 1:
		return p.T("ends.why.last", number(row[0])), nil
	case len(best) == 2:
		return p.T("ends.why.same"), nil
	}
	good, bad := best[0], ends.Left+ends.Right-best[0]
	worse, err := sol.Value(s, bad)
	if err != nil {
		return "", err
	}
	if bad == ends.Right {
		slices.Reverse(row) // the bad end is now row[0]
	}
	args := locale.Args{"Good": e.MoveName(p, s, good), "Bad": e.MoveName(p, s, bad)}
	last := len(row) - 1
	if row[0] != row[last] { // the number says which end
		args = locale.Args{"Good": locale.Int(row[last]), "Bad": locale.Int(row[0])}
	}
	switch {
	case last >= 2 && row[1] > max(row[last], row[last-1]):
		return p.T("ends.why.uncovers", args, number(row[1])), nil
	case row[last] > row[0]:
		return p.T("ends.why.larger", args, number(value.Margin-worse.Margin)), nil
	default:
		return p.T("ends.why.later", args, number(value.Margin-worse.Margin)), nil
	}
}

// Candidate implements [Puzzler], as does Obvious.
func (e Ends) Candidate(rng *rand.Rand) (string, []games.Move) {
	row := make([]int64, 10+2*rng.IntN(2))
	for i := range row {
		row[i] = 1 + rng.Int64N(20)
	}
	if odd, even := ends.Alternating(row); (odd+even)%2 == 0 {
		row[0]++ // no tie
	}
	return e.Setup(row), nil
}

func (Ends) Obvious(s games.State) []games.Move { return s.(ends.State).Obvious() }

func number(n int64) locale.Args { return locale.Args{"N": locale.Int(n)} }

// Digits writes out each number of a row.
func Digits(row []int64) []string {
	items := make([]string, len(row))
	for i, n := range row {
		items[i] = locale.Int(n)
	}
	return items
}

// RowBlock draws a row as a list in a code block, which can be pasted back.
func RowBlock(numbers []string) string {
	return Block(strings.Fields("["+strings.Join(numbers, ", ")+"]"), " ")
}

package puzzle

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// Its limits.
const (
	ExerciseOpenFor = 7 * 24 * time.Hour
	ExerciseKeptFor = 30 * 24 * time.Hour // after it closes
	// MaxOpen is how many exercises one person may have open.
	MaxOpenExercises = 5
	// MaxTitle is in characters.
	MaxTitle = 80
	// SolversShown is how many solvers its post names.
	SolversShown = 10
)

// The refusals.
const (
	ErrTooManyExercises match.Refusal = "exercise.refuse.too_many"
	ErrNotSetter        match.Refusal = "exercise.refuse.not_setter"
	ErrClosed           match.Refusal = "exercise.refuse.closed"
	ErrNothingToWin     match.Refusal = "exercise.refuse.nothing_to_win"
)

// An Exercise is a position that somebody sets for a whole channel. Each try at it is an
// ordinary match with lives. It never changes, but for its post, its setter's name and its closing.
type Exercise struct {
	ID             match.ID
	Guild, Channel snowflake.ID
	Post           snowflake.ID // the newest message that shows it, if there is one
	Setter         snowflake.ID
	SetterName     string
	Locale, Title  string

	// Position is where each attempt starts. Its Line is one way to win.
	match.Position
	Seat games.Seat // that wins, and so the solver's
	Seed int64      // of the bot's replies, which are then the same for everyone

	Closes time.Time
	// Withheld keeps the solution off its post, since it closed while that would spoil another game.
	Withheld bool
	// Changes counts what its post should show, so that a post which is behind can be found.
	Changes int
}

// Closed reports whether attempts have stopped counting.
func (e Exercise) Closed(now time.Time) bool { return !now.Before(e.Closes) }

// MayManage reports whether a user may see its results and close it. A moderator's
// permission is for the channel that they are in.
func (e Exercise) MayManage(user, channel snowflake.ID, moderator bool) bool {
	return user == e.Setter || moderator && channel == e.Channel
}

// SetSolution sets the solver's seat and the winning line, from the solution of its position s.
func (e *Exercise) SetSolution(s games.State, solution games.Solution) error {
	e.Line = nil
	for len(s.Moves()) > 0 {
		move, err := games.Perfect.Choose(s, solution, match.Dice(e.Seed, len(e.Moves)+len(e.Line)))
		if err != nil {
			return err
		}
		e.Line = append(e.Line, move)
		s, err = s.Play(move)
		if err != nil {
			return err
		}
	}
	outcome, _ := s.Outcome()
	e.Seat = outcome.Winner

	botMovesFirst := e.Seat != e.ToMove()
	if len(e.Line) == 0 || botMovesFirst && len(e.Line) == 1 {
		return ErrNothingToWin
	}
	return nil
}

// Attempt gives a match its position, its replies and its player.
func (e Exercise) Attempt(terms match.Match, player snowflake.ID) match.Match {
	m := terms.Against(match.Position{Kind: e.Kind, Setup: e.Setup, Moves: slices.Clone(e.Moves)}, player)
	m.Seed = e.Seed
	m.Exercise = e.ID
	return m.Seat(e.Seat, player, match.Bot)
}

// A Result is how somebody's first attempt has gone.
type Result struct {
	match.ExerciseAttempt
	Name string // as it was when they last opened it; empty if it is not known
}

// A Tally counts an exercise's first attempts.
type Tally struct{ Tried, Solved int }

// TallyOf counts a whole list of results.
func TallyOf(results []Result) Tally {
	tally := Tally{Tried: len(results)}
	for _, r := range results {
		if r.Result == match.Solved {
			tally.Solved++
		}
	}
	return tally
}

// Standings are what an exercise's post shows of its results.
type Standings struct {
	Tally
	Solvers []Result // the best first
}

// ResultsCSV writes results, which are in their order, as a file for a spreadsheet. Times are UTC.
func ResultsCSV(results []Result) []byte {
	file := bytes.NewBufferString("\ufeff") // without this mark, Excel reads UTF-8 as a local encoding
	out := csv.NewWriter(file)
	out.UseCRLF = true
	_ = out.Write([]string{"place", "name", "mention", "result", "lives", "started_utc", "finished_utc"}) // a buffer cannot fail
	for i, r := range results {
		var place string
		if r.Result == match.Solved {
			place = strconv.Itoa(i + 1)
		}
		// A bare ID has more digits than a spreadsheet keeps, and a mention can be pasted into Discord.
		mention := "<@" + r.User.String() + ">"
		_ = out.Write([]string{place, asText(r.Name), mention, string(r.Result),
			strconv.Itoa(r.Lives), timestamp(r.Started), timestamp(r.Finished)})
	}
	out.Flush()
	return file.Bytes()
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateTime)
}

var (
	// notPlainText matches what a spreadsheet may take for a formula, a number, a date or
	// a truth value: anything that starts with no letter, and a few words.
	notPlainText = regexp.MustCompile(`(?i)^(\PL|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /.-]?\d)`)
	// formulaAfterSeparator matches where a spreadsheet that splits at semicolons or tabs would start one.
	formulaAfterSeparator = regexp.MustCompile(`([;\t])([ "]*[=+@-])`)
)

// asText keeps a name from being worked out, by the apostrophe that marks a cell as text.
func asText(name string) string {
	name = formulaAfterSeparator.ReplaceAllString(name, "$1'$2")
	if notPlainText.MatchString(name) {
		return "'" + name
	}
	return name
}

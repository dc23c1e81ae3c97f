package puzzle

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/kind"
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

// CanBeFailed reports whether some way through the exercise, from its position s, has as many losing
// moves as a pupil has lives. If there are too many ways to try, it takes that to be so.
func (e Exercise) CanBeFailed(s games.State, solution games.Solution) bool {
	const mostTurns = 20_000
	ply := len(e.Moves)
	if s.ToMove() != e.Seat {
		s, _ = s.Play(e.Line[0]) // it has been played once
		ply++
	}
	tried := map[string]bool{}
	var canLose func(s games.State, ply, lives int) bool
	canLose = func(s games.State, ply, lives int) bool {
		winning, err := kind.WinningMoves(s, solution)
		lives -= len(s.Moves()) - len(winning)
		key := fmt.Sprint(s, ply, lives)
		if err != nil || lives <= 0 || len(tried) == mostTurns {
			return true
		}
		if tried[key] {
			return false
		}
		tried[key] = true
		return slices.ContainsFunc(winning, func(m games.Move) bool {
			next, err := afterReply(s, m, solution, e.Seed, ply)
			return err != nil || canLose(next, ply+2, lives)
		})
	}
	return canLose(s, ply, lives)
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

// SlipMoves returns the numbers of the moves that cost lives, as a review numbers them.
func (r Result) SlipMoves() (numbers []string) {
	for _, slip := range r.Slips {
		numbers = append(numbers, strconv.Itoa(slip.Ply+1))
	}
	return numbers
}

// CostliestMove returns the number of the move at which the most lives were lost, and how many those are.
func CostliestMove(results []Result) (number, lost int) {
	byMove := map[int]int{}
	for _, r := range results {
		for _, slip := range r.Slips {
			byMove[slip.Ply+1]++
		}
	}
	for _, move := range slices.Sorted(maps.Keys(byMove)) {
		if byMove[move] > lost {
			number, lost = move, byMove[move]
		}
	}
	return number, lost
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
	// a buffer cannot fail
	_ = out.Write([]string{"place", "name", "mention", "result", "lives", "started_utc", "finished_utc", "lives_lost_at_moves"})
	for i, r := range results {
		var place string
		if r.Result == match.Solved {
			place = strconv.Itoa(i + 1)
		}
		// A bare ID has more digits than a spreadsheet keeps, and a mention can be pasted into Discord.
		mention := "<@" + r.User.String() + ">"
		_ = out.Write([]string{place, asText(r.Name), mention, string(r.Result),
			strconv.Itoa(r.Lives), timestamp(r.Started), timestamp(r.Finished), strings.Join(r.SlipMoves(), " ")})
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

package match

// A Mode says who plays, and what the result counts for. It is stored.
type Mode string

// The modes.
const (
	Solo       Mode = "solo"     // against the bot
	Practice   Mode = "practice" // against the bot, from a known position
	Daily      Mode = "daily"    // the first attempt at a day's puzzle
	Puzzle     Mode = "puzzle"   // one of the ladder
	Exercise   Mode = "exercise" // the first attempt at one
	Lesson     Mode = "lesson"   // of a course
	Casual     Mode = "casual"
	Slow       Mode = "slow" // casual, with a day for each move
	Rated      Mode = "rated"
	Tournament Mode = "tournament" // a pairing
)

// ModesThatCount returns the modes whose results count for any of these.
func ModesThatCount(what Count) []Mode {
	var modes []Mode
	for _, mode := range []Mode{Solo, Practice, Daily, Puzzle, Exercise, Lesson, Casual, Slow, Rated, Tournament} {
		if mode.Rules().Counts&what != 0 {
			modes = append(modes, mode)
		}
	}
	return modes
}

// Rules are all that depends on a match's mode.
type Rules struct {
	TableKind TableKind
	Help      bool // it has hints and undo
	Lives     int  // that a new game has
	// Coached refuses a losing move as often as it takes, and at no cost.
	Coached bool
	// Paired makes it two games on one deal, with the seats swapped.
	Paired bool
	// Binding keeps its players from other games and questions, and leaves them
	// no way out but to lose.
	Binding bool
	// Directed gives it to a tournament, which alone begins or replaces it.
	Directed bool
	Counts   Count
	Rematch  Mode // empty if there is none
}

// A TableKind is the place in a channel that a public game holds.
type TableKind uint8

// The kinds of table.
const (
	NoTable TableKind = iota // the game is private
	BotTable
	PeopleTable
	SideTable // of which a channel has any number, in nobody's way
)

// A Count is a set of things that a result counts for.
type Count uint8

// What a result can count for.
const (
	ForRecord Count = 1 << iota
	ForRating
	ForStreak
	ForRun
	ForExercise
)

// Rules returns the rules of m's mode.
func (m Match) Rules() Rules { return m.Mode.Rules() }

// Rules returns a mode's row in the table of rules.
func (mode Mode) Rules() Rules {
	switch mode {
	case Solo:
		return Rules{TableKind: BotTable, Help: true, Counts: ForRecord, Rematch: Solo}
	case Practice:
		return Rules{Help: true, Rematch: Practice}
	case Daily:
		return Rules{Lives: PuzzleLives, Counts: ForStreak, Rematch: Practice}
	case Exercise:
		return Rules{Lives: PuzzleLives, Counts: ForExercise, Rematch: Practice}
	case Lesson:
		return Rules{Help: true, Coached: true}
	case Puzzle:
		return Rules{Lives: 1, Counts: ForRun}
	case Casual:
		return Rules{TableKind: PeopleTable, Counts: ForRecord, Rematch: Casual}
	case Slow:
		return Rules{TableKind: SideTable, Counts: ForRecord, Rematch: Slow}
	case Rated:
		return Rules{TableKind: PeopleTable, Paired: true, Binding: true, Counts: ForRecord | ForRating, Rematch: Rated}
	case Tournament:
		return Rules{TableKind: PeopleTable, Paired: true, Binding: true, Directed: true, Counts: ForRecord}
	default:
		return Rules{}
	}
}

// Counts reports whether m's result counts for any of these.
func (m Match) Counts(what Count) bool { return m.Rules().Counts&what != 0 }

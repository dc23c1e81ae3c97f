// Package kind adapts each game to the bot: its options, how its positions are
// stored and drawn, and the wording of its hints. Nothing else in the bot asks
// which game a match is.
package kind

import (
	"math/rand/v2"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

// All returns the games that the bot plays.
func All() []Kind { return []Kind{Ends{}, Cards{}} }

// A Kind is one game, as the bot sees it.
//
// A plan says how games are set up ("a dealt row of 8"), and a set-up is one
// starting position. Both are stored, so a kind must always read its old ones.
// Every state passed in descends from the kind's own Start.
type Kind interface {
	// Name is the game's subcommand, and is stored.
	Name() string
	Title(p *locale.Printer) string
	About(p *locale.Printer) About

	// Plan checks the options that a player gave. Any note is for them alone.
	Plan(p *locale.Printer, values Values) (plan, note string, err error)
	// RatedPlan deals set-ups that neither player can prepare for.
	RatedPlan() string
	// Describe words a plan for a challenge, giving away nothing that is dealt.
	Describe(p *locale.Printer, plan string) string
	Deal(plan string, rng *rand.Rand) (setup string, err error)
	Start(setup string) (games.State, error)

	Draw(p *locale.Printer, s games.State) Drawing
	MoveName(p *locale.Printer, s games.State, m games.Move) string
	// Why gives a hint's one sentence of reasons, for a state with moves.
	Why(p *locale.Printer, s games.State, sol games.Solution) (string, error)
}

// A Puzzler is a kind that takes its turn in the daily puzzle.
type Puzzler interface {
	Kind
	// Candidate returns a random position, as a set-up and moves already made.
	Candidate(rng *rand.Rand) (setup string, given []games.Move)
	// Obvious returns what the game's rule of thumb would play.
	Obvious(s games.State) []games.Move
}

// About introduces a game.
type About struct {
	Summary string // at most 100 characters
	Rules   string // a few sentences, for /help
	Options []Option
}

// An Option is a choice that a command offers.
type Option struct {
	Name, Description string
	Integer           bool // otherwise text
	Min, Max          int  // of an integer; 0 for no bound
}

// Values are the options that a player gave.
type Values interface {
	Text(name string) (string, bool)
	Int(name string) (int, bool)
}

// A Drawing is a position, ready to put on a board.
type Drawing struct {
	Goal     string // what to press and how to win
	Position string // Markdown, at most [Width] columns wide
	Scored   bool
	Totals   [2]int64
	Choices  []Choice
}

// A Choice is a move's button.
type Choice struct {
	Move  games.Move
	Label string
}

// Width is how many columns of a code block a narrow phone shows.
const Width = 30

// Block returns items as a code block, with gap between them, wrapped to Width.
func Block(items []string, gap string) string {
	var b strings.Builder
	b.WriteString("```")
	column := Width
	for _, item := range items {
		if width := len([]rune(item)); column+len(gap)+width > Width {
			b.WriteString("\n" + item)
			column = width
		} else {
			b.WriteString(gap + item)
			column += len(gap) + width
		}
	}
	return b.String() + "\n```"
}

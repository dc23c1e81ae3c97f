// Package kind says what the bot needs of a game. Each folder below it holds all
// that belongs to one: nothing else in the bot asks which game a match is.
package kind

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// A Set is the games that the bot plays.
type Set []Kind

// Named returns the game with this name.
func (s Set) Named(name string) (Kind, error) {
	for _, k := range s {
		if k.Name() == name {
			return k, nil
		}
	}
	return nil, fmt.Errorf("there is no game called %q", name)
}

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

	// Plan checks the options that a player gave.
	Plan(p *locale.Printer, values discord.Options) (Plan, error)
	// Opening returns the moves that an exercise's options say have been made.
	Opening(start games.State, values discord.Options) ([]games.Move, error)
	// FreshPlan returns the plan to offer after a game on one that always starts alike.
	FreshPlan(plan string) (fresh string, ok bool)
	// RatedPlan deals set-ups that neither player can prepare for.
	RatedPlan() string
	// Describe words a plan for a challenge, giving away nothing that is dealt.
	Describe(p Renderer, plan string) string
	Deal(plan string, rng *rand.Rand) (setup string, err error)
	Start(setup string) (games.State, error)

	// Draw draws the position that legal moves lead to from a set-up's start.
	Draw(p *locale.Printer, start games.State, moves []games.Move) Drawing
	MoveName(p *locale.Printer, s games.State, m games.Move) string
	// Why gives a hint's reasons, for a state with moves.
	Why(p *locale.Printer, s games.State, sol games.Solution) (string, error)

	// Solve answers /solve.
	Solve(ctx context.Context, q Question) (Answer, error)
	// Strategy answers /strategy.
	Strategy(ctx context.Context, q Question) (Answer, error)
	// Read answers "Who wins?" about a message's text or file.
	Read(ctx context.Context, q Question, text []byte) (Answer, error)
	// Recognise says whether such a text may be meant for this kind, although another reads it first.
	Recognise(ctx context.Context, q Question, text []byte) Claim
	// GivesAway returns a test of whether an answer about a position helps in a game from another.
	GivesAway(game match.Position) func(asked match.Position) bool

	// Teaching. Each reason is made from the position, and is what decides it. Callers pass
	// a state that has moves, and a solution that covers it.

	// Nudge points the player to move at what matters, and names no move. It is not
	// given the solution, so it cannot betray it. It is
	// asked only where there is a choice of moves.
	Nudge(p *locale.Printer, s games.State) string
	// Terms explains the words that nudges and hints use. It gives no move away.
	Terms(p *locale.Printer, s games.State) string
	// Reason says why a move wins or loses. It calls whoever makes the move "you".
	Reason(p *locale.Printer, s games.State, m games.Move, sol games.Solution) (Reason, error)
	// Chart draws a game of at least one ply for its review. The plies are numbered from given+1.
	Chart(p *locale.Printer, plies []games.Ply, given int, reader Reader) (Chart, error)
	// Course returns its lessons, for somebody who has never heard of the game. Whoever
	// follows the last one beats perfect play in the game as it is set up by default.
	Course(p *locale.Printer) [CourseLength]Lesson

	// Puzzles. A kind only proposes positions, and says how people play: package puzzle solves
	// them, and keeps one of the grade that it wants. A trap is a turn with one winning move,
	// on which the obvious move is another. A kind may aim at the number of traps that is
	// asked for, or leave them to chance.

	// Candidates yields positions of a size in random order, and may never end.
	// Different sizes, and different lots of one size, do not yield the same game.
	Candidates(size Size, traps int, lot Lot, rng *rand.Rand) iter.Seq2[Candidate, error]
	// LadderCandidate returns a random position that is likely to have about this [Difficulty].
	LadderCandidate(difficulty int, rng *rand.Rand) (Candidate, error)
	// Obvious returns what the game's rule of thumb would play.
	Obvious(s games.State) []games.Move
	// Glance returns how good an unfinished state looks to the player to move,
	// without looking ahead. Zero favours neither player.
	Glance(s games.State) int64
	// Learner returns what somebody who has learnt a little would try first in s,
	// whose winning moves are given. None stands for a guess.
	Learner(s games.State, winning []games.Move) []games.Move
	// Tip tells a newcomer, in a line or two, what the obvious play in s is, and that it will
	// fail at least once. That is true of any puzzle with a trap, and gives no move away.
	Tip(p *locale.Printer, s games.State) string
	// Recipes returns the ways to play that take no thought.
	Recipes() []Recipe
}

// A Claim is how likely a text is to be about one game. The zero value is none.
type Claim struct {
	Sure bool   // it is, so this kind reads it
	Note string // else the ID of a message that says how to ask this kind
}

// A Plan is what a player's options ask for.
type Plan struct {
	Text string // as it is stored
	// Custom is set if Text is a set-up that the player chose: not one that is to be
	// dealt, nor the one that the game has by default.
	Custom bool
	Note   string // on how the options were read, for the player alone
}

// About introduces a game.
type About struct {
	Summary string           // at most 100 characters
	Rules   string           // a few sentences, for /help
	Options []discord.Option // that set up a game
	// DealOptions ask for a set-up to be dealt. They suit a command that starts a
	// game, and not a question, which is about a known position.
	DealOptions []discord.Option
	// OpeningOptions give moves that have been made, for [Kind.Opening].
	OpeningOptions []discord.Option

	Question        string // what /solve asks, in at most 100 characters
	QuestionOptions []discord.Option
}

// Seat names a seat.
func Seat(p *locale.Printer, seat games.Seat) locale.Args {
	return locale.Args{"Seat": SeatName(p, seat)}
}

// Score puts the winner's total first.
func Score(o games.Outcome) locale.Args {
	return locale.Args{"High": locale.Int(o.Totals[o.Winner]), "Low": locale.Int(o.Totals[o.Winner.Other()])}
}

// NewDeal returns the plan that a finished game offers in place of its own, if it does.
func NewDeal(k Kind, m match.Match) (plan string, offered bool) {
	plan, offered = k.FreshPlan(m.Plan)
	return plan, offered && m.Mode == match.Solo
}

// Difficulty rates a puzzle on the ladder's scale, by the chance to win it by guesses, and by its traps.
func Difficulty(guessed float64, traps int) int {
	return 1000 + int(math.Round(-75*math.Log2(guessed))) + 90*traps
}

// A Recipe gives the moves that it allows in a state that has moves. None stands for all.
type Recipe func(games.State) []games.Move

// LowestMove is the [Recipe] of always pressing the first button.
func LowestMove(s games.State) []games.Move { return s.Moves()[:1] }

// HighestMove is the [Recipe] of always pressing the last button.
func HighestMove(s games.State) []games.Move {
	moves := s.Moves()
	return moves[len(moves)-1:]
}

// A Size is how much of a game is left to play.
type Size uint8

// The sizes, shortest first.
const (
	Short Size = iota
	Middling
	Long
)

// A Lot is one of Count parts into which a kind divides its games, from Index 0 up.
// A kind may ignore it if it has so many games that chance keeps them apart.
type Lot struct{ Index, Count int }

// A Candidate is a position that may make a puzzle.
type Candidate struct {
	Setup string
	Given []games.Move // the moves already made
	// Graded is set if its game has made it as hard as its size asks, by that game's own measure.
	Graded bool
}

// A Reason is why one move wins or loses.
type Reason struct {
	Text string // a few sentences, which begin with the move
	// Basis is what the text rests on, if that needs saying. The reasons about one
	// position have the same basis or none, so that it is shown once.
	Basis string
	// Effort is how hard it is to follow, beside the reasons for other moves that win.
	Effort int
}

// A Chart is a picture of a whole game.
type Chart struct {
	PNG     []byte
	Caption string // how to read it
	Alt     string // for those who cannot see it
}

// A Reader is the player from whose side a review's chart is drawn.
type Reader struct {
	Seat games.Seat
	Name string
}

// CourseLength is how many lessons a course has.
const CourseLength = 5

// A Lesson is one idea, and a position that the player to move wins by it.
type Lesson struct {
	Title string
	Text  string // two or three sentences
	Setup string
	Given []games.Move // the moves already made
	// Working, if set, does the lesson's sums for a position, for a learner who got them wrong.
	Working func(s games.State) string
}

// WinningMoves returns the moves that win a position. Unlike [games.Best], it keeps
// those that win by less than they could.
func WinningMoves(s games.State, sol games.Solution) (moves []games.Move, err error) {
	for _, m := range s.Moves() {
		value, err := sol.Value(s, m)
		if err != nil {
			return nil, err
		}
		if value.Win {
			moves = append(moves, m)
		}
	}
	return moves, nil
}

// StateOf returns the state that a position of this kind stands for.
func StateOf(k Kind, position match.Position) (games.State, error) {
	start, err := k.Start(position.Setup)
	if err != nil {
		return nil, err
	}
	return games.Replay(start, position.Moves)
}

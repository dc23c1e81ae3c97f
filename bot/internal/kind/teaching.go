package kind

import (
	"github.com/sente-bot/sente/games"
)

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

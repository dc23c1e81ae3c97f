package kind

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

// A Teacher is a kind that gives reasons. Each is made from the position, and is
// true of it. Callers pass a state that has moves, and a solution that covers it.
type Teacher interface {
	Kind
	// Nudge points the player to move at what matters, and names no move.
	Nudge(p *locale.Printer, s games.State, sol games.Solution) (string, error)
	// Reason says in a sentence or two why a move wins or loses. It names no
	// player, so that it suits a review and an answer alike.
	Reason(p *locale.Printer, s games.State, m games.Move, sol games.Solution) (string, error)
	// Terms explains the words that its reasons use, for this game; it may be empty.
	Terms(p *locale.Printer, s games.State) string
}

// A ChartDrawer is a kind that draws its own chart for a review. Any other gets bars
// that show who was winning.
type ChartDrawer interface {
	Kind
	// Chart draws a game of at least one ply. The plies are numbered from given+1.
	Chart(p *locale.Printer, plies []games.Ply, given int) (Chart, error)
}

// A Chart is a picture of a whole game.
type Chart struct {
	PNG     []byte
	Caption string // how to read it
	Alt     string // for those who cannot see it
}

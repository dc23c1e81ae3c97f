package cards

import (
	"io"

	"github.com/sente-bot/sente/games"
)

// A History is the cards played in one game, and the position that they lead to.
type History struct {
	Played []games.Move
	State  State
}

// ReadHistories reads a text with one history a line, each played from s. A bad
// one is named by a [*games.CaseError].
func (s State) ReadHistories(r io.Reader) ([]History, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	state, played, err := s.ReadHistory(string(data))
	return []History{{played, state}}, err
}

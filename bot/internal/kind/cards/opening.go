package cards

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// Opening implements [kind.Opener].
func (Kind) Opening(start games.State, values discord.Options) ([]games.Move, error) {
	history, given := values.Text("played")
	if !given {
		return nil, nil
	}
	_, moves, err := start.(cards.State).ReadHistory(history)
	return moves, err
}

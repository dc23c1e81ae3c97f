package button

import (
	"math/big"
	"slices"

	"github.com/sente-bot/sente/games"
)

// pathBase is the most compact that package big writes.
const pathBase = 62

// Along returns id with moves, legal from start, as its Version and Path. Each is
// a digit whose base is the number of moves that were on offer, so that the
// longest game of cards takes under fifty characters.
func (id ID) Along(start games.State, moves []games.Move) ID {
	path, place := new(big.Int), big.NewInt(1)
	for _, move := range moves {
		legal := start.Moves()
		path.Add(path, new(big.Int).Mul(place, big.NewInt(int64(slices.Index(legal, move)))))
		place.Mul(place, big.NewInt(int64(len(legal))))
		start, _ = start.Play(move)
	}
	id.Version, id.Path = len(moves), path.Text(pathBase)
	return id
}

// Moves returns what [ID.Along] was given, and whether id holds a game from start.
func (id ID) Moves(start games.State) (moves []games.Move, ok bool) {
	path, ok := new(big.Int).SetString(id.Path, pathBase)
	if !ok || path.Sign() < 0 {
		return nil, false
	}
	for range id.Version {
		legal := start.Moves()
		if len(legal) == 0 {
			return nil, false
		}
		_, digit := path.DivMod(path, big.NewInt(int64(len(legal))), new(big.Int))
		moves = append(moves, legal[digit.Int64()])
		start, _ = start.Play(legal[digit.Int64()])
	}
	return moves, path.Sign() == 0
}

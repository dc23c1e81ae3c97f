package view

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/games"
)

// pathBase is the largest base in which package big writes a number.
const pathBase = 62

// WithMoves returns id with a line of play packed into it: its length as Version, and its
// moves as Path. The moves must be legal from start.
//
// The path is one number. Each move is a digit of it, the first the lowest: its index
// among the legal moves, in a base that is how many there were. So the second of 6 moves
// and then the third of 5 make 1 + 6×2. The longest game on a deck that
// runs out takes under fifty characters. For a longer one, see [ButtonID.Along].
func (id ButtonID) WithMoves(start games.State, moves []games.Move) ButtonID {
	path := new(big.Int)
	placeValue := big.NewInt(1)
	state := start
	for _, move := range moves {
		legal := state.Moves()
		digit := big.NewInt(int64(slices.Index(legal, move)))
		base := big.NewInt(int64(len(legal)))
		path.Add(path, new(big.Int).Mul(placeValue, digit))
		placeValue.Mul(placeValue, base)
		state, _ = state.Play(move)
	}

	id.Version = len(moves)
	id.Path = path.Text(pathBase)
	return id
}

// Moves returns what [ButtonID.WithMoves] was given, and whether id holds a game from start.
func (id ButtonID) Moves(start games.State) (moves []games.Move, ok bool) {
	path, ok := new(big.Int).SetString(id.Path, pathBase)
	if !ok || path.Sign() < 0 {
		return nil, false
	}

	state := start
	digit := new(big.Int)
	for range id.Version {
		legal := state.Moves()
		if len(legal) == 0 {
			return nil, false
		}
		base := big.NewInt(int64(len(legal)))
		path.DivMod(path, base, digit) // takes the lowest digit off the path

		move := legal[digit.Int64()]
		moves = append(moves, move)
		state, _ = state.Play(move)
	}

	usedUp := path.Sign() == 0
	return moves, usedUp
}

// maxPath is the room that the other parts of an ID leave of Discord's 100 characters.
const maxPath = 100 - len("playfrom:1y2p0ij32e8e7:1000:255:")

// afterShared parts a branch's count of shared moves from its path.
const afterShared = "."

// Along is [ButtonID.WithMoves] for games of any length, given a line that the reader of the ID
// will have too. Moves that would not fit are written as a branch: "640.Zz" is the line's
// first 640 moves, and then the path Zz. It reports whether even that fits, which it does
// for a branch of a hundred moves.
func (id ButtonID) Along(start games.State, line, moves []games.Move) (_ ButtonID, fits bool) {
	whole := id.WithMoves(start, moves)
	if len(whole.Path) <= maxPath {
		return whole, true
	}

	shared := SharedMoves(line, moves)
	fork, _ := games.Replay(start, moves[:shared]) // they are legal
	id = id.WithMoves(fork, moves[shared:])
	id.Path = strconv.Itoa(shared) + afterShared + id.Path
	return id, len(id.Path) <= maxPath
}

// MovesAlong returns the moves that [ButtonID.Along] was given, and whether id holds a game from start.
func (id ButtonID) MovesAlong(start games.State, line []games.Move) (moves []games.Move, ok bool) {
	count, path, isBranch := strings.Cut(id.Path, afterShared)
	if !isBranch {
		return id.Moves(start)
	}

	shared, err := strconv.Atoi(count)
	if err != nil || shared < 0 || shared > len(line) {
		return nil, false
	}
	fork, err := games.Replay(start, line[:shared])
	if err != nil {
		return nil, false
	}
	id.Path = path
	branch, ok := id.Moves(fork)
	return slices.Concat(line[:shared], branch), ok
}

// SharedMoves returns how many moves two lines of play have in common before they part.
func SharedMoves(a, b []games.Move) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}

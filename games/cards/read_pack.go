package cards

import (
	"strconv"
	"strings"

	"github.com/sente-bot/sente/games/internal/rows"
)

// timesSigns may stand between a rank and its copies.
const timesSigns = "xX×*✕✖"

// ReadPack reads a deck as people write it, such as "2 3 5", "2x4, 3x2, k" or
// "A ×4 2 ×3". The rank comes first, and one with no count has this many
// copies. It fails with a [*games.InputError] rather than guess.
func ReadPack(deck string, copies int) (Pack, error) {
	if copies < 1 || copies > MaxCopies {
		return Pack{}, refusal(BadCopies, "", copies, MaxCopies)
	}
	return readPack(deck, func(piece string) (int, error) { return readCopies(piece, copies) })
}

// ReadRanks reads a deck for [Pack.StartEndless], such as "2 3 5" or "A ×∞, 2 ×∞". It is
// like [ReadPack], but gives one card of each rank, and refuses a count of copies.
func ReadRanks(deck string) (Pack, error) { return readPack(deck, readEndlessCopies) }

func readPack(deck string, copiesOf func(piece string) (int, error)) (Pack, error) {
	var p Pack
	for _, piece := range splitPack(rows.Fold(deck)) {
		rank, _, _ := cutPiece(piece)
		if rank < 1 || rank > MaxRanks {
			return Pack{}, refusal(PackCard, piece, 0, MaxRanks)
		}
		n, err := copiesOf(piece)
		if err != nil {
			return Pack{}, err
		}
		if p[rank] > 0 { // a slip, or a card to add: there is no telling
			return Pack{}, refusal(PackRepeat, piece, 0, 0)
		}
		p[rank] = uint8(n)
	}
	if p == (Pack{}) {
		return Pack{}, refusal(EmptyPack, "", 0, 0)
	}
	return p, nil
}

// splitPack cuts s into a piece for each rank. Spaces part two pieces, except
// around a times sign.
func splitPack(s string) (pieces []string) {
	s = strings.ReplaceAll(strings.TrimRight(s, ".! \r\n"), "\uFE0F", "") // what makes ✖ an emoji
	for group := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune(",;|/+・[](){}\"'`\n", r) }) {
		previous := ""
		for field := range strings.FieldsSeq(group) {
			if strings.EqualFold(field, "and") {
				previous = ""
				continue
			}
			rank := strings.TrimRight(previous, timesSigns)
			awaitsCount := rank != previous && rankOf(strings.TrimSpace(rank)) > 0
			if awaitsCount || previous != "" && strings.IndexAny(field, timesSigns) == 0 {
				pieces, field = pieces[:len(pieces)-1], previous+" "+field
			}
			pieces, previous = append(pieces, field), field
		}
	}
	return pieces
}

// readCopies reads how many copies a piece gives its rank, if it says.
func readCopies(piece string, usual int) (int, error) {
	_, count, counted := cutPiece(piece)
	if !counted {
		return usual, nil
	}
	copies, err := strconv.Atoi(count)
	if err != nil || copies < 1 || copies > MaxCopies {
		return 0, refusal(PackCopies, piece, 0, MaxCopies)
	}
	return copies, nil
}

// readEndlessCopies allows no count but the one that a board shows: "A ×∞".
func readEndlessCopies(piece string) (int, error) {
	_, count, counted := cutPiece(piece)
	if counted && count != "∞" {
		return 0, refusal(EndlessCopies, piece, 0, 0)
	}
	return 1, nil
}

// cutPiece returns the rank that a piece names, as rankOf does, and what follows its times sign.
func cutPiece(piece string) (rank int, count string, counted bool) {
	name, count, counted := strings.Cut(strings.Map(func(r rune) rune {
		if strings.ContainsRune(timesSigns, r) {
			return 'x'
		}
		return r
	}, piece), "x")
	return rankOf(strings.TrimSpace(name)), strings.TrimSpace(count), counted
}

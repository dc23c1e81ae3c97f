package cards

import (
	"fmt"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// Causes of a [games.InputError] about a variant.
const (
	BadRanks      games.Cause = "bad_ranks"       // Got is outside 1 to Limit
	BadCopies     games.Cause = "bad_copies"      // likewise
	BadLimit      games.Cause = "bad_limit"       // likewise
	LoneCard      games.Cause = "lone_card"       // a single ace allows no limit
	TableTooLarge games.Cause = "table_too_large" // Got megabytes, past Limit
)

// Causes about a [Pack], which may also be [TableTooLarge]. All but the first set Piece.
const (
	EmptyPack   games.Cause = "empty_pack"    // it names no card
	PackCard    games.Cause = "pack_card"     // no rank from 1 to Limit
	PackCopies  games.Cause = "pack_copies"   // no count from 1 to Limit
	PackRepeat  games.Cause = "pack_repeat"   // its rank was named before
	OneCardPack games.Cause = "one_card_pack" // a single card allows no limit
	PackLimit   games.Cause = "pack_limit"    // Got is outside Piece, the lowest rank, to Limit
)

// Causes about an endless deck.
const (
	EndlessLimit  games.Cause = "endless_limit"  // Got is outside Piece, the lowest rank, to Limit
	EndlessCopies games.Cause = "endless_copies" // Piece counts the copies of a rank
	EndlessCode   games.Cause = "endless_code"   // it has no position codes
)

// Causes about a history or a position code. All set Piece.
const (
	NoSuchCard    games.Cause = "no_such_card"    // the ranks are 1 to Limit
	NotInPack     games.Cause = "not_in_pack"     // the same, where the deck skips a rank
	RunTogether   games.Cause = "run_together"    // the digits can be split in two ways
	TooManyCopies games.Cause = "too_many_copies" // played more than Limit times
	AfterBust     games.Cause = "after_bust"      // played when the total, Got, was past Limit
	EmptyItem                 = rows.EmptyItem    // an empty cell where a card should be
	CodeShape     games.Cause = "code_shape"      // not Limit digits
	CodeDigit     games.Cause = "code_digit"      // counts Got copies, of Limit
	CodeAbsent    games.Cause = "code_absent"     // counts rank Got, which the deck skips
	CodeTotal     games.Cause = "code_total"      // its total, Got, is past Limit by more than a last card
)

// Causes about a text of histories. None sets Piece but LongHistory and NotUTF8.
const (
	NoHistories  games.Cause = "no_histories" // every line is blank
	LongHistory  games.Cause = "long_history" // a line of more than Limit bytes
	NotUTF8                  = rows.NotUTF8   // undecodable bytes among the cards
	NotText                  = rows.NotText
	TooLarge                 = rows.TooLarge     // more than Limit megabytes
	TooMany                  = rows.TooMany      // more than Limit cards in all
	TooMuchText              = rows.TooMuchText  // more than Limit words besides the cards
	TooManyCases             = rows.TooManyCases // more than Limit histories
)

func refusal(cause games.Cause, piece string, got, limit int) *games.InputError {
	piece = rows.Excerpt(piece)
	var english string
	switch cause {
	case BadRanks:
		english = fmt.Sprintf("ranks must be 1 to %d, not %d", limit, got)
	case BadCopies:
		english = fmt.Sprintf("copies must be 1 to %d, not %d", limit, got)
	case BadLimit:
		english = fmt.Sprintf("the limit must be 1 to %d, below the deck's total, so that somebody has to lose; %d is not", limit, got)
	case LoneCard:
		english = "a deck of one ace allows no limit; add ranks or copies"
	case TableTooLarge:
		english = fmt.Sprintf("this variant's table needs %d MB, past the limit of %d MB; use fewer cards or a lower limit", got, limit)
	case EmptyPack:
		english = "the deck names no card; write one such as 2 3 5, or 2x4 3x2 Kx1"
	case PackCard:
		english = fmt.Sprintf("%q is no card for a deck; name ranks from A (1) to K (%d), such as 2 3 5, or 2x4 3x2 Kx1", piece, limit)
	case PackCopies:
		english = fmt.Sprintf("%q needs 1 to %d copies after its rank, as in Kx2 for two kings", piece, limit)
	case PackRepeat:
		english = fmt.Sprintf("%q repeats a rank of the deck; name each once, with its copies, as in Kx2 for two kings", piece)
	case OneCardPack:
		english = fmt.Sprintf("the deck %q is a single card, which allows no limit; add cards", piece)
	case PackLimit:
		english = fmt.Sprintf("the limit must be %s to %d, so that a card fits and somebody has to lose; %d is not", piece, limit, got)
	case EndlessLimit:
		english = fmt.Sprintf("with an endless deck the limit must be %s to %d, not %d", piece, limit, got)
	case EndlessCopies:
		english = fmt.Sprintf("%q counts copies, but an endless deck never runs out; name only the ranks, such as 2 3 5", piece)
	case EndlessCode:
		english = "an endless deck has no position code, since no card runs out; give the cards played instead"
	case NoHistories:
		english = "there are no histories; give one a line, such as 5 2 A"
	case LongHistory:
		english = fmt.Sprintf("%q is too long to be a history; give one a line", piece)
	case NotInPack:
		english = fmt.Sprintf("this deck has no card %q; play only the ranks that it names", piece)
	case CodeAbsent:
		english = fmt.Sprintf("%q is no position: digit %d must be 0, since the deck has no such rank", piece, got)
	case NoSuchCard:
		english = fmt.Sprintf("there is no card %q; the cards are A (1) to %d", piece, limit)
	case RunTogether:
		english = fmt.Sprintf("%q is ambiguous with this many ranks; put spaces between the cards, and write J, Q and K", piece)
	case TooManyCopies:
		english = fmt.Sprintf("the %s is played %d times, but the deck has only %d", piece, got, limit)
	case AfterBust:
		english = fmt.Sprintf("the %s is played after the game has ended: the total was already %d, past %d", piece, got, limit)
	case CodeShape:
		english = fmt.Sprintf("%q is no position: a code has %d digits, one for each rank", piece, limit)
	case CodeDigit:
		english = fmt.Sprintf("%q is no position: it leaves %d copies of a card, but the deck has only %d", piece, got, limit)
	case CodeTotal:
		english = fmt.Sprintf("%q is no position: the cards played add up to %d, past the limit of %d", piece, got, limit)
	}
	return &games.InputError{Cause: cause, Piece: piece, Got: int64(got), Limit: int64(limit), English: english}
}

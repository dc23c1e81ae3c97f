package cards

import (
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
	TooLarge                 = rows.TooLarge    // more than Limit megabytes
	TooMany                  = rows.TooMany     // more than Limit cards in all
	TooMuchText              = rows.TooMuchText // more than Limit cells
	Workbook                 = rows.Workbook
	NoReading                = rows.NoReading    // one that was asked for does not fit
	TooManyCases             = rows.TooManyCases // more than Limit histories
)

func refusal(cause games.Cause, piece string, got, limit int) *games.InputError {
	return &games.InputError{Cause: cause, Piece: rows.Excerpt(piece), Got: int64(got), Limit: int64(limit)}
}

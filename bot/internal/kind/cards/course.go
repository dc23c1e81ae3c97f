package cards

import (
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func (Kind) Course(p *locale.Printer) [kind.CourseLength]kind.Lesson {
	classic := setupOf(cards.Classic())
	tiny := setupOf(cards.Variant{Ranks: 3, Copies: 4, Limit: 6})
	acesGone := []games.Move{6, 1, 4, 1, 3, 1, 2, 1}
	oneThreeLeft := []games.Move{3, 4, 3, 4, 3}
	keyTotalMeans := func(games.State) string { return p.T("cards.course.key_total") }
	return [...]kind.Lesson{
		{Title: p.T("cards.course.back_title"), Text: p.T("cards.course.back"), Setup: tiny, Working: keyTotalMeans},
		{Title: p.T("cards.course.keys_title"), Text: p.T("cards.course.keys"), Setup: "A 2 3 4 5 6 endless to 31"},
		{Title: p.T("cards.course.count_title"), Text: p.T("cards.course.count"), Setup: classic, Given: acesGone},
		{Title: p.T("cards.course.bait_title"), Text: p.T("cards.course.bait"), Setup: classic, Given: oneThreeLeft},
		{Title: p.T("cards.course.open_title"), Text: p.T("cards.course.open"), Setup: classic},
	}
}

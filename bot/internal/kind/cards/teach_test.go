package cards

import (
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

func TestEveryNudgeInCardsIsTrueAndKeepsTheSecret(t *testing.T) {
	o := oracle{}
	// A player would try the key total, or failing that the highest card.
	answer := func(s cards.State) string {
		guesses := append(s.Moves(), s.Obvious()...)
		switch {
		case !o.wins(s):
			return ""
		case o.wins(play(s, int64(guesses[len(guesses)-1]))):
			return "another card"
		default:
			return "the guess"
		}
	}
	kindtest.CheckNudges(t, Kind{}, randomDeck, answer, kindtest.Nudges[cards.State]{
		"The limit is close. For each card, check which of the cards left would still fit after it.": func(s cards.State) bool {
			return s.Limit()-s.Total() <= int(slices.Max(s.Cards()))
		},
		"You can make a key total, but count the cards first. If your opponent keeps playing one card, will your answer to it last?": reachesKey,
		"The total is a key total, so you cannot make one now. Count the cards: could you make your opponent run out of one that they need?": func(s cards.State) bool {
			return isKey(s) && !reachesKey(s)
		},
		"What you need for a key total has run out. That cuts both ways: which totals would leave your opponent short too?": func(s cards.State) bool {
			return !reachesKey(s) && slices.ContainsFunc(s.Cards(), func(c games.Move) bool { return keyAt(s, s.Total()+int(c)) })
		},
	})
}

func TestTermsListTheKeyTotalsThatMatter(t *testing.T) {
	p := Must(locale.Load()).English
	for _, tt := range []struct {
		name, setup string
		played      []games.Move
		want        string
	}{
		{"a few are all listed", "6 4 31", []games.Move{6, 6}, ": 3, 10, 17, 24, 31."},
		{"many are abridged", "13 4 363", nil, ": 13, 27, 41, 55, 69, …, 349, 363."},
		{"those passed give way", "13 4 363", []games.Move{13, 13, 13}, ": …, 41, 55, 69, 83, 97, …, 349, 363."},
	} {
		s := Must(games.Replay(Must(Kind{}.Start(tt.setup)), tt.played))
		if got := (Kind{}).Terms(p, s); !strings.Contains(got, tt.want) {
			t.Errorf("%s: want %q in %q", tt.name, tt.want, got)
		}
	}
}

package cards

import (
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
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

func TestEveryReasonInCardsIsTrue(t *testing.T) {
	o := oracle{}
	// verdict checks the result and the total, and leaves the rest to a claim about the next position.
	verdict := func(wins bool, rest func(cards.State, []int64) bool) func(cards.State, games.Move, []int64) bool {
		return func(s cards.State, m games.Move, said []int64) bool {
			next := play(s, int64(m))
			return o.wins(next) != wins && int64(next.Total()) == said[0] && rest(next, said[1:])
		}
	}
	makesKey := func(s cards.State, said []int64) bool {
		return isKey(play(s, said[0])) && int64(s.Total())+said[0] == said[1]
	}
	needsAnother := func(s cards.State) bool {
		return slices.ContainsFunc(s.Moves(), func(reply games.Move) bool {
			next := play(s, int64(reply))
			return !slices.ContainsFunc(next.Moves(), func(m games.Move) bool {
				return isKey(play(next, int64(m))) && !o.wins(play(next, int64(m)))
			})
		})
	}
	kindtest.CheckReasons(t, Kind{}, randomDeck, kindtest.Reasons[cards.State]{
		"M wins: it makes #, and then no card fits.": verdict(true, func(s cards.State, _ []int64) bool {
			return len(s.Moves()) == 0
		}),
		"M wins: it makes #, a key total, and each reply is beaten by making another.": verdict(true, func(s cards.State, _ []int64) bool {
			return isKey(s) && !needsAnother(s)
		}),
		"M wins: it makes #, a key total, though some reply must be beaten without making another.": verdict(true, func(s cards.State, _ []int64) bool {
			return isKey(s) && needsAnother(s)
		}),
		"M wins: it makes #, and no card that is left makes a key total from there.": verdict(true, func(s cards.State, _ []int64) bool {
			return !reachesKey(s)
		}),
		"M wins: it makes #. If the reply # makes key total #, it loses to #.": verdict(true, func(s cards.State, said []int64) bool {
			return makesKey(s, said) && !o.wins(play(play(s, said[0]), said[2]))
		}),
		"M wins: it makes #. If the reply # makes key total #, after # no # is left for #.": verdict(true, func(s cards.State, said []int64) bool {
			return makesKey(s, said) && o.gone(play(s, said[0]), said[2:])
		}),
		"M wins: it makes #. If the reply # makes key total #, repeating # leaves the opponent no # for #.": verdict(true, func(s cards.State, said []int64) bool {
			return makesKey(s, said) && o.runsOut(play(s, said[0]), said[2:])
		}),
		"M loses: it makes #, and after the reply # no card fits.": verdict(false, func(s cards.State, said []int64) bool {
			return len(play(s, said[0]).Moves()) == 0
		}),
		"M loses: it makes #, and the reply # wins by making key total #.": verdict(false, func(s cards.State, said []int64) bool {
			return makesKey(s, said) && !o.wins(play(s, said[0]))
		}),
		"M loses: it makes #, a key total, but the reply # beats it.": verdict(false, func(s cards.State, said []int64) bool {
			return isKey(s) && !o.wins(play(s, said[0]))
		}),
		"M loses: it makes #, a key total, but after the reply # no # is left for #.": verdict(false, func(s cards.State, said []int64) bool {
			return isKey(s) && o.gone(s, said)
		}),
		"M loses: it makes #, a key total, but if the opponent keeps playing #, no # will be left for #.": verdict(false, func(s cards.State, said []int64) bool {
			return isKey(s) && o.runsOut(s, said)
		}),
		"M loses: it makes #, and the reply # wins without making a key total.": verdict(false, func(s cards.State, said []int64) bool {
			return !isKey(play(s, said[0])) && !o.wins(play(s, said[0]))
		}),
		"M loses: it makes #, and after the reply # no # is left for key total #.": verdict(false, o.gone),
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

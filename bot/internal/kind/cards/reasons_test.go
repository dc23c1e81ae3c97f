package cards

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/kind/kindtest"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// A subject is the position that a text is about.
type subject struct {
	s cards.State
	// lost is where the last card that was named leads, and whoever is to move there loses.
	lost     cards.State
	youLose  bool  // the reader is the one to move there
	repeated int64 // the card that a plan keeps taking
	explains int   // how many named cards still wait for their why
}

type claim = func(about *subject, said []int64) bool

func winsClaim(o oracle, makesKey bool) claim {
	return func(about *subject, said []int64) bool {
		about.lost = play(about.s, said[0])
		about.youLose = false
		about.explains++
		return !o.wins(about.lost) && int64(about.lost.Total()) == said[1] && isKey(about.lost) == makesKey
	}
}

func losesClaim(o oracle, makesKey, replyMakesKey bool) claim {
	return func(about *subject, said []int64) bool {
		next := play(about.s, said[0])
		about.lost = play(next, said[2])
		about.youLose = true
		about.explains++
		totalsHold := int64(next.Total()) == said[1] && int64(about.lost.Total()) == said[3]
		return !o.wins(about.lost) && totalsHold && isKey(next) == makesKey && isKey(about.lost) == replyMakesKey
	}
}

// why is a claim that explains a card, and is addressed to the winner or to the loser.
func why(toLoser bool, holds claim) claim {
	return func(about *subject, said []int64) bool {
		about.explains = max(0, about.explains-1)
		return about.youLose == toLoser && holds(about, said)
	}
}

func keysWin(about *subject, _ []int64) bool { return follows(about.lost, makingKeys) }

func keysChangeHands(about *subject, said []int64) bool {
	return lacks(about.lost, said) && follows(about.lost, makingKeys)
}

// baitDrains plays a card against somebody who keeps making key totals. It must keep the
// win each time, the shortage must come as it was told, and key totals must then win.
func baitDrains(o oracle) claim {
	return func(about *subject, said []int64) bool {
		about.repeated = said[0]
		s := about.lost
		for reachesKey(s) {
			s = play(play(s, int64(makingKeys(s)[0])), about.repeated)
			if o.wins(s) {
				return false
			}
		}
		return s != about.lost && lacks(s, said[1:]) && follows(s, makingKeys)
	}
}

func baitWinsIfDeclined(about *subject, _ []int64) bool {
	return follows(about.lost, func(s cards.State) []games.Move {
		if isKey(s) {
			return []games.Move{games.Move(about.repeated)}
		}
		return makingKeys(s)
	})
}

func planWins(about *subject, said []int64) bool { return follows(about.lost, keysOr(said[0])) }

func highestOf(totals []int64) instruction {
	return func(s cards.State) (highest []games.Move) {
		for _, card := range s.Moves() {
			if slices.Contains(totals, int64(s.Total())+int64(card)) {
				highest = []games.Move{card}
			}
		}
		return highest
	}
}

func targetsWin(about *subject, said []int64) bool { return follows(about.lost, highestOf(said)) }

func answersWin(o oracle) claim {
	return func(about *subject, said []int64) bool {
		var answered []games.Move
		for pair := range slices.Chunk(said, 2) {
			answered = append(answered, games.Move(pair[0]))
			if o.wins(play(play(about.lost, pair[0]), pair[1])) {
				return false
			}
		}
		return slices.Equal(answered, about.lost.Moves())
	}
}

func reasonClaims() kindtest.Claims[*subject] {
	o := oracle{}
	return kindtest.Claims[*subject]{
		"# wins: it makes #.":                                     winsClaim(o, false),
		"# wins: it makes key total #.":                           winsClaim(o, true),
		"# loses: it makes #, and the reply # makes #.":           losesClaim(o, false, false),
		"# loses: it makes key total #, and the reply # makes #.": losesClaim(o, true, false),
		"# loses: it makes #, and the reply # makes key total #.": losesClaim(o, false, true),

		"Then no card fits.": func(about *subject, _ []int64) bool {
			about.explains--
			return len(about.lost.Moves()) == 0
		},
		"Enough cards are left for you to answer every card with a key total.":           why(false, keysWin),
		"Enough cards are left for your opponent to answer every card with a key total.": why(true, keysWin),

		"Your opponent has no # left for #, so from there you make the key totals.":   why(false, keysChangeHands),
		"You have no # left for #, so from there your opponent makes the key totals.": why(true, keysChangeHands),

		"While your opponent keeps making key totals, keep taking #: they will have no # left for #.":    why(false, baitDrains(o)),
		"While you keep making key totals, your opponent keeps taking #: you will have no # left for #.": why(true, baitDrains(o)),
		"Once they stop, make key totals yourself.":                                                      baitWinsIfDeclined,
		"If you miss one, they take over the key totals.":                                                baitWinsIfDeclined,
		"If they stop sooner, count afresh.":                                                             func(about *subject, said []int64) bool { return !baitWinsIfDeclined(about, said) },

		"From there, make a key total whenever you can, and otherwise take #: that beats every defence.":      why(false, planWins),
		"Your opponent makes a key total whenever they can, and otherwise takes #: that beats every defence.": why(true, planWins),

		"From there, always make the highest that you can of ##: that beats every defence.":     why(false, targetsWin),
		"Your opponent always makes the highest that they can of ##: that beats every defence.": why(true, targetsWin),

		"You have a winning answer to each reply: ##.":                  why(false, answersWin(o)),
		"Your opponent has a winning answer to each of your cards: ##.": why(true, answersWin(o)),
	}
}

// checkPosition checks the hint and the reason for each card, and that no card is left without its why.
func checkPosition(t *testing.T, checker *kindtest.Checker[*subject], s cards.State, sol games.Solution) {
	check := func(word func(*locale.Printer) string) {
		about := &subject{s: s, lost: s, youLose: true}
		checker.Check(about, word)
		if about.explains > 0 {
			t.Fatalf("a card in %v has a verdict, but no reason", s)
		}
	}
	check(func(p *locale.Printer) string { return Must(Kind{}.Why(p, s, sol)) })
	for _, card := range s.Moves() {
		check(func(p *locale.Printer) string { return Must(Kind{}.Reason(p, s, card, sol)).Text })
	}
}

func TestEveryReasonHoldsInEveryPositionOfTheClassicDeck(t *testing.T) {
	t.Parallel()
	start := Must(cards.New(cards.Classic()))
	sol := Must(start.Solve(t.Context()))
	checker := kindtest.NewChecker(t, reasonClaims())

	met := map[cards.State]bool{start: true}
	for waiting := []cards.State{start}; len(waiting) > 0; waiting = waiting[1:] {
		s := waiting[0]
		if len(s.Moves()) > 0 {
			checkPosition(t, checker, s, sol)
		}
		for _, card := range s.Moves() {
			if next := play(s, int64(card)); !met[next] {
				met[next] = true
				waiting = append(waiting, next)
			}
		}
	}
	checker.CheckAllMet()
	t.Logf("%d positions", len(met))
}

func TestEveryReasonHoldsInOtherDecks(t *testing.T) {
	t.Parallel()
	checker := kindtest.NewChecker(t, claimsOnAnyDeck())
	for s, sol := range kindtest.Positions(t, Kind{}, randomDeck) {
		checkPosition(t, checker, s.(cards.State), sol)
	}
}

func TestEveryReasonHoldsOnAnEndlessDeck(t *testing.T) {
	t.Parallel()
	endlessDeck := func(rng *rand.Rand) string {
		pack := Must(cards.ReadPack([]string{"A 2 3", "2 3 5", "A 4", "A 2 3 4 5 6"}[rng.IntN(4)], 1))
		return setupFor(Must(pack.StartEndless(5 + rng.IntN(12))))
	}
	const toWinner, toLoser = "From there, you can answer any card with a key total.", "Your opponent can answer any card with a key total."
	claims := reasonClaims()
	claims[toWinner] = why(false, keysWin)
	claims[toLoser] = why(true, keysWin)
	checker := kindtest.NewChecker(t, claims)
	for s, sol := range kindtest.Positions(t, Kind{}, endlessDeck) {
		checkPosition(t, checker, s.(cards.State), sol)
	}
	checker.CheckMet(toWinner, toLoser)
}

func TestAnExplanationShowsOneStepOfTheTable(t *testing.T) {
	for setup, want := range map[string][]string{
		"6 4 31":              {"A → 344444: lost", "3 → 443444: won", "so this one is won"},
		"A 2 3 endless to 20": {"A → total 1: won", "3 → total 3: won", "so this one is lost"},
	} {
		s := Must(parseSetup(setup))
		text := Must(Explanation(Must(locale.Load()).English, s, Must(s.Solve(t.Context()))))
		for _, part := range want {
			if !strings.Contains(text, part) {
				t.Errorf("want %q in:\n%s", part, text)
			}
		}
	}
}

func TestTheFirstHintSaysWhyEachWinningCardWins(t *testing.T) {
	start := Must(cards.New(cards.Classic()))
	hint := Must(Kind{}.Why(Must(locale.Load()).English, start, Must(start.Solve(t.Context()))))
	for _, want := range []string{"5 wins", "A wins", "2 wins", "3 loses"} {
		if !strings.Contains(hint, want) {
			t.Errorf("want %q in:\n%s", want, hint)
		}
	}
}

func TestEveryReasonHoldsOnDecksWithGaps(t *testing.T) {
	t.Parallel()
	checker := kindtest.NewChecker(t, claimsOnAnyDeck())
	setups := []string{"2x4 3x2 5x5 7x5 to 32", "Ax2 2x4 3x3 6x5 to 20", "Ax3 4x4 9x2 to 25", "3x3 4x3 8x1 to 27"}
	for state, sol := range kindtest.Positions(t, Kind{}, func(rng *rand.Rand) string { return setups[rng.IntN(len(setups))] }) {
		s := state.(cards.State)
		checkPosition(t, checker, s, sol)

		// This is what Terms says of the key totals.
		if !isKey(s) {
			continue
		}
		for _, card := range s.Cards() {
			total := s.Total() + int(card)
			makesKey := func(reply games.Move) bool { return slices.Contains(s.KeyTotals(), total+int(reply)) }
			if total <= s.Limit() && !slices.ContainsFunc(s.Cards(), makesKey) {
				t.Fatalf("in %v, no card answers %d with a key total", s, card)
			}
		}
	}
}

// bareShare returns the percentage of reasons that are only a list of answers, among those for every
// card on a player's turns. The player keeps the win, and the opponent plays at random.
func bareShare(t *testing.T, starts iter.Seq[cards.State]) int {
	p, rng := Must(locale.Load()).English, rand.New(rand.NewPCG(3, 3))
	bare, all := 0, 0
	for s := range starts {
		sol := Must(s.Solve(t.Context()))
		for player := s.ToMove(); len(s.Moves()) > 0; {
			moves := s.Moves()
			if s.ToMove() == player {
				for _, card := range moves {
					all++
					bare += strings.Count(Must(Kind{}.Reason(p, s, card, sol)).Text, "a winning answer")
				}
				moves = Must(kind.WinningMoves(s, sol))
			}
			s = play(s, int64(moves[rng.IntN(len(moves))]))
		}
	}
	return 100 * bare / all
}

func TestFewReasonsAreBareLists(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(4, 4))
	fresh := bareShare(t, func(yield func(cards.State) bool) {
		for i := 0; i < 60 && yield(Must(parseSetup(Must(Kind{}.Deal(freshPlan, rng))))); {
			i++
		}
	})
	dailies := bareShare(t, func(yield func(cards.State) bool) {
		for day := 20_800; day < 21_000; day++ {
			p := Must(puzzle.ForDay(t.Context(), kind.Set{Kind{}}, day))
			yield(Must(games.Replay(Must(parseSetup(p.Setup)), p.Moves)).(cards.State))
		}
	})
	t.Logf("bare lists: %d%% on fresh decks, and %d%% on dailies", fresh, dailies)
	if fresh >= 10 || dailies >= 10 {
		t.Error("want under 10%")
	}
}

// claimsOnAnyDeck allows for a deck that skips a rank, which can lack several cards at once, and for a lone total.
func claimsOnAnyDeck() kindtest.Claims[*subject] {
	claims := reasonClaims()
	for shape, holds := range reasonClaims() {
		claims[strings.NewReplacer("no # left for #", "no ## left for ##", "can of ##", "can of #").Replace(shape)] = holds
	}
	return claims
}

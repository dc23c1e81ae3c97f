package cards

import (
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// maxKeysListed is how many key totals a sentence can hold.
const maxKeysListed = 8

// Nudge says where the total stands among the key totals.
func (Kind) Nudge(p *locale.Printer, state games.State) string {
	s := state.(cards.State)
	limitInReach := s.Total()+int(slices.Max(s.Cards())) >= s.Limit()
	switch {
	case limitInReach:
		return p.T("cards.nudge.near")
	case s.Endless():
		return p.T("cards.nudge.endless")
	case len(s.Obvious()) > 0:
		return p.T("cards.nudge.count")
	case slices.Contains(s.KeyTotals(), s.Total()):
		return p.T("cards.nudge.on_key")
	default:
		return p.T("cards.nudge.gone")
	}
}

// Reason says what total a card makes, and then how the winner goes on.
func (k Kind) Reason(p *locale.Printer, state games.State, card games.Move, sol games.Solution) (kind.Reason, error) {
	s := state.(cards.State)
	value, err := sol.Value(s, card)
	if err != nil {
		return kind.Reason{}, err
	}

	reason, err := newProver(s, sol).reason(p, s, card, value)
	reason.Basis = discord.Small(k.Terms(p, s))
	return reason, err
}

// reason returns the reason for a card of this value, without its basis.
func (v prover) reason(p *locale.Printer, s cards.State, card games.Move, value games.Value) (kind.Reason, error) {
	if !value.Win {
		text, err := v.whyLoses(p, s, card)
		return kind.Reason{Text: text}, err
	}
	why, err := v.prove(after(s, card))
	if err != nil {
		return kind.Reason{}, err
	}
	text := v.whyWins(p, s, winningCard{card: card, proof: why})
	return kind.Reason{Text: text, Effort: int(why.method)}, nil
}

func (v prover) whyWins(p *locale.Printer, s cards.State, winner winningCard) string {
	args := locale.Args{"Card": cards.Name(winner.card), "Total": v.totalName(p, after(s, winner.card))}
	return p.Sentences(p.T("cards.reason.wins", args), winner.forWinner(p))
}

// whyLoses gives the reply that beats a card most simply.
func (v prover) whyLoses(p *locale.Printer, s cards.State, card games.Move) (string, error) {
	next := after(s, card)
	replies, err := v.winningCards(next)
	if err != nil {
		return "", err
	}
	reply := replies[0]

	args := locale.Args{
		"Card":  cards.Name(card),
		"Total": v.totalName(p, next),
		"Reply": cards.Name(reply.card),
		"Next":  v.totalName(p, after(next, reply.card)),
	}
	return p.Sentences(p.T("cards.reason.loses", args), reply.forLoser(p)), nil
}

// totalName writes a position's total, and says so if it is a key total.
func (v prover) totalName(p *locale.Printer, s cards.State) string {
	total := locale.Args{"N": locale.Int(s.Total())}
	if v.isKey(s.Total()) {
		return p.T("cards.terms.key_total", total)
	}
	return p.T("cards.terms.total", total)
}

// Terms lists the key totals. Of too many, it keeps the next few and the last two.
func (Kind) Terms(p *locale.Printer, state games.State) string {
	s := state.(cards.State)
	keys := s.KeyTotals()

	// Those already passed are left out first, and only as many as must be.
	passed, _ := slices.BinarySearch(keys, s.Total())
	excess := max(0, len(keys)-maxKeysListed)
	skipped := min(passed, excess)

	rest := keys[skipped:]
	var listed []string
	if len(rest) > maxKeysListed {
		next, lastTwo := rest[:maxKeysListed-3], rest[len(rest)-2:]
		listed = slices.Concat(numerals(next), []string{"…"}, numerals(lastTwo))
	} else {
		listed = numerals(rest)
	}
	if skipped > 0 {
		listed = slices.Insert(listed, 0, "…")
	}

	totals := locale.Args{"Totals": strings.Join(listed, ", ")}
	if s.Endless() {
		return p.T("cards.terms.endless_keys", totals)
	}
	return p.T("cards.terms.keys", totals)
}

// maxWinnersExplained keeps a hint short, where many cards win.
const maxWinnersExplained = 3

// Why says why the winning cards win, and why a key total does not, if one is a trap.
// In a lost position with no key total to make, it says what beats every card.
func (Kind) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(cards.State)
	v := newProver(s, sol)
	winners, err := v.winningCards(s)
	if err != nil {
		return "", err
	}

	var lines []string
	for _, winner := range winners[:min(len(winners), maxWinnersExplained)] {
		lines = append(lines, v.whyWins(p, s, winner))
	}

	traps := slices.DeleteFunc(v.keyCards(s), func(card games.Move) bool {
		return slices.ContainsFunc(winners, func(winner winningCard) bool { return winner.card == card })
	})
	if len(traps) > 0 {
		whyNot, err := v.whyLoses(p, s, traps[0])
		if err != nil {
			return "", err
		}
		lines = append(lines, whyNot)
	}
	if len(lines) > 0 {
		return discord.Lines(lines...), nil
	}

	why, err := v.prove(s)
	if err != nil {
		return "", err
	}
	return why.forLoser(p), nil
}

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

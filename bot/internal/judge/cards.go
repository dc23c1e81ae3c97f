package judge

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// A deck is a game of cards, solved from its start.
type deck struct {
	start cards.State
	table *cards.Table
}

// Cards returns the problem of who wins after some cards, on the deck of a solved game. Its error is the user's mistake.
func Cards(ctx context.Context, o Options, start cards.State, table *cards.Table) (p Problem, err error) {
	d := deck{start, table}
	p = Problem{solve: d.solve, smaller: d.smaller}
	isTrap := func(Case) bool { return false }
	if endless, ok := withoutEnd(ctx, start); ok {
		p.mistakes = []mistake{{diagnosis: Endless, models: []model{endless.solve}}}
		isTrap = func(c Case) bool { return endless.solve(c) != d.solve(c) }
	}
	p.forms, err = withPrompts(o.Prints, d.judgeForm(), winnerForm())
	if err != nil {
		return p, err
	}

	rng := rand.New(rand.NewPCG(o.Seed, 0))
	var samples, cases []Case
	for i := range 2 * casesInRun {
		samples = append(samples, d.find(rng, func(c Case) bool { return !isTrap(c) && d.solve(c).firstWins == (i%2 == 0) }))
	}
	for i := range 18 * casesInRun {
		cases = append(cases, d.find(rng, func(c Case) bool {
			isNew := !slices.ContainsFunc(cases, func(other Case) bool { return slices.Equal(c, other) })
			return isNew && (i%6 != 0 || isTrap(c))
		}))
	}
	lines := eachCase(d.history)
	err = p.lay(o.Reads, append([]layout{{name: "lines", several: true, write: lines}}, commonLayouts(lines)...), samples, cases)
	return p, err
}

// withoutEnd returns the same game with cards that never run out.
func withoutEnd(ctx context.Context, start cards.State) (_ deck, ok bool) {
	var ranks cards.Pack
	for _, card := range start.Cards() {
		ranks[card] = 1
	}
	endless, err := ranks.StartEndless(start.Limit())
	if err != nil || start.Endless() {
		return deck{}, false
	}
	table, err := endless.Table(ctx)
	return deck{endless, table}, err == nil
}

// history runs the cards together, as the judges do, unless a rank has two digits.
func (d deck) history(c Case) string {
	if slices.Max(d.start.Cards()) > 9 {
		return spaced(c)
	}
	return strings.ReplaceAll(spaced(c), " ", "")
}

// judgeForm is a history and its winner, as in "356656 B".
func (d deck) judgeForm() form {
	word := func(c Case, firstWins bool) string {
		if firstWins {
			return d.history(c) + " A"
		}
		return d.history(c) + " B"
	}
	return form{
		name: "judge",
		word: func(c Case, r result) string { return word(c, r.firstWins) },
		read: func(c Case, text string) string {
			rest, echoes := strings.CutPrefix(text, d.history(c))
			winner := readWinner(rest)
			if !echoes || winner == "" || strings.TrimLeft(rest, " \t:") == rest {
				return ""
			}
			return word(c, winner == winnerName(true))
		},
	}
}

func (d deck) replay(c Case) (games.State, error) {
	moves := make([]games.Move, len(c))
	for i, card := range c {
		moves[i] = games.Move(card)
	}
	return games.Replay(d.start, moves)
}

func (d deck) solve(c Case) result {
	s, _ := d.replay(c) // every case is legal
	answer, _ := d.table.Verdict(s.(cards.State))
	return result{firstWins: answer.Winner == games.First}
}

// find returns part of a random game that passes a test, or any if the deck has none.
func (d deck) find(rng *rand.Rand, passes func(Case) bool) (c Case) {
	const tries, longest = 200, 200
	for range tries {
		c = nil
		for s := games.State(d.start); len(s.Moves()) > 0 && len(c) < longest; {
			card := s.Moves()[rng.IntN(len(s.Moves()))]
			s, _ = s.Play(card)
			c = append(c, int64(card))
		}
		if c = c[:1+rng.IntN(len(c))]; passes(c) {
			break
		}
	}
	return c
}

// smaller drops a card or two, or keeps the total and plays one card for two.
func (d deck) smaller(c Case) iter.Seq[Case] {
	var all []Case
	for i := range min(len(c), 2*shortRow) {
		all = append(all, slices.Delete(slices.Clone(c), i, i+1))
		if i+1 < len(c) {
			all = append(all, slices.Delete(slices.Clone(c), i, i+2), slices.Replace(slices.Clone(c), i, i+2, c[i]+c[i+1]))
		}
	}
	all = append(all, slices.Sorted(slices.Values(c)))
	return slices.Values(slices.DeleteFunc(all, func(other Case) bool {
		_, err := d.replay(other)
		return err != nil || len(other) == 0 || slices.Equal(other, c)
	}))
}

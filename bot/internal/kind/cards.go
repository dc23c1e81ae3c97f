package kind

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/cards"
)

// The limits of a rated game or a puzzle. The classic 31 is too well known for
// the one, and has too few traps for the other.
const (
	minDrawnLimit = 40
	maxDrawnLimit = 60
	drawnPlan     = "deal"
)

// Cards adapts the Game of 31. A set-up is the ranks, copies and limit, as in
// "6 4 31"; a plan is a set-up, or "deal" for a random limit.
type Cards struct{}

// Name implements [Kind], as do the methods below.
func (Cards) Name() string { return "cards" }

func (Cards) Title(p *locale.Printer) string { return p.T("cards.title") }

func (Cards) About(p *locale.Printer) About {
	return About{
		Summary: p.T("cards.summary"), Rules: p.T("cards.rules"),
		Options: []Option{
			{Name: "ranks", Description: p.T("option.ranks"), Integer: true, Min: 1, Max: cards.MaxRanks},
			{Name: "copies", Description: p.T("option.copies"), Integer: true, Min: 1, Max: cards.MaxCopies},
			{Name: "limit", Description: p.T("option.limit"), Integer: true, Min: 1},
		},
	}
}

// Variant returns what a player's options stand for, unchecked.
func (Cards) Variant(values Values) cards.Variant {
	or := func(name string, fallback int) int {
		if n, given := values.Int(name); given {
			return n
		}
		return fallback
	}
	classic := cards.Classic()
	v := cards.Deck(or("ranks", classic.Ranks), or("copies", classic.Copies))
	v.Limit = or("limit", v.Limit)
	return v
}

// Setup returns the set-up for a variant.
func (Cards) Setup(v cards.Variant) string { return fmt.Sprint(v.Ranks, v.Copies, v.Limit) }

func (c Cards) Plan(_ *locale.Printer, values Values) (plan, note string, err error) {
	v := c.Variant(values)
	_, err = cards.New(v)
	return c.Setup(v), "", err
}

func (Cards) RatedPlan() string { return drawnPlan }

func (Cards) Describe(p *locale.Printer, plan string) string {
	v, err := parseVariant(plan)
	if err != nil {
		return p.T("cards.dealt", locale.Args{"Low": locale.Int(minDrawnLimit), "High": locale.Int(maxDrawnLimit)})
	}
	return p.T("cards.variant", locale.Args{
		"Top": cards.Name(games.Move(v.Ranks)), "Copies": locale.Int(v.Copies), "Limit": locale.Int(v.Limit),
	})
}

func (c Cards) Deal(plan string, rng *rand.Rand) (string, error) {
	if plan != drawnPlan {
		return plan, nil
	}
	return c.drawn(rng), nil
}

func (c Cards) drawn(rng *rand.Rand) string {
	v := cards.Classic()
	v.Limit = minDrawnLimit + rng.IntN(maxDrawnLimit-minDrawnLimit+1)
	return c.Setup(v)
}

func parseVariant(setup string) (v cards.Variant, err error) {
	_, err = fmt.Sscan(setup, &v.Ranks, &v.Copies, &v.Limit)
	return v, err
}

func (Cards) Start(setup string) (games.State, error) {
	v, err := parseVariant(setup)
	if err != nil {
		return nil, err
	}
	return cards.New(v)
}

func (Cards) Draw(p *locale.Printer, state games.State) Drawing {
	s := state.(cards.State)
	v := s.Variant()
	facts := locale.Args{"Total": locale.Int(s.Total()), "Limit": locale.Int(v.Limit), "Room": locale.Int(v.Limit - s.Total())}
	d := Drawing{Goal: p.T("cards.goal", facts)}
	var left []string
	for card := games.Move(1); int(card) <= v.Ranks; card++ {
		left = append(left, cards.Name(card)+"×"+locale.Int(s.Left(card)))
		d.Choices = append(d.Choices, Choice{card, cards.Name(card) + " ×" + locale.Int(s.Left(card))})
	}
	const cells = 12
	filled := min(cells, s.Total()*cells/v.Limit)
	total := p.T("cards.total", facts)
	if s.Total() > v.Limit {
		total = p.T("cards.bust", facts)
	}
	d.Position = total + "\n" + strings.Repeat("▰", filled) + strings.Repeat("▱", cells-filled) + "\n" + Block(left, "  ")
	return d
}

func (Cards) MoveName(_ *locale.Printer, _ games.State, card games.Move) string {
	return cards.Name(card)
}

func (Cards) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(cards.State)
	best, value, err := games.Best(s, sol)
	if err != nil {
		return "", err
	}
	makes := func(card games.Move) locale.Args {
		return locale.Args{"Card": cards.Name(card), "Total": locale.Int(s.Total() + int(card))}
	}
	for _, card := range best {
		if len(after(s, card).Moves()) == 0 {
			return p.T("cards.why.finishes", makes(card)), nil
		}
	}
	if obvious := s.Obvious(); len(obvious) > 0 {
		key := obvious[0]
		replies, theirs, err := games.Best(after(s, key), sol)
		if err != nil {
			return "", err
		}
		if !theirs.Win {
			return p.T("cards.why.key", makes(key)), nil
		}
		for _, reply := range replies {
			if short, ok := runsOut(after(s, key), reply); ok {
				return p.T("cards.why.runs_out", makes(key), locale.Args{"Reply": cards.Name(reply), "Short": cards.Name(short)}), nil
			}
		}
		return p.T("cards.why.refuted", makes(key), locale.Args{"Reply": cards.Name(replies[0])}), nil
	}
	if value.Win {
		return p.T("cards.why.wins", makes(best[0])), nil
	}
	return p.T("cards.why.lost"), nil
}

// runsOut reports whether, from a key total, an opponent who keeps playing one
// card exhausts the card that makes the next key total; and returns that card.
func runsOut(s cards.State, repeated games.Move) (games.Move, bool) {
	needed := games.Move(s.Variant().Ranks+1) - repeated
	for s.Left(repeated) > 0 && s.Total() < s.Variant().Limit {
		if s = after(s, repeated); s.Left(needed) == 0 {
			return needed, true
		}
		s = after(s, needed)
	}
	return needed, false
}

// after plays a card that is known to be legal.
func after(s cards.State, card games.Move) cards.State {
	next, _ := s.Play(card)
	return next.(cards.State)
}

// Candidate implements [Puzzler], as does Obvious. At most four cards are
// given, so that they are always there and always fit.
func (c Cards) Candidate(rng *rand.Rand) (string, []games.Move) {
	setup, given := c.drawn(rng), make([]games.Move, 1+rng.IntN(4))
	for i := range given {
		given[i] = games.Move(1 + rng.IntN(cards.Classic().Ranks))
	}
	return setup, given
}

func (Cards) Obvious(s games.State) []games.Move { return s.(cards.State).Obvious() }

package ends

import (
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// Why says what makes one end better than the other.
func (k Kind) Why(p *locale.Printer, state games.State, sol games.Solution) (string, error) {
	s := state.(ends.State)
	best, goodValue, err := games.Best(s, sol)
	if err != nil {
		return "", err
	}
	if row := s.Row(); len(row) == 1 {
		return p.T("ends.why.last", number(row[0])), nil
	}
	if len(best) == 2 {
		return p.T("ends.why.same"), nil
	}

	good, bad := ends.Left, ends.Right
	if best[0] == ends.Right {
		good, bad = bad, good
	}
	badValue, err := sol.Value(s, bad)
	if err != nil {
		return "", err
	}
	gain := number(goodValue.Margin - badValue.Margin)

	row := rowFrom(s, bad)
	last := len(row) - 1
	badNumber, goodNumber := row[0], row[last]
	names := locale.Args{"Good": locale.Int(goodNumber), "Bad": locale.Int(badNumber)}
	if goodNumber == badNumber { // the number alone does not say which end
		names = locale.Args{"Good": k.MoveName(p, s, good), "Bad": k.MoveName(p, s, bad)}
	}

	uncovered := row[1] // by the bad move
	switch {
	case len(row) > 2 && uncovered > max(goodNumber, row[last-1]):
		return p.T("ends.why.uncovers", names, number(uncovered)), nil
	case goodNumber > badNumber:
		return p.T("ends.why.larger", names, gain), nil
	default:
		return p.T("ends.why.later", names, gain), nil
	}
}

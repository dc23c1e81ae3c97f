package ends

import (
	"slices"

	"github.com/sente-bot/sente/games/ends"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games"
)

func (Kind) Why(p *locale.Printer, s games.State, sol games.Solution) (string, error) {
	row := s.(ends.State).Row()
	best, value, err := games.Best(s, sol)
	switch {
	case err != nil:
		return "", err
	case len(row) == 1:
		return p.T("ends.why.last", number(row[0])), nil
	case len(best) == 2:
		return p.T("ends.why.same"), nil
	}
	good, bad := best[0], ends.Left+ends.Right-best[0]
	worse, err := sol.Value(s, bad)
	if err != nil {
		return "", err
	}
	if bad == ends.Right {
		slices.Reverse(row) // the bad end is now row[0]
	}
	args := locale.Args{"Good": Kind{}.MoveName(p, s, good), "Bad": Kind{}.MoveName(p, s, bad)}
	last := len(row) - 1
	if row[0] != row[last] { // the number says which end
		args = locale.Args{"Good": locale.Int(row[last]), "Bad": locale.Int(row[0])}
	}
	switch {
	case last >= 2 && row[1] > max(row[last], row[last-1]):
		return p.T("ends.why.uncovers", args, number(row[1])), nil
	case row[last] > row[0]:
		return p.T("ends.why.larger", args, number(value.Margin-worse.Margin)), nil
	default:
		return p.T("ends.why.later", args, number(value.Margin-worse.Margin)), nil
	}
}

package view

import (
	"cmp"
	"strings"
	"time"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Listed returns how somebody is named on a list: as text, since a reader who has
// not seen them gets "unknown-user" for a mention. With no name, that has to do.
func Listed(p *locale.Printer, user snowflake.ID, name string) string {
	return cmp.Or(markup.Name(name), Player(p, user))
}

func ranking(title string, rows []string, ifEmpty string) string {
	for i := range rows {
		rows[i] = locale.Int(i+1) + ". " + rows[i]
	}
	return markup.Lines(title, cmp.Or(markup.Lines(rows...), ifEmpty))
}

// Leaderboard shows a server's leaders, given best first, at each of these games.
func Leaderboard(p *locale.Printer, kinds []kind.Kind, leaders []match.Leader, now time.Time) discord.Message {
	var text []string
	var shown []match.PlayerRating
	for _, k := range kinds {
		var rows []string
		for _, l := range leaders {
			if l.Kind == k.Name() {
				rows, shown = append(rows, Listed(p, l.User, l.Name)+" "+rating(p, l.PlayerRating, now)), append(shown, l.PlayerRating)
			}
		}
		text = append(text, ranking("🏆 "+markup.Bold(k.Title(p)), rows, p.T("stats.no_ratings", locale.Args{"Game": k.Name()})))
	}
	return discord.Message{Text: markup.Lines(markup.Lines(text...), ratingKey(p, shown, now))}
}

// Streaks shows a server's daily streaks, given longest first.
func Streaks(p *locale.Printer, list []match.Entry) discord.Message {
	return discord.Message{Text: ranking("🔥 "+markup.Bold(p.T("lists.streaks")), counted(p, list, "lists.days"), p.T("lists.no_streaks"))}
}

// BestRuns shows a server's runs of puzzles, given longest first.
func BestRuns(p *locale.Printer, list []match.Entry) discord.Message {
	return discord.Message{Text: ranking("⭐ "+markup.Bold(p.T("lists.runs")), counted(p, list, "lists.puzzles"), p.T("lists.no_runs"))}
}

func counted(p *locale.Printer, list []match.Entry, unit string) (rows []string) {
	for _, e := range list {
		rows = append(rows, Listed(p, e.User, e.Name)+" "+p.N(unit, e.Count))
	}
	return rows
}

// Invitation is the daily post. It names some of those who solved the day before,
// and counts them all.
func Invitation(p *locale.Printer, k kind.Kind, day int, some []match.Entry, solvers int) discord.Message {
	names := make([]string, len(some))
	for i, e := range some {
		names[i] = Listed(p, e.User, e.Name)
	}
	list := locale.Args{"Names": strings.Join(names, p.T("invitation.comma"))}
	var yesterday string
	switch {
	case len(some) == 0 && solvers == 0:
		yesterday = p.T("invitation.nobody")
	case len(some) == 0:
		yesterday = p.T("invitation.unnamed", locale.Args{"N": locale.Int(solvers)})
	case solvers > len(some):
		yesterday = p.T("invitation.more", list, locale.Args{"N": locale.Int(solvers - len(some))})
	default:
		yesterday = p.T("invitation.solvers", list)
	}
	return discord.Message{
		Text:    markup.Lines("🧩 "+markup.Bold(p.T("daily.heading", date(day)))+" · "+k.Title(p), p.T("invitation.call"), yesterday),
		Buttons: [][]discord.Button{{newButton(p, button.ID{Action: button.Daily}, discord.Primary)}},
	}
}

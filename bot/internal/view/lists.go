package view

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// Listed returns how somebody is named on a list: as text, since a reader who has
// not seen them gets "unknown-user" for a mention. With no name, that has to do.
func Listed(p *locale.Printer, user snowflake.ID, name string) string {
	return cmp.Or(discord.InertName(name), Player(p, user))
}

// place shows a place in a list, where 0 is none.
func place(number int) string {
	if number == 0 {
		return "` –`"
	}
	return fmt.Sprintf("`%2d`", number)
}

// rows writes a list's top and then, set apart, the asker's own row.
func rows(p *locale.Printer, list match.List, score func(match.Entry) string) string {
	row := func(e match.Entry) string { return place(e.Place) + " " + Listed(p, e.User, e.Name) + " " + score(e) }
	var lines []string
	for _, e := range list.Top {
		lines = append(lines, row(e))
	}
	if list.Own != nil {
		lines = append(lines, "⋯", row(*list.Own))
	}
	return discord.Lines(lines...)
}

// A RatingList is a server's ratings at one game.
type RatingList struct {
	Kind kind.Kind
	match.List
}

// Leaderboard shows a server's ratings at each of some games.
func Leaderboard(p *locale.Printer, lists []RatingList, now time.Time) discord.Message {
	var lines []string
	var shown []match.Rating
	for _, list := range lists {
		body := rows(p, list.List, func(e match.Entry) string {
			shown = append(shown, e.Rating)
			return rating(p, e.Rating, now)
		})
		ifEmpty := p.T("stats.no_ratings", locale.Args{"Game": list.Kind.Name()})
		lines = append(lines, "🏆 "+discord.Bold(list.Kind.Title(p)), cmp.Or(body, ifEmpty))
	}
	return discord.Message{Text: discord.Lines(append(lines, ratingKey(p, shown, now))...)}
}

// Streaks shows a server's daily streaks.
func Streaks(p *locale.Printer, list match.List) discord.Message {
	return countedList(p, list, "🔥 "+discord.Bold(p.T("lists.streaks")), "lists.days", p.T("lists.no_streaks"))
}

// BestRuns shows a server's runs of puzzles.
func BestRuns(p *locale.Printer, list match.List) discord.Message {
	return countedList(p, list, "⭐ "+discord.Bold(p.T("lists.runs")), "lists.puzzles", p.T("lists.no_runs"))
}

// Champions shows who has won a server's tournaments.
func Champions(p *locale.Printer, list match.List) discord.Message {
	return countedList(p, list, "🏆 "+discord.Bold(p.T("lists.titles")), "lists.titles_won", p.T("lists.no_titles"))
}

// countedList shows a list whose scores are counts of what the message unitID names.
func countedList(p *locale.Printer, list match.List, heading, unitID, ifEmpty string) discord.Message {
	body := rows(p, list, func(e match.Entry) string { return p.N(unitID, e.Score) })
	return discord.Message{Text: discord.Lines(heading, cmp.Or(body, ifEmpty))}
}

// Week shows the lives that a server's solvers have kept since Monday.
func Week(p *locale.Printer, list match.List) discord.Message {
	return countedList(p, list, "❤️ "+discord.Bold(p.T("lists.week")), "lists.lives", p.T("lists.no_week"))
}

// Climbers shows a server's puzzle ratings at each of some games.
func Climbers(p *locale.Printer, lists []RatingList) (m discord.Message) {
	for _, list := range lists {
		body := rows(p, list.List, func(e match.Entry) string { return discord.Bold(locale.Int(e.Score)) })
		heading := "🧩 " + discord.Bold(p.T("lists.ladder")+" · "+list.Kind.Title(p))
		m.Text = discord.Lines(m.Text, heading, cmp.Or(body, p.T("lists.no_climbers")))
	}
	return m
}

package view

import (
	"cmp"
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Profile is what /stats shows of one player.
type Profile struct {
	User     snowflake.ID
	Records  []match.Record
	Ratings  []match.PlayerRating // in this server
	Attempts []match.Attempt
	Run      match.Run
	Ladders  []match.Ladder
	Today    int                  // where it is shown
	Titles   map[snowflake.ID]int // by server
	HereOnly bool                 // it is for somebody else, and leaves out what was played elsewhere
}

// Stats shows a player's record at each game.
func Stats(p *locale.Printer, kinds []kind.Kind, profile Profile, now time.Time) (discord.Message, error) {
	var sections []string
	titles := 0
	for _, won := range profile.Titles {
		titles += won
	}
	if titles > 0 {
		sections = append(sections, p.T("stats.titles", locale.Args{"N": locale.Int(titles)}))
	}
	for _, k := range kinds {
		sections = append(sections, section(k.Title(p), profile.game(p, k, now)))
	}
	sections = append(sections, section(p.T("stats.puzzles"), profile.puzzles(p)))

	var ratings []match.Rating
	for _, r := range profile.Ratings {
		ratings = append(ratings, r.Rating)
	}
	heading := "📊 " + discord.Bold(p.T("stats.heading", named(p, profile.User)))
	scope := discord.When(profile.HereOnly, discord.Small(p.T("stats.here_only")))
	body := cmp.Or(discord.Lines(sections...), p.T("stats.empty"))
	chart, err := ladderChart(p, kinds, profile.Ladders)
	return discord.Message{Text: discord.Lines(heading, body, ratingKey(p, ratings, now), scope), Files: chart}, err
}

// section is empty if its body is.
func section(title, body string) string {
	return discord.When(body != "", discord.Bold(title)+"\n"+body)
}

// game gives the rating at one game, and the record against each kind of opponent.
func (profile Profile) game(p *locale.Printer, k kind.Kind, now time.Time) string {
	var lines []string
	for _, r := range profile.Ratings {
		if r.Kind == k.Name() {
			lines = append(lines, p.T("stats.rating", locale.Args{"Rating": rating(p, r.Rating, now)}))
		}
	}
	for _, l := range profile.Ladders {
		if l.Kind == k.Name() {
			lines = append(lines, p.N("stats.ladder", l.Puzzles, locale.Args{"Rating": locale.Int(l.Rating)}))
		}
	}
	const people games.Level = ""
	for _, level := range append([]games.Level{people}, games.Levels()...) {
		for _, assisted := range []bool{false, true} {
			if sum := profile.inAllServers(k, level, assisted); sum.Wins+sum.Losses > 0 {
				lines = append(lines, record(p, sum))
			}
		}
	}
	return discord.Lines(lines...)
}

func (profile Profile) inAllServers(k kind.Kind, level games.Level, assisted bool) match.Record {
	sum := match.Record{Level: level, Assisted: assisted}
	for _, r := range profile.Records {
		if r.Kind == k.Name() && r.Level == level && r.Assisted == assisted {
			sum.Wins += r.Wins
			sum.Losses += r.Losses
		}
	}
	return sum
}

func (profile Profile) puzzles(p *locale.Printer) string {
	streak := match.StreakOf(profile.Attempts)
	count := map[match.PuzzleResult]int{}
	for _, a := range profile.Attempts {
		count[a.Result]++
	}
	return discord.Lines(
		discord.When(!profile.HereOnly && count[match.Solved]+count[match.Missed] > 0,
			p.T("stats.dailies", locale.Args{"Solved": locale.Int(count[match.Solved]),
				"Missed": locale.Int(count[match.Missed])})),
		DailyStats{Streak: streak.On(profile.Today)}.streak(p),
		discord.When(streak.Best > 0 && !profile.HereOnly, p.N("stats.best_streak", streak.Best)),
		discord.When(profile.Run.Match != 0, p.T("stats.best_run", locale.Args{"N": locale.Int(profile.Run.Best)})),
	)
}

func record(p *locale.Printer, r match.Record) string {
	against := p.T("stats.people")
	if r.Level != "" {
		against = p.T("stats.level", locale.Args{"Level": kind.LevelName(p, r.Level)})
	}
	if r.Assisted {
		against = p.T("stats.assisted", locale.Args{"Against": against})
	}
	return p.T("stats.record", locale.Args{"Against": against, "Wins": locale.Int(r.Wins), "Losses": locale.Int(r.Losses)})
}

func rating(p *locale.Printer, r match.Rating, now time.Time) string {
	return discord.Bold(locale.Int(r.Rounded())+discord.When(r.Provisional(now), "?")) + " · " + p.N("stats.matches", r.Matches)
}

// ratingKey explains the question mark, if any of the ratings shown has one.
func ratingKey(p *locale.Printer, shown []match.Rating, now time.Time) string {
	provisional := slices.ContainsFunc(shown, func(r match.Rating) bool { return r.Provisional(now) })
	return discord.When(provisional, discord.Small(p.T("stats.provisional")))
}

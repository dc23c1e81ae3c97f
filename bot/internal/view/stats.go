package view

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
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
}

// Stats shows a player's record at each game.
func Stats(p *locale.Printer, kinds []kind.Kind, profile Profile, now time.Time) discord.Message {
	var text []string
	for _, k := range kinds {
		var section []string
		for _, s := range profile.Ratings {
			if s.Kind == k.Name() {
				section = append(section, p.T("stats.rating", locale.Args{"Rating": rating(p, s, now)}))
			}
		}
		for _, level := range append([]games.Level{""}, games.Levels()...) {
			for _, assisted := range []bool{false, true} {
				sum := match.Record{Level: level, Assisted: assisted}
				for _, r := range profile.Records {
					if r.Kind == k.Name() && r.Level == level && r.Assisted == assisted {
						sum.Wins, sum.Losses = sum.Wins+r.Wins, sum.Losses+r.Losses
					}
				}
				if sum.Wins+sum.Losses > 0 {
					section = append(section, record(p, sum))
				}
			}
		}
		if section != nil {
			text = append(text, markup.Bold(k.Title(p)), markup.Lines(section...))
		}
	}
	if puzzles := profile.puzzles(p, now); puzzles != "" {
		text = append(text, markup.Bold(p.T("stats.puzzles")), puzzles)
	}
	if text == nil {
		text = []string{p.T("stats.empty")}
	}
	return discord.Message{Text: markup.Lines("📊 "+markup.Bold(p.T("stats.heading", named(p, profile.User))), markup.Lines(text...), ratingKey(p, profile.Ratings, now))}
}

func (profile Profile) puzzles(p *locale.Printer, now time.Time) string {
	count := map[match.PuzzleResult]int{}
	for _, a := range profile.Attempts {
		count[a.Result]++
	}
	return markup.Lines(
		markup.When(count[match.Solved]+count[match.Missed] > 0,
			p.T("stats.dailies", locale.Args{"Solved": locale.Int(count[match.Solved]), "Missed": locale.Int(count[match.Missed])})),
		Day{Streak: match.Streak(profile.Attempts, puzzle.Day(now))}.streak(p),
		markup.When(profile.Run.Match != 0, p.T("stats.best_run", locale.Args{"N": locale.Int(profile.Run.Best)})),
	)
}

func record(p *locale.Printer, r match.Record) string {
	against := p.T("stats.people")
	if r.Level != "" {
		against = p.T("stats.level", locale.Args{"Level": levelName(p, r.Level)})
	}
	if r.Assisted {
		against = p.T("stats.assisted", locale.Args{"Against": against})
	}
	return p.T("stats.record", locale.Args{"Against": against, "Wins": locale.Int(r.Wins), "Losses": locale.Int(r.Losses)})
}

func rating(p *locale.Printer, s match.PlayerRating, now time.Time) string {
	return markup.Bold(locale.Int(s.Rounded())+markup.When(s.Provisional(now), "?")) + " · " + p.N("stats.matches", s.Matches)
}

func ratingKey(p *locale.Printer, shown []match.PlayerRating, now time.Time) string {
	for _, s := range shown {
		if s.Provisional(now) {
			return markup.Small(p.T("stats.provisional"))
		}
	}
	return ""
}

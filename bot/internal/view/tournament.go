package view

import (
	"math"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// UnderStandings is the Arg of a tournament's button that is not on its lobby.
const UnderStandings = 1

func entrantName(p *locale.Printer, e tournament.Entrant) string { return Listed(p, e.User, e.Name) }

func entrantNames(p *locale.Printer, entrants []tournament.Entrant) string {
	names := make([]string, len(entrants))
	for i, e := range entrants {
		names[i] = entrantName(p, e)
	}
	return strings.Join(names, p.T("invitation.comma"))
}

func roundOfRounds(t *tournament.Tournament) locale.Args {
	return locale.Args{"Round": locale.Int(len(t.Played)), "Rounds": locale.Int(t.Rounds)}
}

// Lobby shows who has joined a tournament, and then how it stands or ended.
func Lobby(p *locale.Printer, k kind.Kind, t *tournament.Tournament) discord.Message {
	title := "🏟️ " + discord.Bold(p.T("tournament.title")) + " · " + k.Title(p)
	terms := discord.Small(discord.Join(" · ",
		p.T("tournament.host", locale.Args{"Name": Listed(p, t.Host, t.HostName)}),
		p.N("tournament.rounds", t.Planned()),
		p.T("board.casual", seconds(t.Clock)),
	))
	if t.Over() {
		return discord.Message{Text: discord.Lines(title, terms, lastWord(p, t))}
	}

	count := locale.Args{"N": locale.Int(len(t.Active())), "Most": locale.Int(tournament.MaxPlayers)}
	players := discord.Lines(p.T("tournament.players", count), entrantNames(p, t.Active()))
	lobbyButton := func(action Action, style discord.Style) discord.Button {
		return newButton(p, ButtonID{Action: action, Match: t.ID}, style)
	}
	join := lobbyButton(ButtonJoin, discord.Success)
	leave := lobbyButton(ButtonLeave, discord.Plain)
	cancel := lobbyButton(ButtonCancel, discord.Danger)

	switch {
	case t.Status == tournament.Open:
		whenToStart := discord.Small(p.T("tournament.open", Moment(t.Due), locale.Args{"N": locale.Int(tournament.MinPlayers)}))
		return discord.Message{
			Text:    discord.Lines(title, terms, k.About(p).Summary, p.T("tournament.how"), players, whenToStart),
			Buttons: [][]discord.Button{{join, leave, lobbyButton(ButtonStart, discord.Primary), cancel}},
		}
	case t.TakesPlayers():
		whoMayJoin := p.T("tournament.latecomers")
		if len(t.Entrants) == tournament.MaxPlayers {
			whoMayJoin = p.T("tournament.no_places")
		}
		return discord.Message{
			Text:    discord.Lines(title, terms, players, p.T("tournament.running"), whoMayJoin),
			Buttons: [][]discord.Button{{join, leave, cancel}},
		}
	default:
		return discord.Message{
			Text:    discord.Lines(title, terms, players, p.T("tournament.running"), p.T("tournament.last_round")),
			Buttons: [][]discord.Button{{leave, cancel}},
		}
	}
}

// Pairings opens a round.
func Pairings(p *locale.Printer, t *tournament.Tournament) discord.Message {
	lines := []string{discord.Bold(p.T("tournament.round", roundOfRounds(t)))}
	for _, pairing := range t.Round().Pairings {
		first := entrantName(p, t.Entrants[pairing.Players[0]])
		if pairing.IsBye() {
			lines = append(lines, "- "+p.T("tournament.bye", locale.Args{"Name": first}))
		} else {
			second := entrantName(p, t.Entrants[pairing.Players[1]])
			lines = append(lines, "- "+discord.Join(" ", first, p.T("board.versus"), second))
		}
	}
	lines = append(lines, discord.Small(p.T("tournament.patience", patience())))
	return discord.Message{Text: discord.Lines(lines...)}
}

func patience() locale.Args {
	return locale.Args{"Minutes": locale.Int(int(tournament.Patience.Minutes()))}
}

// TablesTaken says that so many of a round's pairings have no table yet.
func TablesTaken(p *locale.Printer, waiting int) discord.Message {
	return discord.Message{
		Text: discord.Lines(p.N("tournament.tables_taken", waiting),
			discord.Small(p.T("tournament.tables_patience", patience()))),
	}
}

// Removed says who took a player out of a tournament.
func Removed(p *locale.Printer, by tournament.Actor, player tournament.Entrant) discord.Message {
	return Notice(p, "tournament.removed", locale.Args{"By": Listed(p, by.User, by.Name), "Name": entrantName(p, player)})
}

// Standings follow a round that is not the last.
func Standings(p *locale.Printer, t *tournament.Tournament) discord.Message {
	heading := discord.Bold(p.T("tournament.standings", roundOfRounds(t)))
	return discord.Message{
		Text: discord.Lines(heading, standingRows(p, t), p.T("tournament.next", Moment(t.Due))),
		Buttons: [][]discord.Button{{
			newButton(p, ButtonID{Action: ButtonJoin, Match: t.ID, Arg: UnderStandings}, discord.Plain),
			newButton(p, ButtonID{Action: ButtonLeave, Match: t.ID, Arg: UnderStandings}, discord.Plain),
		}},
	}
}

// Closing is the last post of a tournament that began.
func Closing(p *locale.Printer, t *tournament.Tournament) discord.Message {
	heading := p.T("tournament.so_far")
	if t.Status == tournament.Finished {
		heading = p.T("tournament.final")
	}
	return discord.Message{Text: discord.Lines(discord.Bold(heading), standingRows(p, t), lastWord(p, t))}
}

// standingRows shows each tie-break that is in use, so that anyone can check the order.
func standingRows(p *locale.Printer, t *tournament.Tournament) string {
	var lines []string
	anyHeadToHead := false
	for _, s := range t.Standings() {
		row := []string{place(s.Place), entrantName(p, s.Entrant), discord.Bold(halves(s.Points))}
		if s.AllMet {
			row = append(row, "⚔"+halves(s.HeadToHead))
			anyHeadToHead = true
		}
		row = append(row, "("+halves(s.Opponents)+")")
		if s.Removed {
			row = append(row, p.T("tournament.was_removed"))
		} else if s.Out {
			row = append(row, p.T("tournament.out"))
		}
		lines = append(lines, strings.Join(row, " "))
	}
	key := p.T("tournament.key")
	if anyHeadToHead {
		key = p.T("tournament.key_met")
	}
	return discord.Lines(append(lines, discord.Small(key))...)
}

// halves writes points as 0, ½, 1, 1½ and so on.
func halves(points float64) string {
	whole, fraction := math.Modf(points)
	switch {
	case fraction == 0:
		return locale.Int(int(whole))
	case whole == 0:
		return "½"
	default:
		return locale.Int(int(whole)) + "½"
	}
}

// lastWord says how a tournament ended.
func lastWord(p *locale.Printer, t *tournament.Tournament) string {
	switch t.Status {
	case tournament.Cancelled:
		return p.T("tournament.cancelled")
	case tournament.Lapsed:
		return p.T("tournament.lapsed")
	case tournament.CannotPost:
		return p.T("tournament.silenced")
	case tournament.NoTables:
		return p.T("tournament.no_tables")
	}
	winners := t.Winners()
	names := locale.Args{"Name": entrantNames(p, winners)}
	switch len(winners) {
	case 0:
		return p.T("tournament.deserted")
	case 1:
		return "🏆 " + discord.Bold(p.T("tournament.wins", names))
	default:
		return "🏆 " + discord.Bold(p.T("tournament.shared", names))
	}
}

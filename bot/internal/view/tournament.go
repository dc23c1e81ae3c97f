package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

func tournamentButton(p *locale.Printer, t *tournament.Tournament, action button.Action, style discord.Style) discord.Button {
	return newButton(p, button.ID{Action: action, Match: t.ID}, style)
}

func rounds(t *tournament.Tournament) locale.Args {
	return locale.Args{"Round": locale.Int(len(t.Played)), "Rounds": locale.Int(t.Rounds)}
}

// Lobby shows who has joined a tournament, and then how it stands or ended.
func Lobby(p *locale.Printer, k kind.Kind, t *tournament.Tournament) discord.Message {
	head := markup.Lines("🏟️ "+markup.Bold(p.T("tournament.title"))+" · "+k.Title(p), markup.Small(markup.Join(" · ",
		p.T("tournament.host", named(p, t.Host)), p.N("tournament.rounds", t.Planned()), p.T("board.casual", seconds(t.Clock)))))
	players := make([]string, len(t.Entrants))
	for i, e := range t.Entrants {
		players[i] = Player(p, e.User)
	}
	entered := markup.Lines(p.T("tournament.players", locale.Args{"N": locale.Int(len(players)), "Most": locale.Int(tournament.MaxPlayers)}), strings.Join(players, " "))
	leave, cancel := tournamentButton(p, t, button.Leave, discord.Plain), tournamentButton(p, t, button.Cancel, discord.Danger)
	switch t.Status {
	case tournament.Open:
		return discord.Message{
			Text: markup.Lines(head, k.About(p).Summary, p.T("tournament.how"), entered,
				markup.Small(p.T("tournament.open", moment(t.Due), locale.Args{"N": locale.Int(tournament.MinPlayers)}))),
			Buttons: [][]discord.Button{{tournamentButton(p, t, button.Join, discord.Success), leave, tournamentButton(p, t, button.Start, discord.Primary), cancel}},
		}
	case tournament.Running:
		return discord.Message{Text: markup.Lines(head, entered, p.T("tournament.running")), Buttons: [][]discord.Button{{leave, cancel}}}
	default:
		return discord.Message{Text: markup.Lines(head, lastWord(p, t))}
	}
}

// Pairings opens a round.
func Pairings(p *locale.Printer, t *tournament.Tournament) discord.Message {
	text := []string{markup.Bold(p.T("tournament.round", rounds(t)))}
	for _, pairing := range t.Round().Pairings {
		first := t.Entrants[pairing.Players[0]].User
		if pairing.Players[1] == tournament.Bye {
			text = append(text, "- "+p.T("tournament.bye", named(p, first)))
		} else {
			text = append(text, "- "+markup.Join(" ", Player(p, first), p.T("board.versus"), Player(p, t.Users(&pairing)[1])))
		}
	}
	note := p.T("tournament.patience", locale.Args{"N": locale.Int(int(tournament.Patience.Minutes()))})
	return discord.Message{Text: markup.Lines(append(text, markup.Small(note))...)}
}

// Standings follow a round that is not the last.
func Standings(p *locale.Printer, t *tournament.Tournament) discord.Message {
	return discord.Message{
		Text:    markup.Lines(markup.Bold(p.T("tournament.standings", rounds(t))), table(p, t), p.T("tournament.next", moment(t.Due))),
		Buttons: [][]discord.Button{{newButton(p, button.ID{Action: button.Leave, Match: t.ID, Arg: 1}, discord.Plain)}},
	}
}

// Closing is the last post of a tournament that began.
func Closing(p *locale.Printer, t *tournament.Tournament) discord.Message {
	heading := "tournament.final"
	if t.Status == tournament.Cancelled {
		heading = "tournament.so_far"
	}
	return discord.Message{Text: markup.Lines(markup.Bold(p.T(heading)), table(p, t), lastWord(p, t))}
}

func table(p *locale.Printer, t *tournament.Tournament) string {
	points := func(x float64) string {
		return cmp.Or(strings.TrimPrefix(strings.Replace(strconv.FormatFloat(x, 'f', -1, 64), ".5", "½", 1), "0"), "0")
	}
	var text []string
	for _, s := range t.Standings() {
		// "1." would start a list, whose numbers Discord rewrites.
		text = append(text, markup.Join(" ", "`"+fmt.Sprintf("%2d", s.Place)+"`", Player(p, s.User), markup.Bold(points(s.Points)),
			"("+points(s.Opponents)+")", markup.When(s.Out, p.T("tournament.out"))))
	}
	return markup.Lines(append(text, markup.Small(p.T("tournament.key")))...)
}

func lastWord(p *locale.Printer, t *tournament.Tournament) string {
	if t.Status != tournament.Finished {
		return p.T(map[tournament.Status]string{
			tournament.Cancelled: "tournament.cancelled", tournament.Lapsed: "tournament.lapsed", tournament.CannotPost: "tournament.silenced",
		}[t.Status])
	}
	var winners []string
	for _, s := range slices.DeleteFunc(t.Standings(), func(s tournament.Standing) bool { return s.Place > 1 || s.Out }) {
		winners = append(winners, Player(p, s.User))
	}
	id := "tournament.shared"
	switch len(winners) {
	case 0:
		return p.T("tournament.deserted")
	case 1:
		id = "tournament.wins"
	}
	return "🏆 " + markup.Bold(p.T(id, locale.Args{"Name": strings.Join(winners, ", ")}))
}

package view

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// Hint nudges the player, and hides what each legal move leads to in a spoiler.
func Hint(p *locale.Printer, k kind.Kind, m match.Match, sol games.Solution) (discord.Message, error) {
	s := m.State()
	var values []string
	outlook, scored := "hint.behind", k.Draw(p, m.StateAt(0), nil).Scored
	for _, move := range s.Moves() {
		v, err := sol.Value(s, move)
		if err != nil {
			return discord.Message{}, err
		}
		if v.Win {
			outlook = "hint.ahead"
		}
		values = append(values, p.T(hintVerdict(v, scored), locale.Args{"Move": k.MoveName(p, s, move), "N": locale.Int(max(v.Margin, -v.Margin))}))
	}
	push, err := nudge(p, k, s, sol)
	if err != nil {
		return discord.Message{}, err
	}
	why, err := k.Why(p, s, sol)
	spoiler := "||" + markup.Lines(append(values, why)...) + "||"
	return discord.Message{Text: markup.Lines(markup.Bold(p.T(outlook)), push, terms(p, k, s), p.T("hint.heading"), spoiler)}, err
}

func hintVerdict(v games.Value, scored bool) string {
	win, lose := "hint.win", "hint.lose"
	if scored && v.Margin == 0 {
		win, lose = "hint.win_tie", "hint.lose_tie"
	} else if scored {
		win, lose = "hint.win_by", "hint.lose_by"
	}
	if v.Win {
		return win
	}
	return lose
}

func nudge(p *locale.Printer, k kind.Kind, s games.State, sol games.Solution) (string, error) {
	if len(s.Moves()) == 1 {
		return p.T("hint.forced"), nil
	}
	if teacher, ok := k.(kind.Teacher); ok {
		return teacher.Nudge(p, s, sol)
	}
	return p.T("hint.nudge"), nil
}

// terms explains a teacher's words, in small print.
func terms(p *locale.Printer, k kind.Kind, s games.State) string {
	if teacher, ok := k.(kind.Teacher); ok {
		return markup.Small(teacher.Terms(p, s))
	}
	return ""
}

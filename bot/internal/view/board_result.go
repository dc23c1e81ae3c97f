package view

import (
	"cmp"
	"fmt"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/games"
)

// endingID returns the ID of the message that says how a game ended.
func endingID(ending match.Ending) string {
	switch ending {
	case match.PlayedOut:
		return "ending.played_out"
	case match.Resigned:
		return "ending.resigned"
	case match.TimedOut:
		return "ending.timed_out"
	case match.LookedUp:
		return "ending.looked_up"
	case match.Void:
		return "ending.void"
	case match.Stopped:
		return "ending.stopped"
	case match.Replaced:
		return "ending.replaced"
	case match.Lapsed:
		return "ending.lapsed"
	case match.Unseen:
		return "ending.unseen"
	default:
		return "ending.damaged"
	}
}

// firstGame says, in the second game of a pair, how the first ended.
func (b board) firstGame() string {
	p, m := b.p, b.m
	if m.Previous == 0 {
		return ""
	}
	first := m.PreviousScore()
	lines := []string{p.T("board.first_game", b.player(first.Winner))}
	if first.Scored {
		lines = []string{p.T("board.first_score", b.player(first.Winner), kind.Score(first))}
	}
	if m.PreviousEnding.IsForfeit() {
		lines = append(lines,
			p.T(endingID(m.PreviousEnding), b.player(first.Winner.Other())),
			discord.When(first.Scored, p.T("board.forfeited", b.player(first.Winner))))
	}
	if first.Scored && !m.Over() {
		lines = append(lines, p.T("board.tiebreak"))
	}
	return discord.Small(discord.Lines(lines...))
}

// result says how a game that is over ended.
func (b board) result() string {
	p, m := b.p, b.m
	if m.Status == match.Closed {
		return discord.Lines(p.T(endingID(m.Ending)), discord.When(m.Rules().Directed, p.T("tournament.stopped")))
	}
	if m.Ending == match.OutOfLives { // whoever is ahead
		return "💔 " + discord.Bold(p.T(cmp.Or(discord.When(m.Lives == 1, "ending.missed"), "ending.out_of_lives"),
			b.player(m.Host)))
	}
	sign := "🏆 "
	if m.Players[m.Winner] == match.Bot {
		sign = "🏁 "
	}
	winner := b.player(m.Winner)
	outcome := m.Score()
	switch {
	case m.Ending != match.PlayedOut || !outcome.Scored:
		return discord.Lines(
			sign+discord.Bold(p.T("result.wins", winner)),
			p.T(endingID(m.Ending), b.player(m.Winner.Other())),
			discord.When(outcome.Scored, p.T("result.forfeited", kind.Score(outcome))),
		)
	case outcome.Totals[games.First] == outcome.Totals[games.Second]:
		return sign + discord.Bold(p.T("result.wins_tie", winner, kind.Score(outcome)))
	default:
		return sign + discord.Bold(p.T("result.wins_score", winner, kind.Score(outcome)))
	}
}

// pairResult gives the result of a pair of games, and what it did to the ratings.
func (b board) pairResult() string {
	p, m := b.p, b.m
	if m.Previous == 0 || m.Status != match.Decided {
		return ""
	}
	pair := m.Pair()
	id := "result.match_drawn"
	switch {
	case m.Winner == m.PreviousWinner:
		id = "result.match_won"
	case pair.Won:
		id = "result.match_points"
	case pair.Scored:
		id = "result.match_level"
	}
	lines := []string{discord.Bold(p.T(id, b.player(pair.Winner), kind.Score(pair.Outcome)))}
	for seat, r := range m.Ratings {
		if m.Counts(match.ForRating) && m.Players[seat] != match.Erased {
			lines = append(lines, p.T("result.rating", b.player(games.Seat(seat)), ratingChange(r)))
		}
	}
	return discord.Lines(lines...)
}

func (b board) rematchOffer() string {
	if b.m.Offered == match.Nobody {
		return ""
	}
	return b.p.T("board.offer", named(b.p, b.m.Offered), Moment(b.m.Updated.Add(b.m.OfferLife())))
}

func ratingChange(r match.RatingChange) locale.Args {
	change := fmt.Sprintf("%+d", r.After-r.Before)
	return locale.Args{"Before": locale.Int(r.Before), "After": locale.Int(r.After), "Change": change}
}

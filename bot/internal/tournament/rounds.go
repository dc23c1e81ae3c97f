package tournament

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/games"
)

// A Round is stored as JSON, as are the types that it holds.
type Round struct {
	Started   time.Time `json:"started"`
	Pairings  []Pairing `json:"pairings"`
	Opening   Post      `json:"opening"`
	Standings Post      `json:"standings"`
	// TablesTaken says that some pairings have to wait for a table.
	TablesTaken Post `json:"tables_taken,omitzero"`
}

// A Pairing is a match of a round, or a bye.
type Pairing struct {
	Game
	// Match is named before it is stored, so that it cannot be begun twice.
	Match match.ID `json:"match,string"`
	Board Post     `json:"board"`
	Done  bool     `json:"done"`
}

// A Post is a message that is to be sent once.
type Post struct {
	// Claimed is stored before a try, and stays for as long as that may have arrived.
	Claimed time.Time `json:"claimed,omitzero"`
	Again   bool      `json:"again,omitzero"` // an earlier claim may have sent it
	Done    bool      `json:"done,omitzero"`
}

// Round returns the latest round, or nil.
func (t *Tournament) Round() *Round {
	if len(t.Played) == 0 {
		return nil
	}
	return &t.Played[len(t.Played)-1]
}

// Playing reports whether a round is under way.
func (t *Tournament) Playing() bool {
	round := t.Round()
	return round != nil && slices.ContainsFunc(round.Pairings, func(p Pairing) bool { return !p.Done })
}

// results returns every pairing that has ended.
func (t *Tournament) results() (all []Game) {
	for _, round := range t.Played {
		for _, p := range round.Pairings {
			if p.Done {
				all = append(all, p.Game)
			}
		}
	}
	return all
}

// inLatestRound reports whether a player was paired in it, or given its bye.
func (t *Tournament) inLatestRound(player int) bool {
	round := t.Round()
	return round != nil && slices.ContainsFunc(round.Pairings, func(p Pairing) bool { return p.has(player) })
}

// Next returns the games of the round to come, or nil if there is to be none.
func (t *Tournament) Next() []Game {
	if len(t.Played) == t.Rounds {
		return nil
	}
	var players, latecomers []int
	for i, e := range t.Entrants {
		if e.Left {
			continue
		}
		players = append(players, i)
		if len(t.Played) > 0 && !t.inLatestRound(i) {
			latecomers = append(latecomers, i)
		}
	}
	// A latecomer ranks lowest, and would get the bye: a point for arriving, and no game.
	roundsAfter := t.Rounds - len(t.Played) - 1
	if round := pairRound(players, latecomers, t.results(), roundsAfter); round != nil {
		return round
	}
	return pairRound(players, nil, t.results(), roundsAfter)
}

// Begin starts a round of these games.
func (t *Tournament) Begin(games []Game, newID func() match.ID, now time.Time) {
	round := Round{Started: now}
	for _, g := range games {
		round.Pairings = append(round.Pairings, Pairing{Game: g, Match: newID(), Done: g.IsBye()})
	}
	t.Played = append(t.Played, round)
}

// Users returns who plays in a pairing that is no bye.
func (t *Tournament) Users(p *Pairing) [2]snowflake.ID {
	return [2]snowflake.ID{t.Entrants[p.Players[0]].User, t.Entrants[p.Players[1]].User}
}

// Gone returns which of a pairing's players have left.
func (t *Tournament) Gone(p *Pairing) [2]bool {
	return [2]bool{t.Entrants[p.Players[0]].Left, t.Entrants[p.Players[1]].Left}
}

// Terms returns the match that a pairing of the latest round is to play.
func (t *Tournament) Terms(p *Pairing, plan string) match.Match {
	return match.Match{
		ID: p.Match, Guild: t.Guild, Channel: t.Channel, Locale: t.Locale, Kind: t.Kind, Plan: plan,
		Mode: match.Tournament, Round: len(t.Played), Clock: t.Clock, Players: t.Users(p),
	}
}

// Forfeit ends a pairing that could not begin without these players, who are then out.
// A player who was there gets the point.
func (t *Tournament) Forfeit(p *Pairing, absent [2]bool, now time.Time) {
	for i, player := range p.Players {
		if absent[i] {
			t.noShow(player)
		} else {
			p.Points[i] = 1
		}
	}
	t.finish(p, now)
}

// Score ends a pairing by the last game of its match. One that was stopped is a
// draw. Whoever lost a game and made no move in either is out.
func (t *Tournament) Score(p *Pairing, last match.Match, now time.Time) {
	t.finish(p, now)
	if last.Status != match.Decided || last.Damaged() {
		p.Points = [2]float64{0.5, 0.5}
		return
	}
	for i, player := range p.Players {
		firstSeat := games.Seat(i)
		secondSeat := firstSeat.Other()
		p.Points[i] = last.Pair().Points(secondSeat)

		moved := len(last.PreviousMoves) > int(firstSeat) || len(last.Moves) > int(secondSeat)
		wonBoth := last.PreviousWinner == secondSeat && last.Winner == secondSeat
		if !moved && !wonBoth {
			t.noShow(player)
		}
	}
}

func (t *Tournament) noShow(player int) {
	t.Entrants[player].Left = true
	t.Entrants[player].NoShows++
}

// finish marks a pairing as over. The break starts with the last to end.
func (t *Tournament) finish(p *Pairing, now time.Time) {
	p.Done = true
	t.Due = now.Add(Break)
}

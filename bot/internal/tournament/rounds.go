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
	Claimed time.Time `json:"claimed,omitzero"` // stored before it is first tried
	Again   bool      `json:"again,omitzero"`   // an earlier claim may have sent it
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
	return t.Round() != nil && slices.ContainsFunc(t.Round().Pairings, func(p Pairing) bool { return !p.Done })
}

func (t *Tournament) games() (all []Game) {
	for _, round := range t.Played {
		for _, p := range round.Pairings {
			if p.Done {
				all = append(all, p.Game)
			}
		}
	}
	return all
}

// Next returns the games of the round to come, or nil if there is to be none.
func (t *Tournament) Next() []Game {
	var left []int
	for i, e := range t.Entrants {
		if !e.Left {
			left = append(left, i)
		}
	}
	if len(t.Played) == t.Rounds {
		return nil
	}
	return pairRound(left, t.games(), t.Rounds-len(t.Played)-1)
}

// Begin starts a round of these games.
func (t *Tournament) Begin(games []Game, newID func() match.ID, now time.Time) {
	round := Round{Started: now}
	for _, g := range games {
		round.Pairings = append(round.Pairings, Pairing{Game: g, Match: newID(), Done: g.Players[1] == Bye})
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

// Forfeit ends a pairing that could not begin without these players, who are then
// out. If it lacked neither, it is a draw.
func (t *Tournament) Forfeit(p *Pairing, absent [2]bool, now time.Time) {
	for i := range absent {
		switch {
		case absent[i]:
			t.Entrants[p.Players[i]].Left = true
		case absent[1-i]:
			p.Points[i] = 1
		default:
			p.Points[i] = 0.5
		}
	}
	p.Done, t.Due = true, now.Add(Break)
}

// Score ends a pairing by the last game of its match. One that was stopped is a
// draw. Whoever lost a game and made no move in either is out.
func (t *Tournament) Score(p *Pairing, last match.Match, now time.Time) {
	if last.Status != match.Decided || last.Damaged() {
		t.Forfeit(p, [2]bool{}, now)
		return
	}
	for i := range p.Players {
		seat := games.Seat(1 - i) // the seats were swapped for the second game
		moved := len(last.PreviousMoves) > i || len(last.Moves) > int(seat)
		if p.Points[i] = last.Pair().Points(seat); !moved && (last.Winner != seat || last.PreviousWinner != seat) {
			t.Entrants[p.Players[i]].Left = true
		}
	}
	p.Done, t.Due = true, now.Add(Break)
}

// A Standing is a line of the table.
type Standing struct {
	score
	User  snowflake.ID
	Place int  // from 1; level players share one
	Out   bool // they left before the last round, and rank below all who did not
}

// Standings ranks everyone who started.
func (t *Tournament) Standings() []Standing {
	var in, out []Standing
	for _, s := range scores(len(t.Entrants), t.games()) {
		e := t.Entrants[s.Player]
		finished := t.Rounds > 0 && len(t.Played) == t.Rounds && slices.ContainsFunc(t.Round().Pairings, func(p Pairing) bool { return slices.Contains(p.Players[:], s.Player) })
		if e.Left && !finished {
			out = append(out, Standing{score: s, User: e.User, Out: true})
		} else {
			in = append(in, Standing{score: s, User: e.User})
		}
	}
	all := slices.Concat(in, out)
	for i := range all {
		if all[i].Place = i + 1; i > 0 && all[i].Out == all[i-1].Out && all[i].Compare(all[i-1].score) == 0 {
			all[i].Place = all[i-1].Place
		}
	}
	return all
}

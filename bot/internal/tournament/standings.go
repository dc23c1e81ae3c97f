package tournament

import (
	"cmp"
	"slices"
)

// A Standing is one player's line in the standings.
type Standing struct {
	Entrant
	Player int // their number
	// Players are ranked by Points, then by HeadToHead, and then by Opponents.
	Points float64
	// HeadToHead is their points against the others with as many Points. It counts, and
	// AllMet is set, only if there are such others and every two of them have met.
	HeadToHead float64
	AllMet     bool
	// Opponents is the points of all whom they met. A bye counts their own.
	Opponents float64

	Place int  // from 1; level players share one, and those who were removed have none
	Out   bool // they left before the last round, and rank below all who did not
}

// compare is negative if s ranks above other, and 0 if they are level.
func (s Standing) compare(other Standing) int {
	return cmp.Or(
		cmp.Compare(other.Points, s.Points),
		cmp.Compare(other.HeadToHead, s.HeadToHead),
		cmp.Compare(other.Opponents, s.Opponents),
	)
}

// Standings ranks everyone who has entered.
func (t *Tournament) Standings() []Standing {
	var in, out, removed []int
	for player, e := range t.Entrants {
		reachedLastRound := len(t.Played) == t.Rounds && t.inLatestRound(player)
		switch {
		case t.wasRemoved(e):
			removed = append(removed, player)
		case e.Left && !reachedLastRound:
			out = append(out, player)
		default:
			in = append(in, player)
		}
	}
	results := t.results()
	standings := slices.Concat(rank(in, results), rank(out, results))
	for i := range standings {
		s := &standings[i]
		s.Entrant = t.Entrants[s.Player]
		s.Out = i >= len(in)
		s.Place = i + 1
		if i > 0 && s.Out == standings[i-1].Out && s.compare(standings[i-1]) == 0 {
			s.Place = standings[i-1].Place
		}
	}

	for _, s := range rank(removed, results) {
		s.Entrant = t.Entrants[s.Player]
		s.Removed = true
		s.Out = true
		standings = append(standings, s)
	}
	return standings
}

// Winners returns who has won the title: nobody, unless it was played to its end.
// A latecomer who has not played cannot inherit it by being left alone.
func (t *Tournament) Winners() (winners []Entrant) {
	if t.Status != Finished {
		return nil
	}
	for _, s := range t.Standings() {
		hasPlayed := slices.ContainsFunc(t.results(), func(g Game) bool { return g.has(s.Player) })
		if s.Place == 1 && !s.Out && hasPlayed {
			winners = append(winners, s.Entrant)
		}
	}
	return winners
}

// rank orders these players by the results, the best first. Level ones keep their order.
func rank(players []int, results []Game) []Standing {
	standings := make([]Standing, len(players))
	points := map[int]float64{}
	for _, g := range results {
		points[g.Players[0]] += g.Points[0]
		points[g.Players[1]] += g.Points[1]
	}
	for i, player := range players {
		level := slices.DeleteFunc(slices.Clone(players), func(other int) bool { return points[other] != points[player] })
		s := Standing{Player: player, Points: points[player], AllMet: len(level) > 1 && haveAllMet(level, results)}
		for _, g := range results {
			side := slices.Index(g.Players[:], player)
			if side < 0 {
				continue
			}
			opponent := g.Players[1-side]
			if s.AllMet && slices.Contains(level, opponent) {
				s.HeadToHead += g.Points[side]
			}
			if opponent == Bye {
				opponent = player
			}
			s.Opponents += points[opponent]
		}
		standings[i] = s
	}
	slices.SortStableFunc(standings, Standing.compare)
	return standings
}

func haveAllMet(players []int, results []Game) bool {
	for i, a := range players {
		for _, b := range players[:i] {
			if !slices.ContainsFunc(results, func(g Game) bool { return g.has(a) && g.has(b) }) {
				return false
			}
		}
	}
	return true
}

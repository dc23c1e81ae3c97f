package games

// A Mark grades one move.
type Mark uint8

// The marks, best first.
const (
	BestMove   Mark = iota // no move was better
	GavePoints             // the winner is the same, but the margin is worse
	ThrewWin               // a won game became a lost one
)

// A Ply is one reviewed move. Its values are from the mover's side.
type Ply struct {
	State  State // before the move
	Move   Move
	Mark   Mark
	Before Value  // what perfect play would have reached
	After  Value  // what it reaches after Move
	Best   []Move // the moves that keep Before
}

// Cost returns by how much the move worsened the mover's margin.
func (p Ply) Cost() int64 { return p.Before.Margin - p.After.Margin }

// Review grades each of the moves played from start, which sol must cover.
func Review(start State, sol Solution, moves []Move) ([]Ply, error) {
	plies := make([]Ply, len(moves))
	s := start
	for i, m := range moves {
		p := Ply{State: s, Move: m}
		var err error
		if p.After, err = sol.Value(s, m); err != nil {
			return nil, err
		}
		if p.Best, p.Before, err = Best(s, sol); err != nil {
			return nil, err
		}
		if p.Before.Win != p.After.Win {
			p.Mark = ThrewWin
		} else if p.Cost() > 0 {
			p.Mark = GavePoints
		}
		if s, err = s.Play(m); err != nil {
			return nil, err
		}
		plies[i] = p
	}
	return plies, nil
}

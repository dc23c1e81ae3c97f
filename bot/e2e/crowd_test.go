package e2e

import (
	"context"
	"testing"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// A regular plays one game in a channel of their own, and presses again
// whenever nothing seems to have happened.
type regular struct {
	standin.Actor
	board   standin.Message
	last    *standin.Interaction
	pressed map[int]games.Move // by the ply that the board showed
}

type crowd []*regular

func newCrowd(size int) (c crowd) {
	for i := range snowflake.ID(size) {
		c = append(c, &regular{Actor: standin.Actor{User: 1000 + i, Guild: standin.Guild, Channel: 1000 + i}, pressed: map[int]games.Move{}})
	}
	return c
}

func (r *regular) look(server *Server) {
	if r.board.ID == 0 && r.last != nil {
		for _, e := range r.last.Events() {
			if len(e.Rows) > 0 {
				r.board = e.Message
			}
		}
	}
	r.board, _ = server.Message(r.board.ID)
}

func (r *regular) done() bool {
	return r.board.ID != 0 && buttonID(r.board).Action == view.ButtonRematch
}

// act sends the regular's next command or press, if the bot is there to get it.
func (r *regular) act(server *Server, command string) {
	switch r.look(server); {
	case r.board.ID == 0:
		r.last, _ = server.Slash(r.Actor, command)
	case !r.done():
		ply := buttonID(r.board).Version - 1
		r.pressed[ply] = games.Move((int(r.User) + ply/2) % 2) // never the same twice running
		r.last, _ = server.Press(r.Actor, r.board, r.board.Buttons()[r.pressed[ply]].CustomID)
	}
}

// audit checks that every move that a board showed is stored, and that every
// stored move was pressed on a board that showed just that position. It returns
// how many games are unfinished.
func (c crowd) audit(tb testing.TB, server *Server, db *store.Store) (unfinished int) {
	for _, r := range c {
		if r.look(server); !r.done() {
			unfinished++
		}
		if r.board.ID == 0 {
			continue
		}
		m := Must(db.Match(context.Background(), buttonID(r.board).Match))
		if shown := buttonID(r.board).Version; m.Version < shown || len(m.Moves)%2 != 0 || r.done() && m.Ending != match.PlayedOut {
			tb.Fatalf("a board showed version %d of %+v", shown, m)
		}
		for ply := 0; ply < len(m.Moves); ply += 2 {
			if move, pressed := r.pressed[ply]; !pressed || move != m.Moves[ply] {
				tb.Fatalf("ply %d of %v was not pressed: %v", ply, m.Moves, r.pressed)
			}
		}
	}
	return unfinished
}

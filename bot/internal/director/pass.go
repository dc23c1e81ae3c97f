package director

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
)

// A pass takes one tournament as far as it can go now. Each of its steps may be
// taken again, by this process or another, without harm. If somebody else changes the
// tournament meanwhile, it ends with [store.ErrConflict].
type pass struct {
	*Director
	t     *tournament.Tournament
	state *progress
}

func (d *Director) newPass(t *tournament.Tournament) *pass {
	return &pass{Director: d, t: t, state: d.progressOf(t.ID)}
}

func (p *pass) now() time.Time { return p.Clock.Now() }

func (p *pass) save(ctx context.Context) error { return p.Store.SaveTournament(ctx, p.t) }

func (p *pass) advance(ctx context.Context) error {
	if p.t.Settled {
		return nil
	}
	lobbyBefore := p.Boards.Lobby(p.t)
	err := p.takeSteps(ctx)
	if p.t.Settled || !reflect.DeepEqual(p.Boards.Lobby(p.t), lobbyBefore) {
		p.Boards.RedrawLobby(p.t)
	}
	if errors.Is(err, errPostLater) {
		return nil
	}
	return err
}

func (p *pass) takeSteps(ctx context.Context) error {
	var err error
	if p.t.Lapses(p.now()) {
		err = p.end(ctx, tournament.Lapsed)
	} else if p.t.Status == tournament.Running {
		err = p.runRounds(ctx)
	}
	if errors.Is(err, errRefused) {
		err = p.end(ctx, tournament.CannotPost)
	}
	if err != nil || !p.t.Over() {
		return err
	}
	return p.settle(ctx)
}

func (p *pass) end(ctx context.Context, status tournament.Status) error {
	p.t.End(status, p.now())
	return p.Store.EndTournament(ctx, p.t)
}

// runRounds returns when the tournament is over, or has to wait for players or for time.
func (p *pass) runRounds(ctx context.Context) error {
	for {
		if p.t.Playing() {
			if err := p.playRound(ctx); err != nil {
				return err
			}
		}
		if p.t.Playing() || p.t.Over() {
			return nil
		}
		next := p.t.Next()
		if next == nil {
			return p.end(ctx, tournament.Finished)
		}
		if p.t.Round() != nil {
			if err := p.announceStandings(ctx); err != nil {
				return err
			}
		}
		if p.now().Before(p.t.Due) {
			return nil
		}
		p.t.Begin(next, p.Referee.NewID, p.now())
		if err := p.save(ctx); err != nil {
			return err
		}
	}
}

// playRound takes each pairing as far as it can go. A post that has to wait holds up
// neither the games that are being played nor their results.
func (p *pass) playRound(ctx context.Context) error {
	if err := p.announceRound(ctx); err != nil {
		return err
	}
	round := p.t.Round()
	count := map[stage]int{}
	for i := range round.Pairings {
		reached, err := p.followPairing(ctx, i)
		if err != nil && !errors.Is(err, errPostLater) {
			return err
		}
		count[reached]++
	}
	if count[waitsForTable] == 0 {
		return nil
	}

	// While one of its own games is being played, a table is sure to come free.
	outOfPatience := p.outOfPatience(round.Started) && p.outOfPatience(p.t.Due)
	if count[beingPlayed] == 0 && outOfPatience {
		return p.end(ctx, tournament.NoTables)
	}
	return p.announceTablesTaken(ctx, count[waitsForTable])
}

// outOfPatience reports whether a wait that began at this time has gone on long enough.
// It starts again after an outage, in which nobody could finish their other game.
func (p *pass) outOfPatience(since time.Time) bool {
	return p.now().Sub(since) >= tournament.Patience && p.Clocks.HeardFor(p.t.Guild) >= tournament.Patience
}

// settle stops whatever games are left, and posts the last standings.
func (p *pass) settle(ctx context.Context) error {
	if round := p.t.Round(); round != nil {
		for _, pairing := range round.Pairings {
			if err := p.stopGames(ctx, pairing.Match); err != nil {
				return err
			}
		}
		if p.t.Status != tournament.CannotPost {
			if err := p.announceClosing(ctx); err != nil && !errors.Is(err, errRefused) {
				return err
			}
		}
	}
	p.t.Settled = true
	return p.save(ctx)
}

func (p *pass) stopGames(ctx context.Context, id match.ID) error {
	m, err := p.Referee.Current(ctx, id)
	if errors.Is(err, store.ErrNotFound) { // it never began
		return nil
	}
	if err != nil {
		return err
	}
	_, err = p.applyUntilOver(ctx, m, match.Action{Verb: match.Stop})
	return err
}

package director

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/jobs"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

// longestBackoff leaves a post of unknown fate several tries while its nonce lives.
const longestBackoff = 30 * time.Second

var (
	errRefused   = errors.New("the channel refuses the bot's posts")
	errPostLater = errors.New("a post has to wait for a later pass")
)

// A post is one of a tournament's messages.
type post struct {
	// name tells it from the round's other posts, in its nonce.
	name string
	// record finds what is stored about it, in any copy of the tournament.
	record func(*tournament.Tournament) *tournament.Post
}

// roundPost returns a post of the latest round.
func (p *pass) roundPost(name string, record func(*tournament.Round) *tournament.Post) post {
	round := len(p.t.Played) - 1
	return post{name: name, record: func(t *tournament.Tournament) *tournament.Post { return record(&t.Played[round]) }}
}

func (p *pass) announceRound(ctx context.Context) error {
	opening := p.roundPost("o", func(r *tournament.Round) *tournament.Post { return &r.Opening })
	return p.announce(ctx, opening, view.Pairings)
}

func (p *pass) announceStandings(ctx context.Context) error {
	standings := p.roundPost("s", func(r *tournament.Round) *tournament.Post { return &r.Standings })
	return p.announce(ctx, standings, view.Standings)
}

func (p *pass) announceTablesTaken(ctx context.Context, waiting int) error {
	notice := p.roundPost("t", func(r *tournament.Round) *tournament.Post { return &r.TablesTaken })
	return p.announce(ctx, notice, func(words *locale.Printer, _ *tournament.Tournament) discord.Message {
		return view.TablesTaken(words, waiting)
	})
}

func (p *pass) announceClosing(ctx context.Context) error {
	closing := post{name: "z", record: func(t *tournament.Tournament) *tournament.Post { return &t.Closing }}
	return p.announce(ctx, closing, view.Closing)
}

// announce posts a message once. If it may have arrived, and Discord has forgotten its
// nonce, it is skipped rather than risk a second.
func (p *pass) announce(
	ctx context.Context, which post, draw func(*locale.Printer, *tournament.Tournament) discord.Message,
) error {
	if which.record(p.t).Done {
		return nil
	}

	words := p.Catalogue.For(p.t.Locale)
	err := p.send(ctx, which, func(nonce string) error {
		withNames := draw(words, p.t)
		withoutNames := draw(words, p.t.WithoutNames())
		return p.Discord.PostWithFallback(ctx, p.t.Channel, nonce, withNames, withoutNames)
	})
	if errors.Is(err, discord.ErrTooLate) {
		p.Log.Info("a tournament's post may not have arrived, and is not repeated", "tournament", p.t.ID)
	} else if err != nil {
		return err
	}
	return p.amend(ctx, which, tournament.Post{Done: true})
}

// postBoard posts a board for as long as it takes, since nobody can play without one,
// but never risks a second ping. The match itself records that its board has arrived.
func (p *pass) postBoard(ctx context.Context, index int, m match.Match) error {
	firstPlayer := p.t.Round().Pairings[index].Players[0]
	board := p.roundPost(fmt.Sprintf("%x", firstPlayer),
		func(r *tournament.Round) *tournament.Post { return &r.Pairings[index].Board })
	triedBefore := !board.record(p.t).Claimed.IsZero()
	var message snowflake.ID
	err := p.send(ctx, board, func(nonce string) (err error) {
		message, err = p.Boards.PostFirst(ctx, m, nonce, !board.record(p.t).Again)
		return err
	})
	arrivedAndWasDeleted := triedBefore && err == nil && message == 0
	if arrivedAndWasDeleted || errors.Is(err, discord.ErrTooLate) {
		if err := p.amend(ctx, board, tournament.Post{Again: true}); err != nil {
			return err
		}
		return p.postBoard(ctx, index, m)
	}
	if err == nil && triedBefore { // the message may be that try's, with its deadline
		m.Board = message
		p.Boards.Redraw(m)
	}
	return err
}

// mayPost reports whether a post could go out now, without waiting.
func (p *pass) mayPost() bool {
	now := p.now()
	return !now.Before(p.state.postAfter) && !now.Before(p.Discord.NextPost(p.t.Channel))
}

// send makes one try at a post. It returns nil if the post was sent, and otherwise
// errRefused, errPostLater, [discord.ErrTooLate] or the store's error.
func (p *pass) send(ctx context.Context, which post, send func(nonce string) error) error {
	if !p.mayPost() {
		return errPostLater
	}

	record := which.record(p.t)
	try, err := p.Discord.TryOnce(discord.Once{
		Claimed: record.Claimed,
		Claim: func(claimed time.Time) error {
			record.Claimed = claimed
			return p.save(ctx)
		},
		Send: func(claimed time.Time) error { return send(p.nonce(which.name, claimed)) },
	})
	switch {
	case err != nil:
		return err
	case try.Fate == discord.Sent:
		p.state.postFailures = 0
		return nil
	case try.Fate == discord.Refused:
		p.Log.Info("a tournament's post was refused", "tournament", p.t.ID, "error", try.Err)
		return errRefused
	}

	p.state.postFailures++
	p.state.postAfter = p.now().Add(jobs.Backoff(p.state.postFailures, longestBackoff))
	if p.state.postFailures == 1 {
		p.Log.Warn("a tournament's post failed, and will be tried again", "tournament", p.t.ID, "error", try.Err)
	}
	return cmp.Or(p.amend(ctx, which, tournament.Post{Claimed: try.Claimed, Again: record.Again}), errPostLater)
}

// nonce has at most 13 + 2 + 7 of the 25 characters that Discord allows.
func (p *pass) nonce(name string, claimed time.Time) string {
	return fmt.Sprintf("%s%x%s%s", strconv.FormatInt(int64(p.t.ID), 36),
		len(p.t.Played), name, strconv.FormatInt(claimed.Unix(), 36))
}

// amend stores what became of a post. It does so even if the tournament has changed
// meanwhile or the bot is stopping, since the post would otherwise be repeated or skipped.
func (p *pass) amend(ctx context.Context, which post, record tournament.Post) error {
	ctx = context.WithoutCancel(ctx)
	*which.record(p.t) = record
	conflict := p.save(ctx)
	if !errors.Is(conflict, store.ErrConflict) {
		return conflict
	}
	_, err := p.Change(ctx, p.t.ID, func(t *tournament.Tournament) error {
		if !which.record(t).Done { // another process may have sent it under the same claim
			*which.record(t) = record
		}
		return nil
	})
	return cmp.Or(err, conflict) // this pass's copy is out of date either way
}

package command

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"time"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/director"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/markup"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

const defaultTournamentClock = 60

// tournamentClocks are those of a rated match.
func tournamentClocks() []string { return clockChoices()[:3] }

// hosting serves a tournament's lobby. The director does the rest.
type hosting struct {
	director *director.Director
	boards   *boards.Boards
	log      *slog.Logger
}

// open posts a new lobby or, as /board does, the one that the channel has.
func (h hosting) open(k kind.Kind) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		rounds, _ := r.Options.Int("rounds")
		seconds, _ := r.Options.Int("clock")
		switch seconds = cmp.Or(seconds, defaultTournamentClock); {
		case !r.Member:
			return discord.Reply{}, errNeedsMember
		case !r.CanPost:
			return discord.Reply{}, locale.Refuse("tournament.refuse.cannot_post")
		case !slices.Contains(tournamentClocks(), strconv.Itoa(seconds)):
			return discord.Reply{}, badChoice("clock")
		case rounds < 0:
			return discord.Reply{}, badChoice("rounds")
		}
		t, opened, err := h.director.Open(ctx, &tournament.Tournament{
			Guild: r.Guild, Channel: r.Channel, Host: r.User, Locale: r.public.Tag, Kind: k.Name(), Clock: time.Duration(seconds) * time.Second, Rounds: rounds,
		})
		if err != nil {
			return discord.Reply{}, err
		}
		reply := public(h.boards.Lobby(t))
		reply.Sent = func(ctx context.Context, receipt discord.Receipt) { h.posted(ctx, t, receipt) }
		return withNote(reply, markup.When(!opened, r.p.T("tournament.refuse.one_only"))), nil
	}
}

// posted makes a new message the lobby. One that never had any lapses at once.
func (h hosting) posted(ctx context.Context, drawn *tournament.Tournament, receipt discord.Receipt) {
	var was tournament.Tournament
	_, _ = h.director.Change(ctx, drawn.ID, func(t *tournament.Tournament) error { // or the first press will do it
		if was = *t; !receipt.Unseen() {
			t.Lobby = max(t.Lobby, receipt.Message)
		} else if t.Lobby == 0 {
			t.End(tournament.Lapsed, t.Due.Add(-tournament.LobbyLife))
		}
		return nil
	})
	if drawn.Lobby = receipt.Message; !receipt.Unseen() {
		h.boards.RedrawLobby(&was)
		h.boards.CheckLobby(ctx, drawn, receipt)
	}
}

// press applies a button. Leave also stands under the standings, with an Arg.
func (h hosting) press(ctx context.Context, r request) (discord.Reply, error) {
	onLobby := r.button.Arg == 0
	t, err := h.director.Change(ctx, r.button.Match, func(t *tournament.Tournament) error {
		if t.Channel != r.Channel || r.MessagePrivate {
			return match.ErrGone
		}
		if onLobby {
			t.Lobby = max(t.Lobby, r.Message)
		}
		switch r.button.Action {
		case button.Join:
			return t.Join(r.User)
		case button.Start:
			return t.Start(r.User, r.Moderator, r.Received)
		case button.Cancel:
			return t.Cancel(r.User, r.Moderator, r.Received)
		default:
			return t.Leave(r.User)
		}
	})
	outdated := onLobby && (errors.Is(err, tournament.ErrOver) || errors.Is(err, tournament.ErrStarted))
	if err != nil && !outdated {
		return discord.Reply{}, err
	}
	reply := discord.Reply{Message: view.Notice(r.p, "tournament.left")}
	if onLobby && (r.button.Action != button.Leave || t.Status != tournament.Running) {
		reply = discord.Reply{Place: discord.InPlace, Message: h.boards.Lobby(t)}
	}
	reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
		if drawn := *t; reply.Place == discord.InPlace {
			drawn.Lobby = r.Message
			h.boards.CheckLobby(ctx, &drawn, receipt)
		}
		if err := h.director.Advance(ctx, t.ID); err != nil {
			h.log.Warn("a tournament waits for the next sweep", "tournament", t.ID, "error", err)
		}
	}
	return reply, err
}

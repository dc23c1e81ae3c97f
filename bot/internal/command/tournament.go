package command

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/bot/internal/view"
)

// tournamentFeature is /tournament and its lobby. The director does the rest.
type tournamentFeature struct{ *services }

// tournamentClocks are those that a rated match allows.
func tournamentClocks() clockChoices { return clockChoices{offered: []int{15, 60, 120}, byDefault: 60} }

func (f tournamentFeature) commands(p *locale.Printer) []command {
	rounds := discord.Option{
		Name: "rounds", Description: p.T("option.rounds"), Type: discord.IntOption,
		Min: 1, Max: tournament.RoundRobin(tournament.MaxPlayers),
	}
	clock := tournamentClocks().option(p, p.T("option.tournament_clock"))

	var subcommands []command
	for _, k := range f.Kinds {
		subcommands = append(subcommands, slash(k.Name(), k.About(p).Summary, f.openLobby(k), rounds, clock))
	}
	subcommands = append(subcommands,
		slash("remove", p.T("command.remove"), f.remove, userOption("user", p.T("option.remove_user"))))

	root := group("tournament", p.T("command.tournament"), subcommands...)
	root.GuildOnly = true
	root.NeedsMember = true
	return []command{root}
}

func (f tournamentFeature) buttons() buttons {
	return buttons{
		view.ButtonJoin:       f.relistsPlayer(f.lobbyButton(f.join)),
		view.ButtonLeave:      f.lobbyButton(f.leave),
		view.ButtonStart:      f.lobbyButton(f.start),
		view.ButtonCancel:     f.askToCancel,
		view.ButtonSureCancel: f.sureCancel,
	}
}

func (r request) actor() tournament.Actor {
	return tournament.Actor{User: r.User, Name: r.Name, Moderator: r.Moderator}
}

// openLobby posts a new lobby or, as /board does, the one that the channel has.
func (f tournamentFeature) openLobby(k kind.Kind) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		terms, err := tournamentTerms(r, k)
		if err != nil {
			return discord.Reply{}, err
		}
		t, opened, err := f.Director.Open(ctx, terms)
		if err != nil {
			return discord.Reply{}, err
		}
		if err := f.limitRepost(r, repostKey{subject: t.ID}, t.Lobby); err != nil {
			return discord.Reply{}, err
		}
		reply := public(f.Boards.Lobby(t))
		reply.Sent = func(ctx context.Context, receipt discord.Receipt) { f.afterLobbyPosted(ctx, t, receipt) }
		return withNote(reply, discord.When(!opened, r.p.T("tournament.refuse.one_only"))), nil
	}
}

func tournamentTerms(r request, k kind.Kind) (*tournament.Tournament, error) {
	if !r.Member {
		return nil, errNeedsMember
	}
	if !r.CanPost {
		return nil, tournament.ErrCannotPost
	}
	clock, err := tournamentClocks().chosen(r)
	if err != nil {
		return nil, err
	}
	rounds, _ := r.Options.Int("rounds")
	if rounds < 0 {
		return nil, badChoice("rounds")
	}
	return &tournament.Tournament{
		Guild: r.Guild, Channel: r.Channel, Host: r.User, HostName: r.Name,
		Locale: r.public.Tag, Kind: k.Name(), Clock: clock, Rounds: rounds,
	}, nil
}

// afterLobbyPosted makes a new message the lobby. A tournament that has never had one
// lapses at once. If a write here fails, the first press or the sweep makes up for it.
func (f tournamentFeature) afterLobbyPosted(ctx context.Context, drawn *tournament.Tournament, receipt discord.Receipt) {
	if receipt.Unseen() {
		_, _ = f.Director.Change(ctx, drawn.ID, func(t *tournament.Tournament) error {
			if t.Lobby == 0 {
				t.End(tournament.Lapsed, t.Due.Add(-tournament.LobbyLife))
			}
			return nil
		})
		return
	}
	_ = f.adoptLobby(ctx, drawn.ID, receipt.Message)
	f.Boards.AfterLobbyReply(ctx, drawn, receipt.Message, receipt)
}

// adoptLobby makes a message the lobby if it is the newest, and retires the old one.
func (f tournamentFeature) adoptLobby(ctx context.Context, id match.ID, message snowflake.ID) error {
	var before tournament.Tournament
	_, err := f.Director.Change(ctx, id, func(t *tournament.Tournament) error {
		before = *t
		t.Lobby = max(t.Lobby, message)
		return nil
	})
	if err == nil && before.Lobby < message {
		f.Boards.RedrawLobby(&before)
	}
	return err
}

// A lobbyAction is what a button does. It returns the tournament even if it refuses,
// and any note for the presser alone.
type lobbyAction func(context.Context, request) (t *tournament.Tournament, note string, err error)

// lobbyButton returns the handler of a button, which is on the lobby or under the standings.
func (f tournamentFeature) lobbyButton(act lobbyAction) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		onLobby := r.button.Arg != view.UnderStandings
		if err := f.checkPlace(ctx, r, onLobby); err != nil {
			return discord.Reply{}, err
		}
		t, note, err := act(ctx, r)
		if err == nil {
			f.Director.Advance(t.ID)
		} else if !onLobby || !meansLobbyIsStale(err) {
			return discord.Reply{}, err
		}

		if !onLobby {
			f.Boards.RedrawLobby(t)
			return private(discord.Message{Text: note}), nil
		}
		reply := inPlace(f.Boards.Lobby(t))
		reply.Sent = func(ctx context.Context, receipt discord.Receipt) {
			f.Boards.AfterLobbyReply(ctx, t, r.Message, receipt)
		}
		return withNote(reply, note), err
	}
}

// checkPlace refuses a button that is not in its tournament's channel.
func (f tournamentFeature) checkPlace(ctx context.Context, r request, onLobby bool) error {
	t, err := f.Store.Tournament(ctx, r.button.Match)
	switch {
	case err != nil:
		return err
	case t.Channel != r.Channel || r.MessagePrivate:
		return match.ErrGone
	case onLobby && r.Message > t.Lobby:
		return f.adoptLobby(ctx, t.ID, r.Message)
	default:
		return nil
	}
}

// meansLobbyIsStale reports whether a refusal is of a button that the lobby may no longer have.
func meansLobbyIsStale(err error) bool {
	refusal, _ := errors.AsType[match.Refusal](err)
	return slices.Contains([]match.Refusal{tournament.ErrOver, tournament.ErrStarted,
		tournament.ErrLastRound, tournament.ErrCannotPost}, refusal)
}

func (f tournamentFeature) join(ctx context.Context, r request) (*tournament.Tournament, string, error) {
	t, err := f.Director.Change(ctx, r.button.Match, func(t *tournament.Tournament) error {
		if err := t.Join(r.actor()); err != nil {
			return err
		}
		erased, err := f.Store.ErasedSince(ctx, r.User, t.Opened)
		if erased {
			return tournament.ErrErased
		}
		return err
	})
	if err != nil || t.Status == tournament.Open {
		return t, "", err
	}
	return t, r.p.T("tournament.joined_late", locale.Args{"Round": locale.Int(len(t.Played) + 1)}), nil
}

func (f tournamentFeature) leave(ctx context.Context, r request) (*tournament.Tournament, string, error) {
	t, err := f.Director.Change(ctx, r.button.Match, func(t *tournament.Tournament) error { return t.Leave(r.User) })
	if err != nil || t.Status == tournament.Open {
		return t, "", err
	}
	return t, r.p.T("tournament.left"), nil
}

func (f tournamentFeature) start(ctx context.Context, r request) (*tournament.Tournament, string, error) {
	t, err := f.Director.Start(ctx, r.button.Match, r.actor())
	return t, "", err
}

// askToCancel asks first once games are being played. A lobby is soon opened again.
func (f tournamentFeature) askToCancel(ctx context.Context, r request) (discord.Reply, error) {
	t, err := f.Store.Tournament(ctx, r.button.Match)
	if err != nil || t.Status != tournament.Running {
		return f.lobbyButton(f.cancelLobby)(ctx, r)
	}
	if err := cmp.Or(f.checkPlace(ctx, r, true), t.CheckInCharge(r.actor())); err != nil {
		return discord.Reply{}, err
	}
	yes := view.ButtonID{Action: view.ButtonSureCancel, Match: t.ID}
	return private(view.Confirm(r.p, r.p.T("tournament.sure_cancel"), yes)), nil
}

func (f tournamentFeature) sureCancel(ctx context.Context, r request) (discord.Reply, error) {
	t, err := f.Director.Change(ctx, r.button.Match, func(t *tournament.Tournament) error {
		if t.Channel != r.Channel || !r.MessagePrivate {
			return match.ErrGone
		}
		return t.Cancel(r.actor(), r.Received)
	})
	if err != nil {
		return discord.Reply{}, err
	}
	f.Director.Advance(t.ID)
	return inPlace(view.Notice(r.p, "tournament.cancelled")), nil
}

func (f tournamentFeature) cancelLobby(ctx context.Context, r request) (*tournament.Tournament, string, error) {
	t, err := f.Director.Change(ctx, r.button.Match, func(t *tournament.Tournament) error {
		if t.Status == tournament.Running { // it has started since askToCancel looked
			return tournament.ErrStarted
		}
		return t.Cancel(r.actor(), r.Received)
	})
	return t, "", err
}

// remove answers in public, so that everyone can see who took a player out.
func (f tournamentFeature) remove(ctx context.Context, r request) (discord.Reply, error) {
	if !r.Member {
		return discord.Reply{}, errNeedsMember
	}
	player, given := r.Options.User("user")
	if !given {
		return discord.Reply{}, locale.Refuse("tournament.refuse.whom")
	}
	t, err := f.Store.TournamentIn(ctx, r.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return discord.Reply{}, locale.Refuse("tournament.refuse.none_here")
	}
	if err != nil {
		return discord.Reply{}, err
	}

	var removed tournament.Entrant
	t, err = f.Director.Change(ctx, t.ID, func(t *tournament.Tournament) error {
		removed, _ = t.Entrant(player.ID)
		return t.Remove(r.actor(), player.ID)
	})
	if err != nil {
		return discord.Reply{}, err
	}
	f.Boards.RedrawLobby(t)
	f.Director.Advance(t.ID)
	return public(view.Removed(f.Catalogue.For(t.Locale), r.actor(), removed)), nil
}

package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/view"
)

// stopFeature is /stop, by which a moderator ends a game.
type stopFeature struct{ *services }

func (f stopFeature) commands(p *locale.Printer) []command {
	stop := slash("stop", p.T("command.stop"), f.stop, userOption("user", p.T("option.stop_user")))
	stop.GuildOnly = true
	stop.ForModerators = true
	return []command{stop}
}

func (stopFeature) buttons() buttons { return nil }

func (f stopFeature) stop(ctx context.Context, r request) (discord.Reply, error) {
	if !r.Moderator { // a server can show the command to anyone
		return discord.Reply{}, locale.Refuse("refuse.not_moderator")
	}
	game, err := f.gameToStop(ctx, r)
	if err != nil {
		return discord.Reply{}, err
	}
	m, err := f.applyAndRedraw(ctx, game.ID, match.Action{Verb: match.Stop, By: r.User, At: r.Received})
	if err != nil && m.Ending != match.Damaged { // a damaged game was closed before it could be stopped
		return discord.Reply{}, err
	}

	notice := "stop.done"
	if m.Status != match.Closed {
		notice = "stop.resigned"
	} else if m.Rules().Directed {
		notice = "stop.drawn"
	}
	return public(view.Notice(r.public, notice, locale.Args{"Name": view.Player(r.public, r.User)})), nil
}

func (f stopFeature) gameToStop(ctx context.Context, r request) (match.Match, error) {
	live, err := f.Store.LiveAndSlowIn(ctx, r.Channel)
	if err != nil {
		return match.Match{}, err
	}
	if len(live) == 0 {
		return match.Match{}, errNoGame
	}
	player, named := r.Options.User("user")
	if !named {
		if len(live) > 1 {
			return match.Match{}, locale.Refuse("refuse.which_game")
		}
		return live[0], nil
	}
	game, playing := gameOf(live, player.ID)
	if !playing {
		return game, locale.Refuse("refuse.not_playing", locale.Args{"Name": view.Player(r.p, player.ID)})
	}
	return game, nil
}

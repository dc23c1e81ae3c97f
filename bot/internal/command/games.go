package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/view"
)

// gamesFeature is /games, which lists one's games in progress.
type gamesFeature struct{ *services }

func (f gamesFeature) commands(p *locale.Printer) []command {
	return []command{slash("games", p.T("command.games"), alwaysPrivate(f.list))}
}

func (gamesFeature) buttons() buttons { return nil }

func (f gamesFeature) list(ctx context.Context, r request) (discord.Reply, error) {
	live, err := f.Store.LiveOf(ctx, r.User)
	if err != nil {
		return discord.Reply{}, err
	}

	messages := view.Games(r.p, f.Kinds, r.User, f.ownTurnFirst(r.User, live))
	reply := private(messages[0])
	for _, message := range messages[1:] {
		reply.Then = append(reply.Then, private(message))
	}
	return reply, nil
}

// ownTurnFirst replays those of some live games that a user is playing, and puts the ones that wait for them first.
func (s *services) ownTurnFirst(user snowflake.ID, live []match.Match) []match.Match {
	var own, others []match.Match
	for _, m := range live {
		if !m.Has(user) {
			continue
		}
		switch m = s.Referee.Replayed(m); {
		case m.Damaged():
		case m.ToMove() == user:
			own = append(own, m)
		default:
			others = append(others, m)
		}
	}
	return append(own, others...)
}

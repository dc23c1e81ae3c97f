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
	"github.com/sente-bot/sente/bot/internal/referee"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// playFeature is /play, and the buttons that any board has.
type playFeature struct{ *services }

func (f playFeature) commands(p *locale.Printer) []command {
	level := discord.Option{Name: "level", Description: p.T("option.level"), Type: discord.TextOption}
	for _, l := range games.Levels() {
		level.Choices = append(level.Choices, discord.Choice{Label: kind.LevelName(p, l), Value: string(l)})
	}
	first := firstOption(p, discord.Choice{Label: p.T("first.bot"), Value: "bot"})

	var eachGame []command
	for _, k := range f.Kinds {
		about := k.About(p)
		options := slices.Concat(about.Options, about.DealOptions, []discord.Option{level, first})
		eachGame = append(eachGame, slash(k.Name(), about.Summary, f.beginsGame(f.play(k)), options...))
	}
	return []command{group("play", p.T("command.play"), eachGame...)}
}

func (f playFeature) buttons() buttons {
	return buttons{
		view.ButtonMove:       f.move,
		view.ButtonResign:     f.resign,
		view.ButtonSureResign: f.sureResign,
		view.ButtonUndo:       f.refuseDuringCompetition(f.boardButton(match.Undo)),
		view.ButtonRematch:    f.beginsGame(f.rematch(match.Rematch)),
		view.ButtonHarder:     f.beginsGame(f.rematch(match.Harder)),
		view.ButtonNewDeal:    f.beginsGame(f.rematch(match.NewDeal)),
	}
}

func (f playFeature) play(k kind.Kind) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		m, err := r.seat(r.terms(k.Name(), match.Solo), match.Bot, "me")
		if err != nil {
			return discord.Reply{}, err
		}
		level, _ := r.Options.Text("level")
		m.Level = cmp.Or(games.Level(level), games.Normal)
		if !slices.Contains(games.Levels(), m.Level) {
			return discord.Reply{}, badChoice("level")
		}
		plan, err := k.Plan(r.p, r.Options)
		if err != nil {
			return discord.Reply{}, err
		}
		m.Plan = plan.Text

		// On a set-up copied from another game, the bot's moves would be answers.
		start := match.Position{Kind: m.Kind, Setup: plan.Text}
		if err := f.refusePeekInGame(ctx, r, start); err != nil {
			return discord.Reply{}, err
		}
		if plan.Custom && f.spoils(ctx, r, start) {
			m.Mode = match.Practice
			plan.Note = discord.Lines(plan.Note, r.p.T("board.spoils"))
		}
		reply, err := f.openMatch(ctx, r, m)
		return withNote(reply, plan.Note), err
	}
}

// move refuses to steer a game against the bot into a position where its reply would be
// an answer. Any game but the default one was checked when it began.
func (f playFeature) move(ctx context.Context, r request) (discord.Reply, error) {
	action := r.action(match.Move)
	result, err := f.Referee.ApplyIf(ctx, r.button.Match, action, func(m match.Match) error {
		ownFreeGame := m.Rules().Help && m.Has(r.User) && m.Version == action.Version
		if !ownFreeGame || !f.hasDefaultSetup(r, m.StartingPosition()) {
			return nil
		}
		next := m.CurrentPosition()
		next.Moves = append(slices.Clone(next.Moves), action.Move)
		return f.refusePeekInDefaultGame(ctx, r, next)
	})
	return f.updateBoard(ctx, r, result, err)
}

// resign asks first where a rating or a place is at stake, since the button stands beside the moves.
func (f playFeature) resign(ctx context.Context, r request) (discord.Reply, error) {
	m, err := f.Referee.Load(ctx, r.button.Match)
	if err != nil {
		return discord.Reply{}, err
	}
	if !m.Rules().Binding || m.Damaged() {
		return f.boardButton(match.Resign)(ctx, r)
	}
	if _, err := m.Apply(r.action(match.Resign), r.Received); err != nil {
		return f.updateBoard(ctx, r, referee.Result{Match: m}, err)
	}
	return private(view.Confirm(r.p, r.p.T("board.sure_resign"), view.ButtonOn(m, view.ButtonSureResign, 0))), nil
}

func (f playFeature) sureResign(ctx context.Context, r request) (discord.Reply, error) {
	if !r.MessagePrivate {
		return discord.Reply{}, errUnknown
	}
	if _, err := f.applyAndRedraw(ctx, r.button.Match, match.Action{Verb: match.Resign, By: r.User, At: r.Received}); err != nil {
		return discord.Reply{}, err
	}
	return inPlace(view.Notice(r.p, "board.resigned")), nil
}

// rematch starts the next game in a new message, so that the old one keeps its
// result and its Review.
func (f playFeature) rematch(verb match.Verb) handler {
	return func(ctx context.Context, r request) (discord.Reply, error) {
		action, err := f.rematchAction(ctx, r, verb)
		if err != nil {
			return discord.Reply{}, err
		}
		result, pressErr := f.Referee.Apply(ctx, r.button.Match, action)
		m := result.Match
		if pressErr == nil && m.ID != r.button.Match {
			return f.postNewGame(ctx, r, result), nil
		}

		hadBegunAlready := errors.Is(pressErr, match.ErrNoRematch) && m.Next != 0 && m.Version == r.button.Version
		if hadBegunAlready {
			next, err := f.Referee.Load(ctx, m.Next)
			switch {
			case err != nil:
				return discord.Reply{}, err
			case next.Private: // a private board that was lost or dismissed has no other way back
				return f.postBoard(ctx, r, next), nil
			case next.Board != 0:
				return discord.Reply{}, locale.Refuse("refuse.rematched", view.Link(r.Guild, next))
			}
		}
		return f.updateBoard(ctx, r, result, pressErr)
	}
}

// rematchAction returns what the button stands for, unless the game that it would begin
// is one that the presser must not see the bot play.
func (f playFeature) rematchAction(ctx context.Context, r request, verb match.Verb) (match.Action, error) {
	action := r.action(verb)
	m, err := f.Store.Match(ctx, r.button.Match)
	if err != nil {
		return action, err
	}
	if verb == match.NewDeal {
		k, _ := f.Kinds.Named(m.Kind) // a game that is unknown offers none
		plan, offered := kind.NewDeal(k, m)
		if !offered {
			return action, errUnknown
		}
		action.Plan = plan
		return action, nil
	}
	dealsAgain := m.Plan != m.Setup
	if m.AgainstBot() && !dealsAgain {
		return action, f.refusePeekInGame(ctx, r, m.StartingPosition())
	}
	return action, nil
}

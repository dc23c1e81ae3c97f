package command

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/dailypost"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

const (
	autoLanguage = "auto"
	hoursPerDay  = 24
)

// settings serves /settings.
type settings struct {
	poster *dailypost.Poster
	store  interface {
		SetLanguage(ctx context.Context, guild snowflake.ID, language string) error
		DailyPost(context.Context, snowflake.ID) (store.DailyPost, error)
		StopDailyPost(context.Context, snowflake.ID) error
		Unlist(ctx context.Context, guild, user snowflake.ID) (bool, error)
	}
}

func defineSettings(p *locale.Printer) discord.Command {
	var languages, hours []discord.Choice
	for _, tag := range languageChoices() {
		languages = append(languages, discord.Choice{Label: languageName(p, tag), Value: tag})
	}
	for hour := range hoursPerDay {
		hours = append(hours, discord.Choice{Label: view.Hour(hour), Value: locale.Int(hour)})
	}
	return discord.Command{
		Name: "settings", Description: p.T("settings.command.root"), GuildOnly: true, NeedsMember: true, ForManagers: true,
		Subcommands: []discord.Command{
			{Name: "show", Description: p.T("settings.command.show")},
			{Name: "language", Description: p.T("settings.command.language"), Options: []discord.Option{
				{Name: "value", Description: p.T("settings.option.value"), Type: discord.TextOption, Choices: languages},
			}},
			{Name: "daily", Description: p.T("settings.command.daily"), Options: []discord.Option{
				{Name: "channel", Description: p.T("settings.option.channel"), Type: discord.ChannelOption},
				{Name: "hour", Description: p.T("settings.option.hour"), Type: discord.IntOption, Choices: hours},
			}},
			{Name: "unlist", Description: p.T("settings.command.unlist"), Options: []discord.Option{
				{Name: "user", Description: p.T("settings.option.user"), Type: discord.UserOption},
			}},
		},
	}
}

func languageChoices() []string { return append([]string{autoLanguage}, locale.Tags()...) }

func languageName(p *locale.Printer, tag string) string {
	if tag == autoLanguage {
		return p.T("settings.auto")
	}
	return p.NameOf(tag)
}

// managers is for what needs Manage Server. A server can show the command to anyone.
func managers(next handler) handler {
	return private(func(ctx context.Context, r request) (discord.Reply, error) {
		switch {
		case r.home() == 0:
			return discord.Reply{}, locale.Refuse("settings.needs_member")
		case !r.Manager:
			return discord.Reply{}, locale.Refuse("settings.not_manager")
		default:
			return next(ctx, r)
		}
	})
}

func (h settings) show(ctx context.Context, r request) (discord.Reply, error) {
	post, err := h.store.DailyPost(ctx, r.home())
	return discord.Reply{Message: view.Settings(r.p, languageName(r.p, cmp.Or(r.language, autoLanguage)), describePost(r.p, post))}, err
}

func describePost(p *locale.Printer, post store.DailyPost) string {
	args := view.Schedule(post.Channel, post.Hour, post.Due)
	switch post.State {
	case store.PostOn:
		return p.T("settings.daily_on", args)
	case store.PostOff:
		return p.T("settings.daily_off")
	default:
		return p.T("settings.daily_stopped") + "\n" + p.T(postFault(post.State), args)
	}
}

func postFault(state store.PostState) string {
	switch state {
	case store.PostGone:
		return "settings.gone"
	case store.PostBarred:
		return "settings.barred"
	case store.PostRefused:
		return "settings.refused"
	default:
		return "settings.unreachable"
	}
}

func (h settings) language(ctx context.Context, r request) (discord.Reply, error) {
	tag, _ := r.Options.Text("value")
	if !slices.Contains(languageChoices(), tag) {
		return discord.Reply{}, badChoice("value")
	}
	done := view.Notice(r.p, "settings.language_set", locale.Args{"Language": languageName(r.p, tag)})
	if tag == autoLanguage {
		tag = ""
	}
	return discord.Reply{Message: done}, h.store.SetLanguage(ctx, r.home(), tag)
}

func (h settings) daily(ctx context.Context, r request) (discord.Reply, error) {
	channel, given := r.Options.Channel("channel")
	hour, timed := r.Options.Int("hour")
	switch {
	case timed && !given:
		return discord.Reply{}, locale.Refuse("settings.where")
	case !given:
		return discord.Reply{Message: view.Notice(r.p, "settings.daily_off")}, h.store.StopDailyPost(ctx, r.home())
	case hour < 0 || hour >= hoursPerDay:
		return discord.Reply{}, badChoice("hour")
	}
	post, err := h.poster.Schedule(ctx, store.DailyPost{Guild: r.home(), Channel: channel, Hour: hour, Locale: r.p.Tag}, channel == r.Channel && r.CanPost)
	if failure, ok := errors.AsType[*dailypost.PostError](err); ok {
		err = locale.Refuse(postFault(failure.State), view.Schedule(channel, hour, post.Due))
	}
	return discord.Reply{Message: discord.Message{Text: describePost(r.p, post)}}, err
}

func (h settings) unlist(ctx context.Context, r request) (discord.Reply, error) {
	user, given := r.Options.User("user")
	if !given {
		return discord.Reply{}, locale.Refuse("settings.whom")
	}
	known, err := h.store.Unlist(ctx, r.home(), user.ID)
	notice := "settings.unlisted"
	if !known {
		notice = "settings.not_listed"
	}
	return discord.Reply{Message: view.Notice(r.p, notice, locale.Args{"Name": view.Player(r.p, user.ID)})}, err
}

package command

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sente-bot/sente/bot/internal/boards"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
)

const (
	autoLanguage = "auto"
	hoursPerDay  = 24
)

// settingsFeature is /settings.
type settingsFeature struct{ *services }

func (f settingsFeature) commands(p *locale.Printer) []command {
	language := discord.Option{Name: "value", Description: p.T("settings.option.value"), Type: discord.TextOption}
	for _, tag := range languageChoices() {
		language.Choices = append(language.Choices, discord.Choice{Label: languageName(p, tag), Value: tag})
	}
	zone := discord.Option{Name: "value", Description: p.T("settings.option.zone"), Type: discord.TextOption, Suggests: true}
	channel := discord.Option{Name: "channel", Description: p.T("settings.option.channel"), Type: discord.ChannelOption}
	hour := discord.Option{Name: "hour", Description: p.T("settings.option.hour"), Type: discord.IntOption}
	for h := range hoursPerDay {
		hour.Choices = append(hour.Choices, discord.Choice{Label: view.Hour(h), Value: locale.Int(h)})
	}

	settings := group("settings", p.T("settings.command.root"),
		slash("show", p.T("settings.command.show"), forManagers(f.show)),
		slash("language", p.T("settings.command.language"), forManagers(f.language), language),
		slash("daily", p.T("settings.command.daily"), forManagers(f.daily), channel, hour),
		slash("zone", p.T("settings.command.zone"), forManagers(f.zone), zone).suggesting(puzzle.ZonesLike),
		slash("unlist", p.T("settings.command.unlist"), forManagers(f.unlist), userOption("user", p.T("settings.option.user"))),
	)
	settings.GuildOnly = true
	settings.NeedsMember = true
	settings.ForManagers = true
	return []command{settings}
}

func (settingsFeature) buttons() buttons { return nil }

func languageChoices() []string { return append([]string{autoLanguage}, locale.Tags()...) }

func languageName(p *locale.Printer, tag string) string {
	if tag == autoLanguage {
		return p.T("settings.auto")
	}
	return p.NameOf(tag)
}

// forManagers is for what needs Manage Server. A server can show the command to anyone.
func forManagers(next handler) handler {
	return alwaysPrivate(func(ctx context.Context, r request) (discord.Reply, error) {
		switch {
		case r.dataGuild() == 0:
			return discord.Reply{}, locale.Refuse("settings.needs_member")
		case !r.Manager:
			return discord.Reply{}, locale.Refuse("settings.not_manager")
		default:
			return next(ctx, r)
		}
	})
}

func (f settingsFeature) show(ctx context.Context, r request) (discord.Reply, error) {
	post, err := f.Store.DailyPost(ctx, r.dataGuild())
	if err != nil {
		return discord.Reply{}, err
	}
	post.Zone, err = f.zoneOf(ctx, r)
	language := languageName(r.p, cmp.Or(r.language, autoLanguage))
	return private(view.Settings(r.p, language, post.Zone, describePost(r.p, post))), err
}

func describePost(p *locale.Printer, post store.DailyPost) string {
	args := view.Schedule(post.Channel, post.Hour, post.Zone, post.Due)
	switch post.State {
	case store.PostOn:
		return p.T("settings.daily_on", args)
	case store.PostOff:
		return p.T("settings.daily_off")
	default:
		return p.T("settings.daily_stopped") + "\n" + p.T(postFault(post.State), args)
	}
}

// postFault returns the ID of the message that says why a post failed.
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

func (f settingsFeature) language(ctx context.Context, r request) (discord.Reply, error) {
	tag, _ := r.Options.Text("value")
	if !slices.Contains(languageChoices(), tag) {
		return discord.Reply{}, badChoice("value")
	}
	done := view.Notice(r.p, "settings.language_set", locale.Args{"Language": languageName(r.p, tag)})
	if tag == autoLanguage {
		tag = ""
	}
	return private(done), f.Store.SetLanguage(ctx, r.dataGuild(), tag)
}

func (f settingsFeature) daily(ctx context.Context, r request) (discord.Reply, error) {
	channel, given := r.Options.Channel("channel")
	hour, hourGiven := r.Options.Int("hour")
	switch {
	case hourGiven && !given:
		return discord.Reply{}, locale.Refuse("settings.where")
	case !given:
		return private(view.Notice(r.p, "settings.daily_off")), f.Store.StopDailyPost(ctx, r.dataGuild())
	case hour < 0 || hour >= hoursPerDay:
		return discord.Reply{}, badChoice("hour")
	}
	order := store.DailyPost{Guild: r.dataGuild(), Channel: channel, Hour: hour, Locale: r.p.Tag}
	knownOpen := channel == r.Channel && r.CanPost
	post, err := f.Boards.ScheduleDailyPost(ctx, order, knownOpen)
	if failure, ok := errors.AsType[*boards.PostError](err); ok {
		err = locale.Refuse(postFault(failure.State), view.Schedule(channel, hour, post.Zone, post.Due))
	}
	return private(discord.Message{Text: describePost(r.p, post)}), err
}

func (f settingsFeature) unlist(ctx context.Context, r request) (discord.Reply, error) {
	user, given := r.Options.User("user")
	if !given {
		return discord.Reply{}, locale.Refuse("settings.whom")
	}
	known, err := f.Store.Unlist(ctx, r.dataGuild(), user.ID)
	notice := "settings.unlisted"
	if !known {
		notice = "settings.not_listed"
	}
	return private(view.Notice(r.p, notice, locale.Args{"Name": view.Player(r.p, user.ID)})), err
}

func (f settingsFeature) zone(ctx context.Context, r request) (discord.Reply, error) {
	typed, _ := r.Options.Text("value")
	zone, known := puzzle.ReadZone(typed)
	if !known {
		return discord.Reply{}, locale.Refuse("settings.no_zone")
	}
	if err := f.Boards.SetZone(ctx, r.dataGuild(), zone); err != nil {
		return discord.Reply{}, err
	}
	return f.show(ctx, r)
}

package command

import (
	"context"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/view"
)

// privacyFeature is /privacy, which exports and erases a user's data, and turns their pings off.
type privacyFeature struct{ *services }

func (f privacyFeature) commands(p *locale.Printer) []command {
	onOrOff := discord.Option{Name: "value", Description: p.T("option.pings"), Type: discord.TextOption,
		Choices: []discord.Choice{{Label: p.T("choice.on"), Value: "on"}, {Label: p.T("choice.off"), Value: "off"}}}
	return []command{group("privacy", p.T("command.privacy"),
		slash("export", p.T("command.export"), alwaysPrivate(f.export)),
		slash("delete", p.T("command.delete"), alwaysPrivate(f.confirm)),
		slash("pings", p.T("command.pings"), alwaysPrivate(f.setPings), onOrOff),
	)}
}

func (f privacyFeature) buttons() buttons { return buttons{view.ButtonDelete: f.erase} }

func (f privacyFeature) setPings(ctx context.Context, r request) (discord.Reply, error) {
	value, _ := r.Options.Text("value")
	notice, known := map[string]string{"on": "privacy.pings_on", "off": "privacy.pings_off"}[value]
	if !known {
		return discord.Reply{}, badChoice("value")
	}
	return private(view.Notice(r.p, notice)), f.Store.SetPings(ctx, r.User, value == "on")
}

// export counts as a file in transit until its last message has gone.
func (f privacyFeature) export(ctx context.Context, r request) (reply discord.Reply, err error) {
	matches, err := f.Store.MatchCount(ctx, r.User)
	if err != nil {
		return reply, err
	}
	release, err := f.Queue.ForQuestion(r.User).Hold(ctx, exportBytes(matches))
	if err != nil {
		return reply, err
	}
	defer func() {
		if reply.Files == nil {
			release()
		}
	}()
	userData, err := f.Store.UserData(ctx, r.User)
	if err != nil {
		return reply, err
	}
	parcel, err := packExport(userData, r.UploadLimit)
	if err != nil {
		return reply, err
	}
	replies := exportReplies(r.p, parcel)
	replies[len(replies)-1].Sent = func(context.Context, discord.Receipt) { release() }
	replies[0].Then = replies[1:]
	return f.withPolicyLink(r, replies[0]), nil
}

func exportReplies(p *locale.Printer, parcel exportParcel) []discord.Reply {
	replies := make([]discord.Reply, len(parcel.Messages))
	for i, files := range parcel.Messages {
		replies[i].Files = files
		if len(replies) > 1 {
			replies[i].Text = p.T("privacy.part", locale.Args{"Part": locale.Int(i + 1), "Parts": locale.Int(len(replies))})
		}
	}
	lead := p.T("privacy.export")
	if parcel.Truncated {
		lead = p.T("privacy.cut", locale.Args{"Games": locale.Int(parcel.Matches)})
	}
	replies[0].Text = discord.Lines(lead, replies[0].Text)
	return replies
}

func (f privacyFeature) confirm(_ context.Context, r request) (discord.Reply, error) {
	question := view.Confirm(r.p, r.p.T("privacy.confirm"), view.ButtonID{Action: view.ButtonDelete})
	return f.withPolicyLink(r, private(question)), nil
}

// withPolicyLink ends a private reply with the operator's privacy policy, if there is one.
func (s *services) withPolicyLink(r request, reply discord.Reply) discord.Reply {
	address := s.App.PrivacyPolicy
	if address == "" {
		return reply
	}
	link := "<" + address + ">" // the brackets keep Discord from adding a preview
	return withNoteInside(reply, discord.Small(r.p.T("privacy.policy", locale.Args{"Link": link})))
}

func (f privacyFeature) erase(ctx context.Context, r request) (discord.Reply, error) {
	if !r.MessagePrivate {
		return discord.Reply{}, errUnknown
	}
	f.questions.forget(func(q openQuestion) bool { return q.asker == r.User })
	if err := f.Boards.Erase(ctx, r.User, r.Received); err != nil {
		return discord.Reply{}, err
	}
	return inPlace(view.Notice(r.p, "privacy.deleted")), nil
}

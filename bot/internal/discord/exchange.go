package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// DeferAfter is how long a handler may work before its reply is deferred. It
// leaves half of Discord's three seconds for the way there and back.
const DeferAfter = 1500 * time.Millisecond

const (
	// quickUpload is the most that is sent without deferring first.
	quickUpload = 256 << 10
	// maxUpload leaves room, in a request of 25 MiB, for all but the files.
	maxUpload = 25<<20 - 64<<10
)

// An exchange answers one interaction. It alone decides when to defer, and how
// to carry on when Discord refuses a step.
type exchange struct {
	*Client
	in       *Interaction
	answered func() // the first answer has arrived

	first       sync.Once // of deferring, and of the reply being ready
	state       exchangeState
	refusal     error  // Discord's answer that made the state tokenDead or dropped
	unsure      bool   // a try at the current reply may have arrived
	placeholder *Place // the loading message that stands for a command's reply
}

type exchangeState uint8

const (
	unanswered exchangeState = iota
	acknowledged
	tokenDead // only the bot's own token is left
	dropped   // Discord has forgotten the interaction
)

var errDropped = errors.New("the interaction was not answered in time")

// run has handle make the reply within the context work, and delivers it within ctx.
func (x *exchange) run(ctx, work context.Context, handle func(context.Context) Reply) {
	if x.in.Typing {
		x.suggest(ctx, handle(work).Suggestions)
		return
	}
	timer := x.Clock.AfterFunc(DeferAfter, func() { x.first.Do(func() { x.acknowledge(ctx) }) })
	defer timer.Stop()
	reply := handle(work)
	x.first.Do(func() {
		if _, size := reply.fileBytes(); size > quickUpload {
			x.in.private.Store(reply.Place == Private)
			x.acknowledge(ctx)
		}
	})
	var last Receipt
	for _, r := range append([]Reply{reply}, reply.Then...) {
		if last.Err == nil || errors.Is(last.Err, ErrExpired) {
			last = x.salvage(ctx, r, reply.Apologies)
		} else {
			last = Receipt{Err: last.Err} // it would make no sense without the reply before it
		}
		if r.Sent != nil {
			r.Sent(ctx, last)
		}
	}
}

// salvage delivers as much of a reply as Discord will take: all of it, its text,
// or an apology.
func (x *exchange) salvage(ctx context.Context, r Reply, sorry Apologies) Receipt {
	if largest, all := r.fileBytes(); largest > x.in.UploadLimit || all > maxUpload {
		r.Message = r.withoutFiles(sorry.NoFile)
	}
	x.unsure = false
	p, err := x.deliver(ctx, r)
	failure := asAPIError(err)
	if len(r.Files) > 0 && (RefusesContent(err) || failure.unanswered()) {
		x.logFailure(err)
		x.unsure = x.unsure || failure.mayHaveArrived()
		r.Message = r.withoutFiles(sorry.NoFile)
		p, err = x.deliver(ctx, r)
	}

	receipt := Receipt{Err: err}
	if err != nil {
		receipt.Unsure = x.unsure || asAPIError(err).mayHaveArrived()
		x.logFailure(err)
	}
	if RefusesContent(err) && sorry.NoReply != "" {
		_, _ = x.deliver(ctx, Reply{Message: Message{Text: sorry.NoReply}})
	}
	if r.Place == Public {
		receipt.Message = p.id
		receipt.Hidden = p.private
		receipt.Amend = x.editor(p.id.String())
	} else {
		receipt.Amend = x.editor(originalMessage)
	}
	return receipt
}

func (x *exchange) editor(message string) Editor {
	return func(ctx context.Context, m Message) error {
		edit := request{method: http.MethodPatch, path: x.webhook() + "/messages/" + message, immediate: true}
		_, err := send(ctx, x.Client, edit, m.payload(false), nil)
		return err
	}
}

func (x *exchange) logFailure(err error) {
	log := x.Log.Warn
	if hasCode(err, discordgo.ErrCodeInvalidFormBody) {
		log = x.Log.Error // our own fault, and Discord's answer says where
	}
	log("a reply was not delivered", "interaction", x.in.ID, x.in.Source(), "error", err)
}

// suggest cannot be deferred, and is not worth a second try: the next key asks again.
func (x *exchange) suggest(ctx context.Context, values []string) {
	const most = 25
	var body struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data struct {
			Choices []wireCommand `json:"choices"`
		} `json:"data"`
	}
	body.Type = discordgo.InteractionApplicationCommandAutocompleteResult
	body.Data.Choices = []wireCommand{} // null would be refused
	for _, value := range values[:min(len(values), most)] {
		quoted, _ := json.Marshal(value) // any string can be marshalled
		body.Data.Choices = append(body.Data.Choices, wireCommand{Name: value, Value: quoted})
	}
	_, err := send(ctx, x.Client, x.callback(""), body, nil)
	x.noteCallback(err)
}

// acknowledge buys fifteen minutes. A press shows nothing meanwhile.
func (x *exchange) acknowledge(ctx context.Context) {
	var body struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data struct {
			Flags discordgo.MessageFlags `json:"flags,omitempty"`
		} `json:"data,omitzero"`
	}
	body.Type = discordgo.InteractionResponseDeferredMessageUpdate
	place := Public
	if !x.in.IsPress() {
		body.Type = discordgo.InteractionResponseDeferredChannelMessageWithSource
		if x.in.private.Load() {
			place = Private
			body.Data.Flags = discordgo.MessageFlagsEphemeral
		}
	}
	_, err := send(ctx, x.Client, x.callback(""), body, nil)
	x.noteCallback(err)
	if x.state == acknowledged && !x.in.IsPress() {
		x.placeholder = &place
	}
}

func (x *exchange) callback(query string) request {
	path := "/interactions/" + x.in.ID.String() + "/" + x.in.token + "/callback" + query
	return request{method: http.MethodPost, path: path, maxWait: 2 * time.Second}
}

func (x *exchange) noteCallback(err error) {
	switch {
	case err == nil, hasCode(err, codeAcknowledged):
		x.state = acknowledged
		x.answered()
	case hasCode(err, discordgo.ErrCodeUnknownInteraction):
		x.state = dropped
		x.refusal = err
	}
}

func (x *exchange) deliver(ctx context.Context, r Reply) (posted, error) {
	if x.state == unanswered {
		p, err := x.respond(ctx, r)
		if !hasCode(err, codeAcknowledged) {
			return p, err
		}
		// If our own lost try did that, the reply is there already, and editing
		// it does no harm. If not, a private reply must not fill a placeholder
		// that may be public.
		x.unsure = asAPIError(err).repeated
		answersCommandInPublic := !x.in.IsPress() && r.Place == Public
		if x.unsure || answersCommandInPublic {
			x.placeholder = &r.Place
		}
	}
	if x.state == acknowledged {
		p, err := x.viaWebhook(ctx, r)
		if !hasCode(err, discordgo.ErrCodeUnknownWebhook, codeInvalidToken) {
			return p, err
		}
		x.state = tokenDead
		x.refusal = err
	}

	// The refusal is quoted and not wrapped, since it may have been of an earlier reply.
	if x.state == dropped {
		return posted{}, fmt.Errorf("%w: %s", errDropped, x.refusal.Error())
	}
	return posted{}, fmt.Errorf("%w: %s", ErrExpired, x.refusal.Error())
}

// respond sends the reply as the first answer.
func (x *exchange) respond(ctx context.Context, r Reply) (posted, error) {
	body := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data payload                           `json:"data"`
	}{discordgo.InteractionResponseChannelMessageWithSource, r.payload(r.Place == Private)}
	if r.Place == InPlace {
		body.Type = discordgo.InteractionResponseUpdateMessage
	}
	wantID := r.Place == Public && r.Sent != nil
	var query string
	if wantID {
		query = "?with_response=true"
	}
	p, err := send(ctx, x.Client, x.callback(query), body, r.Files)
	x.noteCallback(err)
	if err == nil && p.id == 0 && wantID { // a proxy may drop the query
		if original, err := x.do(ctx, x.original(http.MethodGet)); err == nil {
			p = readPosted(original)
		}
	}
	return p, err
}

func (x *exchange) viaWebhook(ctx context.Context, r Reply) (posted, error) {
	_, size := r.fileBytes()
	// Who sees a message is fixed when it is made, and an edit pings nobody. But if
	// the reply may be there already, its ping is too.
	placeholderSuits := x.placeholder != nil && *x.placeholder == r.Place
	needsPing := r.Pings != nil && !x.unsure
	if r.Place == InPlace || placeholderSuits && !needsPing {
		edit := x.original(http.MethodPatch)
		edit.once = size > quickUpload // so that the text has time to go alone
		p, err := send(ctx, x.Client, edit, r.payload(false), r.Files)
		if err == nil {
			x.placeholder = nil
		}
		return p, err
	}
	if x.placeholder != nil { // a follow-up would only fill it
		if _, err := x.do(ctx, x.original(http.MethodDelete)); err != nil && !IsGone(err) {
			return posted{}, err
		}
		x.placeholder = nil
	}
	return send(ctx, x.Client, request{method: http.MethodPost, path: x.webhook(), once: true},
		r.payload(r.Place == Private), r.Files)
}

func (x *exchange) webhook() string { return "/webhooks/" + x.in.app.String() + "/" + x.in.token }

// originalMessage names an interaction's first reply, or the message that was pressed.
const originalMessage = "@original"

func (x *exchange) original(method string) request {
	return request{method: method, path: x.webhook() + "/messages/" + originalMessage}
}

package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// DeferAfter is how long a handler may work before its reply is deferred. It
// leaves half of Discord's three seconds for the way there and back.
const DeferAfter = 1500 * time.Millisecond

// quickUpload is the most that is sent without deferring first.
const quickUpload = 256 << 10

// A Place says where a reply goes.
type Place uint8

// The places.
const (
	Private Place = iota // a new message that only the user sees
	Public               // a new message in the channel
	InPlace              // the message that was pressed
)

// A Reply is the answer to an interaction.
type Reply struct {
	Message
	Place Place
	// Then holds further new messages, sent once this one has arrived.
	Then []Reply
	// Sent, if set, learns what became of the reply.
	Sent func(context.Context, Receipt)
}

// A Receipt says what became of a reply.
type Receipt struct {
	Message snowflake.ID // of a new public message, if Discord said
	Err     error
	Unsure  bool // it failed, but may have arrived all the same
}

// ErrExpired means that an interaction was acknowledged, but its token has died.
var ErrExpired = errors.New("the interaction has expired")

// An exchange answers one interaction. It alone decides when to defer, and how
// to carry on when Discord refuses a step.
type exchange struct {
	*Client
	in       *Interaction
	answered func() // the first answer has arrived

	first       sync.Once // of deferring, and of the reply being ready
	state       exchangeState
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

func (x *exchange) run(ctx, work context.Context, handle func(context.Context) Reply) {
	timer := x.Clock.AfterFunc(DeferAfter, func() { x.first.Do(func() { x.acknowledge(ctx) }) })
	defer timer.Stop()
	reply := handle(work)
	x.first.Do(func() {
		size := 0
		for _, f := range reply.Files {
			size += len(f.Data)
		}
		if size > quickUpload {
			x.in.private.Store(reply.Place == Private)
			x.acknowledge(ctx)
		}
	})
	var err error
	for _, r := range append([]Reply{reply}, reply.Then...) {
		var id snowflake.ID
		if x.unsure = false; err == nil || errors.Is(err, ErrExpired) {
			if id, err = x.deliver(ctx, r); err != nil {
				x.logFailure(err)
			}
		}
		if r.Sent != nil {
			r.Sent(ctx, Receipt{id, err, err != nil && (x.unsure || asAPIError(err).mayHaveArrived())})
		}
	}
}

func (x *exchange) logFailure(err error) {
	log := x.Log.Warn
	if hasCode(err, codeInvalidBody) {
		log = x.Log.Error // our own fault, and Discord's answer says where
	}
	log("a reply was not delivered", "interaction", x.in.ID, "command", x.in.Command, "error", err)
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
			place, body.Data.Flags = Private, discordgo.MessageFlagsEphemeral
		}
	}
	_, err := send(ctx, x.Client, x.callback(""), body, nil)
	if x.noteCallback(err); x.state == acknowledged && !x.in.IsPress() {
		x.placeholder = &place
	}
}

func (x *exchange) callback(query string) request {
	path := "/interactions/" + x.in.ID.String() + "/" + x.in.token + "/callback" + query
	return request{method: http.MethodPost, path: path, patience: 2 * time.Second}
}

func (x *exchange) noteCallback(err error) {
	switch {
	case err == nil, hasCode(err, codeAcknowledged):
		x.state = acknowledged
		x.answered()
	case hasCode(err, codeUnknownInteraction):
		x.state = dropped
	}
}

func (x *exchange) deliver(ctx context.Context, r Reply) (snowflake.ID, error) {
	if x.state == unanswered {
		id, err := x.respond(ctx, r)
		if !hasCode(err, codeAcknowledged) {
			return id, err
		}
		// If our own lost try did that, the reply is there already, and editing
		// it does no harm. If not, a private reply must not fill a placeholder
		// that may be public.
		if x.unsure = asAPIError(err).repeated; x.unsure || !x.in.IsPress() && r.Place == Public {
			x.placeholder = &r.Place
		}
	}
	if x.state == acknowledged {
		id, err := x.viaWebhook(ctx, r)
		if !hasCode(err, codeUnknownWebhook, codeInvalidToken) {
			return id, err
		}
		x.state = tokenDead
	}
	if x.state == dropped {
		return 0, errDropped
	}
	return 0, ErrExpired
}

// respond sends the reply as the first answer.
func (x *exchange) respond(ctx context.Context, r Reply) (snowflake.ID, error) {
	body := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data payload                           `json:"data"`
	}{discordgo.InteractionResponseChannelMessageWithSource, r.payload(r.Place == Private)}
	if r.Place == InPlace {
		body.Type = discordgo.InteractionResponseUpdateMessage
	}
	query, wantID := "", r.Place == Public && r.Sent != nil
	if wantID {
		query = "?with_response=true"
	}
	id, err := send(ctx, x.Client, x.callback(query), body, r.Files)
	if x.noteCallback(err); err == nil && id == 0 && wantID { // a proxy may drop the query
		if original, err := x.do(ctx, x.original(http.MethodGet)); err == nil {
			id = messageID(original)
		}
	}
	return id, err
}

func (x *exchange) viaWebhook(ctx context.Context, r Reply) (snowflake.ID, error) {
	placeholder := x.placeholder
	x.placeholder = nil
	if r.Place == InPlace || placeholder != nil && *placeholder == r.Place {
		return send(ctx, x.Client, x.original(http.MethodPatch), r.payload(false), r.Files)
	}
	if placeholder != nil {
		// Who sees a message is fixed when it is made, and a follow-up would
		// only fill the placeholder, so that has to go first.
		if _, err := x.do(ctx, x.original(http.MethodDelete)); err != nil && !IsGone(err) {
			return 0, err
		}
	}
	return send(ctx, x.Client, request{method: http.MethodPost, path: x.webhook(), once: true}, r.payload(r.Place == Private), r.Files)
}

func (x *exchange) webhook() string { return "/webhooks/" + x.in.app.String() + "/" + x.in.token }

func (x *exchange) original(method string) request {
	return request{method: method, path: x.webhook() + "/messages/@original"}
}

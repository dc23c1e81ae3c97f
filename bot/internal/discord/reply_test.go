package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestHowEachFaultOfACallbackIsMet(t *testing.T) {
	proxyPage := func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "<html>slow down: "+r.URL.Path, http.StatusTooManyRequests)
	}
	for name, tt := range map[string]struct {
		fault           Fault
		times, requests int64
		want            string
	}{
		"a short 429 is waited out":     {RateLimit(0.5), 2, 3, "posted private hi"},
		"so is one that is not JSON":    {proxyPage, 1, 2, "posted private hi"},
		"a long one is not":             {RateLimit(60), 99, 1, ""},
		"nor are endless ones":          {RateLimit(0.01), 99, 4, ""},
		"a 502 is tried again":          {Refuse(502, 0), 1, 2, "posted private hi"},
		"but not for ever":              {LoseRequest, 99, 4, ""},
		"a lost answer posts only once": {LoseAnswer, 1, 2, "posted private hi, edited private hi"},
		"10062 is dropped":              {Refuse(404, 10062), 99, 1, ""},
		"50035 is not repeated":         {Refuse(400, 50035), 99, 1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, standin.Config{})
			r.handle = func(*Interaction) Reply { return text(Private, "hi") }
			requests := r.run().awaitSession(1).server.Break("/callback", tt.times, tt.fault)
			equal(t, "events", r.await(r.command()), tt.want)
			equal(t, "requests", requests.Load(), tt.requests)
			equal(t, "logged", r.logged("not delivered"), tt.want == "")
		})
	}
}

// slowly returns what comes of an interaction whose reply takes so long.
func (r *rig) slowly(send func() *standin.Interaction, takes time.Duration, expectPrivate bool, reply Reply) string {
	begun, release := make(chan struct{}), make(chan struct{})
	r.with(func() {
		r.handle = func(in *Interaction) Reply {
			if expectPrivate {
				in.ExpectPrivate()
			}
			close(begun)
			<-release
			return reply
		}
	})
	in := send()
	<-begun
	r.clock.Advance(DeferAfter)
	<-in.Answered()
	r.clock.Advance(takes)
	close(release)
	return r.await(in)
}

func TestSlowWorkIsDeferred(t *testing.T) {
	r := newRig(t, standin.Config{}).run().awaitSession(1)
	equal(t, "public", r.slowly(r.command, time.Minute, false, text(Public, "hi")), "posted, edited hi")
	equal(t, "private", r.slowly(r.command, time.Minute, true, text(Private, "hi")), "posted private, edited private hi")
	equal(t, "a late refusal", r.slowly(r.command, time.Minute, false, text(Private, "no")), "posted, deleted, posted private no")

	board := standin.Message{ID: 5, Channel: standin.Channel, Content: "old"}
	r.server.Restore(board)
	press := func() *standin.Interaction { return Must(r.server.Press(r.server.Actor("ann"), board, "x")) }
	equal(t, "a press", r.slowly(press, time.Minute, false, text(InPlace, "new")), "edited new")
	equal(t, "a refused press", r.slowly(press, time.Minute, false, text(Private, "no")), "posted private no")

	// Once the token is dead it is used no more, and private words go nowhere.
	webhooks, late := r.server.Break("/webhooks/", 0, nil), text(InPlace, "late")
	var expired atomic.Bool
	late.Sent = func(_ context.Context, got Receipt) { expired.Store(errors.Is(got.Err, ErrExpired)) }
	late.Then = []Reply{text(Private, "secret")}
	equal(t, "through a dead token", r.slowly(press, time.Hour, false, late), "")
	equal(t, "the receipt says why", expired.Load(), true)
	equal(t, "uses of the dead token", webhooks.Load(), 1)
}

func TestAnEditReplacesTheWholeMessageAndNothingPings(t *testing.T) {
	r := newRig(t, standin.Config{})
	var posted atomic.Int64
	r.handle = func(in *Interaction) Reply {
		if in.IsPress() {
			return text(InPlace, "bare")
		}
		reply := text(Public, "@everyone <@1> <@2>")
		reply.Pings, reply.Buttons, reply.Files = []snowflake.ID{2}, [][]Button{{{ID: "x", Label: "X", Style: Plain}}}, []File{{Name: "a.txt", Data: []byte("a")}}
		reply.Sent = func(_ context.Context, got Receipt) { posted.Store(int64(got.Message)) }
		return reply
	}
	in := r.run().awaitSession(1).command()
	r.await(in)
	first := in.Events()[0]
	equal(t, "the message", fmt.Sprint(first.Pinged, len(first.Rows), len(first.Files), first.ID), fmt.Sprint([]string{"<@2>"}, 1, 1, posted.Load()))
	r.await(Must(r.server.Press(r.server.Actor("ann"), first.Message, "x")))
	edited, _ := r.server.Message(first.ID)
	equal(t, "rows and files left", len(edited.Rows)+len(edited.Files), 0)
}

// The stand-in puts a component that discordgo cannot decode in every target.
func TestAMessageWithNewComponentsCanBeATarget(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.handle = func(in *Interaction) Reply {
		_, isText := in.Options.Text("absent")
		return text(Public, fmt.Sprint(in.Target.Texts, isText, in.UploadLimit))
	}
	r.run().awaitSession(1)
	equal(t, "events", r.await(Must(r.server.Menu(r.server.Actor("ann"), "Menu", "seen "))), "posted [seen] false 10485760")
}

func TestAPanicInAReplyEndsOnlyThat(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.handle = func(*Interaction) Reply {
		reply := text(Public, "hi")
		reply.Sent = func(context.Context, Receipt) { panic("boom") }
		return reply
	}
	r.run().awaitSession(1).await(r.command())
	equal(t, "the next one", r.await(r.command()), "posted hi")
}

func TestRequestsOnOneRouteDoNotTakeTurns(t *testing.T) {
	r := newRig(t, standin.Config{})
	const requests = 10
	var arrived, done sync.WaitGroup
	arrived.Add(requests)
	r.server.Inject(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		arrived.Done()
		arrived.Wait() // for ever, if discordgo's bucket lets only one through
		w.WriteHeader(http.StatusNoContent)
	})
	for range requests {
		done.Go(func() { equal(t, "error", r.gateway.Edit(t.Context(), 1, 2, Message{Text: "x"}), nil) })
	}
	done.Wait()
}

func TestAWaitOnA429EndsWithItsContext(t *testing.T) {
	r := newRig(t, standin.Config{})
	r.gateway.Sleep = nil // the clock never moves, so only the context can end the wait
	r.server.Inject(RateLimit(5))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		_ = r.clock.BlockUntilContext(ctx, 1)
	}()
	equal(t, "worth trying later", IsTemporary(r.gateway.Edit(ctx, 1, 2, Message{Text: "x"})), true)
}

func TestTooManyInteractionsAtOnceAreToldSo(t *testing.T) {
	r, release := newRig(t, standin.Config{}), make(chan struct{})
	r.handle = func(*Interaction) Reply { <-release; return text(Public, "hi") }
	r.run().awaitSession(1)
	for range maxInFlight {
		r.command()
	}
	equal(t, "one more", r.await(r.command()), "posted private busy")
	close(release)
}

func TestFilesComeOnlyFromDiscord(t *testing.T) {
	r := newRig(t, standin.Config{})
	other := Start(t, standin.Config{})
	requests := other.Break("/", 0, nil)
	r.server.Inject(func(w http.ResponseWriter, req *http.Request, _ http.Handler) {
		http.Redirect(w, req, other.URL()+"/gateway", http.StatusFound)
	})
	for _, address := range []string{other.URL() + "/gateway", r.server.URL() + "/redirects", "file:///x", ":"} {
		if _, err := r.gateway.Download(t.Context(), Attachment{URL: address}); !errors.Is(err, ErrDownload) {
			t.Errorf("%s: got %v", address, err)
		}
	}
	equal(t, "requests to another host", requests.Load(), 0)
}

// The stand-in fails the test if a request or a file is too large.
func TestFilesPastALimitAreNotEvenTried(t *testing.T) {
	r := newRig(t, standin.Config{}).run().awaitSession(1)
	most := File{Name: "a.txt", Data: make([]byte, standin.UploadLimit)}
	for _, files := range [][]File{{most, most, most}, {{Name: "b.txt", Data: make([]byte, standin.UploadLimit+1)}}} {
		r.with(func() {
			r.handle = func(*Interaction) Reply {
				return Reply{Message: Message{Text: strings.Repeat("x", 2000), Files: files}, Apologies: Apologies{NoFile: "no file"}}
			}
		})
		equal(t, "events", r.await(r.command()), "posted private, edited private "+strings.Repeat("x", 1992)+"\nno file")
	}
}

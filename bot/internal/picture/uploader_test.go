package picture

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// A rig steps an uploader by hand, on the stand-in.
type rig struct {
	*testing.T
	clock    *clockwork.FakeClock
	server   *Server
	uploader *Uploader
	log      bytes.Buffer
}

// newRig's application has every tile but these.
func newRig(t *testing.T, missing ...string) *rig {
	t.Parallel()
	r := &rig{T: t, clock: clockwork.NewFakeClock()}
	r.server = Start(t, standin.Config{Clock: r.clock})
	r.server.AddEmojis(slices.DeleteFunc(TileNames(), func(name string) bool { return slices.Contains(missing, name) })...)
	log := slog.New(slog.NewTextHandler(&r.log, nil))
	client := discord.New(discord.Config{Token: standin.Token, APIURL: r.server.URL(), Clock: r.clock, Log: log})
	t.Cleanup(client.Close)
	r.uploader = NewUploader(UploaderConfig{TileSet: &TileSet{}, Discord: client, Uploads: true, Clock: r.clock, Log: log})
	return r
}

// steps makes n requests, and returns the wait that followed the last.
func (r *rig) steps(n int) (wait time.Duration) {
	for range n {
		wait = r.uploader.step(r.Context(), standin.App)
		r.clock.Advance(wait)
	}
	return wait
}

func (r *rig) want(usable bool, warnings int, uploads ...string) {
	r.Helper()
	if _, ok := r.uploader.config.TileSet.Text(Tile{"20", Plain}); ok != usable {
		r.Fatalf("usable: got %v, want %v", ok, usable)
	}
	if strings.Count(r.log.String(), "level=WARN") != warnings {
		r.Fatalf("want %d warnings in:\n%s", warnings, &r.log)
	}
	var uploaded []string
	for _, e := range r.server.Emojis() {
		if e.Image != nil {
			uploaded = append(uploaded, e.Name)
		}
	}
	if !slices.Equal(uploaded, uploads) {
		r.Fatalf("uploaded %v, want %v", uploaded, uploads)
	}
}

func one() string { return Tile{"1", Open}.name() }
func two() string { return Tile{"K", Second}.name() }

func TestOnlyMissingTilesAreUploadedAndNoneIsUsedBeforeAll(t *testing.T) {
	r := newRig(t, one(), two())
	r.steps(2)
	r.want(false, 0, one())
	r.steps(2)
	r.want(true, 0, one(), two())
	last := r.server.Emojis()[len(all())-1]
	if text, _ := r.uploader.config.TileSet.Text(Tile{"K", Second}); text != fmt.Sprintf("<:%s:%d>", last.Name, last.ID) {
		t.Errorf("the tile is written %s, but is %s with ID %d", text, last.Name, last.ID)
	}
	if text, ok := r.uploader.config.TileSet.Text(Tile{"21", Plain}); ok {
		t.Errorf("21 is written %s", text)
	}
}

func TestADeletedTileIsDroppedAndPutBack(t *testing.T) {
	r := newRig(t)
	r.steps(1)
	r.want(true, 0)
	r.server.RemoveEmoji(one())
	r.steps(1)
	r.want(false, 0)
	r.steps(2)
	r.want(true, 0, one())
}

func TestOtherEmojisAreLeftAlone(t *testing.T) {
	r := newRig(t, one())
	r.server.AddEmojis("party", "sente_logo", strings.ToUpper(one()), one()+"0")
	before := r.server.Emojis()
	r.steps(1)
	r.want(false, 0)
	r.steps(4)
	r.want(true, 0, one())
	if after := r.server.Emojis(); !reflect.DeepEqual(after[:len(before)], before) {
		t.Errorf("the emojis changed to %v", after)
	}
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	emptyBucket := func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset-After", "3000.5")
		next.ServeHTTP(w, r)
	}
	for name, test := range map[string]struct {
		before int
		fault  Fault
	}{
		"a 429 on listing":     {0, RateLimit(3000.5)},
		"a 429 on uploading":   {1, RateLimit(3000.5)},
		"a bucket that is dry": {1, emptyBucket},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, one(), two())
			r.steps(test.before)
			requests := r.server.Break("/emojis", 1, test.fault)
			if wait := r.steps(1); wait != 3000500*time.Millisecond || requests.Load() != 1 {
				t.Errorf("it waits %v after %d requests", wait, requests.Load())
			}
			r.steps(4)
			r.want(true, 0, one(), two())
			if strings.Count(r.log.String(), "wait=50m1s") != 1 {
				t.Errorf("want the wait once in:\n%s", &r.log)
			}
		})
	}
}

func TestAnUploadWhoseAnswerIsLostIsNotRepeated(t *testing.T) {
	r := newRig(t, one())
	r.steps(1)
	r.server.Break("/emojis", 1, LoseAnswer)
	r.steps(2)
	r.want(true, 0, one())
}

func TestANameTakenByAnotherProcessIsNoRefusal(t *testing.T) {
	r := newRig(t, one(), two())
	r.steps(1)
	r.server.AddEmojis(one())
	r.steps(4)
	r.want(true, 0, two())
}

func TestAnOutageKeepsTheTiles(t *testing.T) {
	r := newRig(t)
	r.steps(1)
	r.server.Inject(Refuse(http.StatusBadGateway, 0))
	r.steps(2)
	r.want(true, 0)
	if !strings.Contains(r.log.String(), "Discord answered 502") {
		t.Errorf("the log does not show the outage:\n%s", &r.log)
	}
}

func TestARefusedUploadIsTheLastAndIsLoggedOnce(t *testing.T) {
	r := newRig(t, one(), two())
	for i := len(r.server.Emojis()); i < standin.MaxEmojis; i++ {
		r.server.AddEmojis(fmt.Sprint("other", i))
	}
	r.steps(3)
	r.server.RemoveEmoji("other1999") // an upload would now work
	r.steps(4)
	r.want(false, 1)
	if !strings.Contains(r.log.String(), "Maximum number of emojis") {
		t.Errorf("the log gives no reason:\n%s", &r.log)
	}
}

func TestARefusedListingEndsTheUploader(t *testing.T) {
	r := newRig(t)
	r.server.Inject(Refuse(http.StatusForbidden, 50001))
	r.uploader.Begin(standin.App)
	r.uploader.Run(t.Context())
	r.want(false, 1)
}

package e2e

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
	"github.com/sente-bot/sente/bot/internal/view"
)

// Each folder in testdata/releases is what a release left behind: a database,
// and messages still in their channels. Never change one. When the schema or a
// button changes, add another with -write-release=NAME.
var writeRelease = flag.String("write-release", "", "write this version's fixtures to testdata/releases/NAME")

// A relic is something to do with what a release left, and what must come of it.
type relic struct {
	Actor    standin.Actor
	Command  string          `json:",omitzero"`
	Message  standin.Message `json:",omitzero"`
	CustomID string          `json:",omitzero"`
	Want     string
}

func TestWhatEachReleaseLeftStillWorks(t *testing.T) {
	folders := Must(filepath.Glob("../testdata/releases/*"))
	if len(folders) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			var relics []relic
			Must(0, json.Unmarshal(Must(os.ReadFile(filepath.Join(folder, "relics.json"))), &relics))
			fixture := filepath.Join(folder, "sente.sqlite")
			original := storetest.Open(t, storetest.CopyOf(t, fixture))
			h := start(t, upgradedFrom(t, fixture))
			for _, table := range original.Tables() {
				if table == "erased_opponents" { // its rows lapsed at the next midnight, and erasures replace it
					continue
				}
				count := "SELECT count(*) FROM " + table
				equal(t, "rows in "+table, h.db().Rows(count)[0], original.Rows(count)[0])
			}
			// The fixtures hold the words of their time.
			reworded := strings.NewReplacer("Puzzle 1", "Puzzle rating", "Puzzle 2", "Puzzle rating", "stores nothing", "is erased")
			for _, r := range relics {
				r.Want = reworded.Replace(r.Want)
				if r.Command != "" {
					h.say(r.Actor, r.Command).says(r.Want)
					continue
				}
				// The first two formats had no lives, which a share is now drawn from.
				if strings.HasPrefix(r.CustomID, "share:") && filepath.Base(folder) <= "2" {
					r.Want = "no longer works"
				}
				h.server.Restore(r.Message)
				h.pressID(r.Actor, r.Message, r.CustomID).says(r.Want)
			}
		})
	}
}

func TestWriteRelease(t *testing.T) {
	if *writeRelease == "" {
		t.Skip("-write-release is not set")
	}
	h := start(t)
	var relics []relic
	keep := func(a standin.Actor, m standin.Message, action view.Action, want string) {
		m = h.now(m)
		m.Files = nil
		i := slices.IndexFunc(m.Buttons(), func(b standin.Button) bool { id, _ := view.ParseButton(b.CustomID); return id.Action == action })
		relics = append(relics, relic{Actor: in(a, m.Channel), Message: m, CustomID: m.Buttons()[i].CustomID, Want: want})
	}
	ask := func(a standin.Actor, command, want string) {
		relics = append(relics, relic{Actor: a, Command: command, Want: want})
	}
	dave, erin, fay := h.server.Actor("dave"), h.server.Actor("erin"), h.server.Actor("fay")

	rated := h.duel("cards rated:true")
	h.playBest(rated)
	h.press(h.bob, rated, "Resign", "Resign")
	ask(h.alice, "/leaderboard", "1662")
	keep(h.carol, rated, view.ButtonReview, "game 1 of 2")
	h.press(h.alice, rated, "Rematch")
	h.press(fay, h.say(h.alice, "/challenge ends rated:true").message(), "Accept")
	h.erase(fay)

	lost := h.say(in(h.alice, 1), trap).message()
	h.press(in(h.alice, 1), lost, "Hint", "Right", "Left")
	ask(h.alice, "/stats", "assisted: 0 won, 1 lost")
	review := h.press(in(h.alice, 1), lost, "Review").message()
	h.press(in(h.alice, 1), review, "Retry")
	keep(h.alice, review, view.ButtonRetry, "[1, 5, 233, 7]")
	keep(h.alice, review, view.ButtonExplore, "Move 1")
	keep(h.alice, review, view.ButtonAllMoves, "throws away the win")
	analysis := h.press(in(h.alice, 1), review, "Explore").message()
	h.press(in(h.alice, 1), analysis, "Left")
	keep(h.alice, analysis, view.ButtonPlayFrom, "[5, 233, 7]")
	keep(h.alice, analysis, view.ButtonStep, "Move 3")
	won := h.say(in(h.carol, 9), "/play ends numbers:90 1 level:easy").message()
	h.press(in(h.carol, 9), won, "Left")
	keep(h.carol, won, view.ButtonHarder, "normal")
	keep(h.alice, lost, view.ButtonRematch, "[1, 5, 233, 7]")

	daily := h.say(h.alice, "/daily").message()
	h.finish(daily)
	keep(h.alice, daily, view.ButtonShare, "solved it")
	solved := h.say(dave, "/daily").message()
	h.finish(solved)
	shared := h.press(dave, solved, "Share").message()
	run := h.say(h.alice, "/puzzle").message()
	h.finish(run)
	keep(h.alice, run, view.ButtonNext, "Puzzle rating")
	keep(h.carol, shared, view.ButtonDaily, "to move")
	ended := h.say(h.carol, "/puzzle").message()
	h.press(h.carol, ended, "Resign")
	keep(h.carol, ended, view.ButtonNextAnew, "Puzzle rating")
	h.say(h.bob, "/daily")
	ask(h.bob, "/daily", "to move")

	h.say(in(h.bob, 2), "/play ends") // to be replaced
	cards := h.say(in(h.bob, 2), "/play cards level:perfect").message()
	h.press(in(h.bob, 2), cards, "3")
	keep(h.bob, cards, view.ButtonHint, "you lose")
	keep(h.bob, cards, view.ButtonUndo, "Total **0**")
	keep(h.carol, h.say(in(h.carol, 3), trap).message(), view.ButtonMove, "took 1 (left)")
	keep(h.bob, h.say(in(h.alice, 4), "/challenge ends opponent:@bob").message(), view.ButtonAccept, "to move")
	keep(h.carol, h.say(in(h.alice, 5), "/challenge cards opponent:@carol").message(), view.ButtonDecline, "declined")
	keep(h.carol, h.say(h.alice, "/solve cards played:5 2").message(), view.ButtonPlayIt, "Total **7**")

	keep(h.carol, h.say(h.alice, "/solve cards deck:2x4 5x2 limit:11 played:5").message(), view.ButtonPlayIt, "Total **5** of 11")

	lobby := h.say(in(h.carol, 8), "/tournament ends").message()
	for _, name := range []string{"gus", "hal", "ivy"} {
		h.press(in(h.server.Actor(name), 8), lobby, "Join")
	}
	keep(h.bob, lobby, view.ButtonJoin, "Players: 4")
	keep(h.bob, lobby, view.ButtonLeave, "Players: 3")
	keep(h.carol, lobby, view.ButtonStart, "under way")
	keep(h.carol, lobby, view.ButtonCancel, "ancel")
	underway := h.say(in(dave, 6), "/challenge ends rated:true").message()
	h.press(in(erin, 6), underway, "Accept")
	ask(erin, "/solve cards", "in a rated match")
	keep(dave, underway, view.ButtonResign, "game 2 of 2")
	ask(h.alice, "/privacy export", "sente-data.json")
	keep(h.alice, h.say(h.alice, "/privacy delete").message(), view.ButtonDelete, "is erased")
	homework := h.assign(in(h.carol, 10), homeworkRow+" title:Homework").message()
	h.finish(h.press(in(h.bob, 10), homework, "Try it").message())
	gil := in(h.server.Actor("gil"), 10)
	attempt := h.press(gil, homework, "Try it").message()
	h.slip(attempt)
	keep(gil, homework, view.ButtonTryIt, "❤️❤️🖤")
	keep(h.carol, homework, view.ButtonResults, "1 solved, of 2")
	keep(h.carol, h.say(in(h.carol, 10), "/exercise list").message(), view.ButtonRepost, "Homework")
	keep(h.carol, homework, view.ButtonClose, "First player wins")
	classic := h.say(in(fay, 11), "/play cards").message()
	h.press(in(fay, 11), classic, "Resign")
	keep(fay, classic, view.ButtonNewDeal, "to move")

	lesson := h.say(fay, "/learn game:cards").message()
	h.press(fay, lesson, "3")
	keep(fay, lesson, view.ButtonHint, "you win")
	learnt := h.say(fay, "/learn").message()
	h.finish(learnt)
	keep(fay, learnt, view.ButtonLesson, "Lesson 2")

	const longGame = " cards ranks:2 limit:1000 endless:true played:"
	late := h.say(in(h.carol, 12), "/exercise"+longGame+strings.Repeat("A ", 980)).message()
	h.slip(h.press(in(h.bob, 12), late, "Try it").message())
	keep(h.bob, late, view.ButtonTryIt, "❤️❤️🖤")
	far := h.press(fay, h.say(fay, "/solve"+longGame+strings.Repeat("2 ", 450)).message(), "Explore").message()
	h.press(fay, far, "2")
	keep(fay, far, view.ButtonPlayFrom, "Total **902**")

	kim, lee := in(h.server.Actor("kim"), 13), in(h.server.Actor("lee"), 13)
	slow := h.say(kim, "/challenge ends first:me"+slowly).message()
	h.press(lee, slow, "Accept")
	h.say(lee, "/privacy pings value:off")
	ask(kim, "/games", "Your turn")
	keep(kim, slow, view.ButtonMove, "a day a move")
	keep(kim, h.say(kim, "/solve ends numbers:4 20 70 95 35").message(), view.ButtonReading, "Ask again")

	mia, ned := in(h.server.Actor("mia"), 14), in(h.server.Actor("ned"), 14)
	binding := h.say(mia, "/challenge cards rated:true").message()
	h.press(ned, binding, "Accept")
	keep(mia, h.pressStale(mia, h.now(binding), "Resign").message(), view.ButtonSureResign, "You resigned")
	running := h.say(in(h.carol, 15), "/tournament cards").message()
	for _, name := range []string{"oli", "pat", "ray"} {
		h.press(in(h.server.Actor(name), 15), running, "Join")
	}
	h.press(in(h.carol, 15), running, "Start")
	keep(h.carol, h.pressStale(in(h.carol, 15), h.now(running), "Cancel").message(), view.ButtonSureCancel, "was cancelled")
	h.sweep()

	h.giveTitle(h.bob)
	ask(h.carol, "/leaderboard of:titles", "**1** title")
	h.configure()
	Must(h.Store.ReserveIdentify(t.Context(), 0, noon(), time.Second))
	Must(0, h.Store.Left(t.Context(), 5, noon()))

	h.everyTableHasARow()
	folder := filepath.Join("..", "testdata", "releases", *writeRelease)
	Must(0, os.MkdirAll(folder, 0o750))
	Must(0, store.Backup(t.Context(), h.config.DatabaseURL, filepath.Join(folder, "sente.sqlite")))
	Must(0, os.WriteFile(filepath.Join(folder, "relics.json"), Must(json.MarshalIndent(relics, "", "\t")), 0o600))
}

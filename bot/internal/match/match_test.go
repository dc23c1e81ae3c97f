package match

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

const ann, ben, cat snowflake.ID = 1, 2, 3

func epoch() time.Time { return time.Unix(1_800_000_000, 0) }

func deal() Deal { return Deal{8, 1, "1 5 2 9", Must(ends.New([]int64{1, 5, 2, 9}))} }

func terms(mode Mode) Match {
	if (Match{Mode: mode}).Rules().TableKind == PeopleTable {
		return Match{ID: 7, Channel: 9, Board: 5, Mode: mode, Clock: time.Minute, Players: [2]snowflake.ID{ann, ben}}
	}
	return Match{ID: 7, Channel: 9, Board: 5, Mode: mode, Round: 1, Players: [2]snowflake.ID{ann, Bot}}
}

func pending(guest snowflake.ID) Match {
	m := terms(Casual)
	m.Players[1] = guest
	return m.Propose(epoch()).Last()
}

// live returns a game that ann began, after so many moves from the left.
func live(mode Mode, moves int) Match {
	m := Must(terms(mode).Begin(deal(), epoch())).Last()
	for i := range moves {
		m = Must(m.Apply(Action{Verb: Move, By: m.Players[i%2], Version: m.Version}, epoch())).Last()
	}
	m.Revision = 1
	return m
}

func unseen(m Match) Match {
	m.Board = 0
	return m
}

func offered(by snowflake.ID, ago time.Duration) Match {
	m := live(Casual, 4)
	m.Offered, m.Updated = by, epoch().Add(-ago)
	return m
}

// describe gives each match of a change, with the time left on its deadline.
func describe(c Change, err error) string {
	if err != nil {
		return strings.TrimPrefix(err.Error(), "refuse.")
	}
	var all []string
	for _, m := range c {
		words := []string{string(m.Mode), string(m.Status), string(m.Ending), fmt.Sprintf("%d %d v%d", m.Players, m.Moves, m.Version)}
		for _, fact := range []struct {
			holds bool
			word  string
		}{
			{m.Status == Decided, "won by " + m.Winner.String()}, {m.Assisted, "assisted"}, {m.Offered != 0, "offered by " + m.Offered.String()},
			{m.Next != 0, "followed"}, {m.Previous != 0, "game 2"}, {!m.Deadline.IsZero(), m.Deadline.Sub(epoch()).String()},
		} {
			if fact.holds {
				words = append(words, fact.word)
			}
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(all, "; ")
}

func TestTransitions(t *testing.T) {
	move := func(by snowflake.ID, version int, move games.Move) Action {
		return Action{Verb: Move, By: by, Version: version, Move: move}
	}
	help := func(verb Verb, by snowflake.ID, version int) Action {
		return Action{Verb: verb, By: by, Version: version}
	}
	act := func(verb Verb, by snowflake.ID) Action { return Action{Verb: verb, By: by, Deal: deal()} }
	accept := func(by snowflake.ID) Action { return act(Accept, by) }
	rematch := func(by snowflake.ID) Action { return act(Rematch, by) }
	on := func(channel, message snowflake.ID, private bool) Action {
		return Action{By: cat, On: Place{channel, message, private}}
	}
	expire := act(Expire, Nobody)
	const secondGame = "; rated live [2 1] [] v1 game 2 1m0s"

	for _, tt := range []struct {
		name   string
		from   Match
		action Action
		want   string
	}{
		{"a move passes the clock", live(Casual, 0), move(ann, 1, ends.Right), "casual live [1 2] [1] v2 1m0s"},
		{"the last move decides", live(Casual, 3), move(ben, 4, ends.Left), "casual decided played_out [1 2] [0 0 0 0] v5 won by second"},
		{"a move out of turn", live(Casual, 0), move(ben, 1, ends.Left), "not_your_turn"},
		{"a move on an old board", live(Casual, 2), move(ann, 1, ends.Left), "stale_board"},
		{"a bystander's move", live(Casual, 0), move(cat, 1, ends.Left), "bystander"},
		{"a move that does not exist", live(Casual, 3), move(ben, 4, ends.Right), "illegal_move"},
		{"a move after the end", live(Casual, 4), move(ann, 5, ends.Left), "over"},
		{"a move in a challenge", pending(ben), move(ann, 0, ends.Left), "stale_board"},

		{"a hint leaves the version", live(Solo, 0), help(Hint, ann, 1), "solo live [1 -1] [] v1 assisted 168h0m0s"},
		{"a hint between people", live(Casual, 0), help(Hint, ann, 1), "no_help"},
		{"a hint in a daily", live(Daily, 0), help(Hint, ann, 1), "no_help"},
		{"undo takes back two", live(Practice, 2), help(Undo, ann, 3), "practice live [1 -1] [] v4 assisted 168h0m0s"},
		{"undo at the start", live(Solo, 0), help(Undo, ann, 1), "nothing_to_undo"},
		{"undo in a rated game", live(Rated, 2), help(Undo, ann, 3), "no_help"},

		{"resigning out of turn", live(Casual, 0), act(Resign, ben), "casual decided resigned [1 2] [] v2 won by first"},
		{"a bystander cannot resign", live(Casual, 0), act(Resign, cat), "bystander"},
		{"game 2 swaps the seats", live(Rated, 0), act(Resign, ann), "rated decided resigned [1 2] [] v2 won by second followed" + secondGame},
		{"a stop has no result", live(Casual, 1), act(Stop, ann), "casual closed stopped [1 2] [0] v3"},
		{"nor another's of a rated game", live(Rated, 0), act(Stop, cat), "rated closed stopped [1 2] [] v2"},
		{"one's own resigns it", live(Rated, 0), act(Stop, ben), "rated decided resigned [1 2] [] v2 won by first followed" + secondGame},
		{"a stop after the end", live(Casual, 4), act(Stop, cat), "over"},
		{"leaving a game resigns it", live(Solo, 0), act(Leave, ann), "solo decided resigned [1 -1] [] v2 won by second"},
		{"leaving a challenge ends it", pending(ben), act(Leave, ann), "casual closed withdrawn [1 2] [] v1"},

		{"a challenge lapses", pending(ben), expire, "casual closed lapsed [1 2] [] v1"},
		{"so does an idle game", live(Solo, 2), expire, "solo closed lapsed [1 -1] [0 0] v4"},
		{"an early timeout is void", live(Casual, 1), expire, "casual closed void [1 2] [0] v3"},
		{"a later one loses", live(Casual, 2), expire, "casual decided timed_out [1 2] [0 0] v4 won by second"},
		{"any rated one loses", live(Rated, 0), expire, "rated decided timed_out [1 2] [] v2 won by second followed" + secondGame},

		{"but not on a board never seen", unseen(live(Rated, 0)), expire, "rated closed unseen [1 2] [] v2"},
		{"a lost first board ends it", unseen(live(Solo, 0)), act(Abandon, 0), "solo closed unseen [1 -1] [] v2"},
		{"a lost repost does not", live(Solo, 0), act(Abandon, 0), ""},
		{"a hidden challenge is none", unseen(pending(ben)), act(Hide, 0), "casual closed unseen [1 2] [] v1"},
		{"damage ends both games", live(Rated, 0), act(Discard, 0), "rated closed damaged [1 2] [] v2"},
		{"a fresh clock leaves the version", live(Rated, 0), act(RestartClock, 0), "rated live [1 2] [] v1 1m0s"},

		{"a look changes nothing", live(Solo, 0), on(9, 5, false), ""},
		{"but for a newer board", live(Solo, 0), on(9, 6, false), "solo live [1 -1] [] v1 168h0m0s"},
		{"a retired board", live(Solo, 0), on(9, 4, false), "moved"},
		{"another channel", live(Solo, 0), on(8, 5, false), "gone"},
		{"another's private game", live(Daily, 0), on(9, 5, true), "gone"},

		{"the guest accepts", pending(ben), accept(ben), "casual live [1 2] [] v1 1m0s"},
		{"anyone accepts an open one", pending(Nobody), accept(cat), "casual live [1 3] [] v1 1m0s"},
		{"but not another's", pending(ben), accept(cat), "not_challenged"},
		{"nor their own", pending(Nobody), accept(ann), "own_challenge"},
		{"nor twice", live(Casual, 0), accept(ben), "challenge_gone"},
		{"the guest declines", pending(ben), act(Decline, ben), "casual closed declined [1 2] [] v1"},
		{"the host withdraws", pending(Nobody), act(Decline, ann), "casual closed withdrawn [1 0] [] v1"},
		{"a bystander cannot decline", pending(Nobody), act(Decline, cat), "not_challenged"},
		{"nor anyone a game", live(Casual, 0), act(Decline, ben), "challenge_gone"},

		{"the bot always plays again", live(Solo, 4), rematch(ann), "solo decided played_out [1 -1] [0 0 0 0] v5 won by second followed; solo live [1 -1] [] v1 168h0m0s"},
		{"a daily again is practice", live(Daily, 4), rematch(ann), "daily decided played_out [1 -1] [0 0 0 0] v5 won by second followed; practice live [1 -1] [] v1 168h0m0s"},
		{"a person is asked", live(Casual, 4), rematch(ann), "casual decided played_out [1 2] [0 0 0 0] v5 won by second offered by 1"},
		{"only once", offered(ann, 0), rematch(ann), "already_offered"},
		{"and agrees", offered(ann, 0), rematch(ben), "casual decided played_out [1 2] [0 0 0 0] v5 won by second followed; casual live [2 1] [] v1 1m0s"},
		{"an old offer is made anew", offered(ann, OfferLife), rematch(ben), "casual decided played_out [1 2] [0 0 0 0] v5 won by second offered by 2"},
		{"no rematch in mid-game", live(Solo, 0), rematch(ann), "no_rematch"},
		{"nor for a bystander", live(Solo, 4), rematch(cat), "bystander"},
	} {
		if got := describe(tt.from.Apply(tt.action, epoch())); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}

func TestAdmission(t *testing.T) {
	other := func(mode Mode, channel snowflake.ID, idle time.Duration, first, second snowflake.ID) Match {
		m := live(mode, 0)
		m.ID, m.Channel, m.Players = 6, channel, [2]snowflake.ID{first, second}
		if second != Bot {
			m.Table = 1
		}
		m.Started, m.Updated = epoch().Add(-idle), epoch().Add(-idle)
		return m
	}
	damaged := other(Rated, 9, 0, ann, cat)
	damaged.state = nil
	for _, tt := range []struct {
		name  string
		mode  Mode
		other Match
		met   int
		want  string
	}{
		{"one's own game gives way", Casual, other(Solo, 9, 0, ben, Bot), 0, "unseated"},
		{"so does an idle one", Solo, other(Solo, 9, GivesWayAfter, cat, Bot), 0, "unseated"},
		{"and one never seen", Solo, unseen(other(Casual, 9, UnseenLife, cat, 4)), 0, "replaced"},
		{"but not while its board is on its way", Solo, unseen(other(Solo, 9, 0, cat, Bot)), 0, "private"},
		{"a damaged one is cleared", Rated, damaged, 0, "damaged"},
		{"people have tables of their own", Casual, other(Solo, 9, GivesWayAfter, cat, Bot), 0, ""},
		{"and so has the bot", Solo, other(Rated, 9, 0, cat, 4), 0, ""},
		{"nobody sits at two", Casual, other(Casual, 9, 0, cat, ben), 0, "refuse.seated"},
		{"not even with the bot", Solo, other(Casual, 9, 0, cat, ann), 0, "private"},
		{"a pairing needs its tournament", Tournament, other(Solo, 8, 0, cat, Bot), 0, "refuse.tournament"},
		{"two casual games at once", Casual, other(Casual, 8, 0, ann, cat), MaxRatedPerDay, ""},
		{"nothing beside a rated one", Casual, other(Rated, 8, 0, cat, ben), 0, "refuse.player_rated"},
		{"nor a rated one beside a clock", Rated, other(Casual, 8, 0, ann, cat), 0, "refuse.on_the_clock"},
		{"the bot can wait", Rated, other(Solo, 8, 0, ann, Bot), MaxRatedPerDay - 1, ""},
		{"a pair's fourth", Rated, other(Solo, 8, 0, ann, Bot), MaxRatedPerDay, "refuse.rated_cap"},
	} {
		c, err := Must(terms(tt.mode).Begin(deal(), epoch())).Admit(Occupancy{Live: []Match{tt.other}, Rated: RatedToday{Met: tt.met}}, epoch())
		got := fmt.Sprint(err)
		if err == nil {
			if got = string(c[0].Ending); c.Last().Private {
				got += "private"
			}
			if len(c) > 1 && c[0].Private && !c[0].Over() {
				got += "unseated"
			}
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestWhatAResultCountsFor(t *testing.T) {
	for mode, want := range map[Mode]string{
		Solo:     "{[{1 0   false 0 1}] [] [] [] [] [] false false false}",
		Practice: "{[] [] [] [] [] [] false false false}",
		Daily:    "{[] [] [{1 0 7 missed 0}] [] [] [] false false false}",
		Puzzle:   "{[] [] [] [{1 7 false 0 0}] [] [] false false false}",
		Casual:   "{[{1 0   false 0 1} {2 0   false 1 0}] [] [] [] [] [] false false false}",
		Rated:    "{[{1 0   false 0 1} {2 0   false 1 0}] [] [] [] [] [] false true false}",
	} {
		if got := fmt.Sprint(Must(live(mode, 0).Apply(Action{Verb: Resign, By: ann}, epoch()))[0].Ledger()); got != want {
			t.Errorf("%s: got %s, want %s", mode, got, want)
		}
	}
}

func TestStreak(t *testing.T) {
	// Each history ends today: s solved, m missed, o open, - not tried.
	for history, want := range map[string]int{
		"": 0, "s": 1, "ss-": 2, "sso": 2, "ssm": 2, "ss--": 2, "ss-m": 0, "ss---": 0, "s-ss": 3, "sos": 2, "smss": 3, "s--s": 1,
		"s-s-s": 1, "s-sm": 0, "s-sssss-s": 1, "s-ssssss-s": 8, "s-ssssssm": 7, "s-s-s-s": 2,
	} {
		var attempts []Attempt
		for day := len(history) - 1; day >= 0; day-- {
			if outcome, tried := map[byte]PuzzleResult{'s': Solved, 'm': Missed, 'o': Unfinished}[history[day]]; tried {
				attempts = append(attempts, Attempt{Day: 100 + day, Result: outcome})
			}
		}
		if got := StreakOf(attempts).On(100 + len(history) - 1); got != want {
			t.Errorf("%q: got %d, want %d", history, got, want)
		}
	}
}

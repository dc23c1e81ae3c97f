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

func deal() Deal { return Deal{"1 5 2 9", Must(ends.New([]int64{1, 5, 2, 9}))} }

func terms(mode Mode) Match {
	if mode == Casual || mode == Rated {
		return Match{ID: 7, Channel: 9, Mode: mode, Clock: time.Minute, Players: [2]snowflake.ID{ann, ben}}
	}
	return Match{ID: 7, Channel: 9, Mode: mode, Players: [2]snowflake.ID{ann, Bot}}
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
		m = Must(m.Move(m.Players[i%2], m.Version, ends.Left, epoch())).Last()
	}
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
	for _, m := range c.Matches {
		words := []string{string(m.Mode), string(m.Status), string(m.Ending), fmt.Sprint(m.Players, m.Moves, " v", m.Version)}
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
	type step = func(Match) (Change, error)
	move := func(by snowflake.ID, version int, move games.Move) step {
		return func(m Match) (Change, error) { return m.Move(by, version, move, epoch()) }
	}
	help := func(f func(Match, snowflake.ID, int, time.Time) (Change, error), by snowflake.ID, version int) step {
		return func(m Match) (Change, error) { return f(m, by, version, epoch()) }
	}
	act := func(f func(Match, snowflake.ID, time.Time) (Change, error), by snowflake.ID) step {
		return func(m Match) (Change, error) { return f(m, by, epoch()) }
	}
	accept := func(by snowflake.ID) step {
		return func(m Match) (Change, error) { return m.Accept(by, deal(), epoch()) }
	}
	rematch := func(by snowflake.ID) step {
		return func(m Match) (Change, error) { return m.Rematch(by, 8, 1, deal(), epoch()) }
	}
	expire := func(m Match) (Change, error) { return m.Expire(epoch()), nil }
	const secondGame = "; rated live [2 1] [] v1 game 2 1m0s"

	for _, tt := range []struct {
		name string
		from Match
		step step
		want string
	}{
		{"a move passes the clock", live(Casual, 0), move(ann, 1, ends.Right), "casual live [1 2] [1] v2 1m0s"},
		{"the last move decides", live(Casual, 3), move(ben, 4, ends.Left), "casual decided played_out [1 2] [0 0 0 0] v5 won by second"},
		{"a move out of turn", live(Casual, 0), move(ben, 1, ends.Left), "not_your_turn"},
		{"a move on an old board", live(Casual, 2), move(ann, 1, ends.Left), "stale_board"},
		{"a bystander's move", live(Casual, 0), move(cat, 1, ends.Left), "bystander"},
		{"a move that does not exist", live(Casual, 3), move(ben, 4, ends.Right), "illegal_move"},
		{"a move after the end", live(Casual, 4), move(ann, 5, ends.Left), "over"},
		{"a move in a challenge", pending(ben), move(ann, 0, ends.Left), "stale_board"},

		{"a hint leaves the version", live(Solo, 0), help(Match.Hint, ann, 1), "solo live [1 -1] [] v1 assisted 168h0m0s"},
		{"a hint between people", live(Casual, 0), help(Match.Hint, ann, 1), "no_help"},
		{"a hint in a daily", live(Daily, 0), help(Match.Hint, ann, 1), "no_help"},
		{"undo takes back two", live(Practice, 2), help(Match.Undo, ann, 3), "practice live [1 -1] [] v4 assisted 168h0m0s"},
		{"undo at the start", live(Solo, 0), help(Match.Undo, ann, 1), "nothing_to_undo"},
		{"undo in a rated game", live(Rated, 2), help(Match.Undo, ann, 3), "no_help"},

		{"resigning out of turn", live(Casual, 0), act(Match.Resign, ben), "casual decided resigned [1 2] [] v2 won by first"},
		{"a bystander cannot resign", live(Casual, 0), act(Match.Resign, cat), "bystander"},
		{"game 2 swaps the seats", live(Rated, 0), act(Match.Resign, ann), "rated decided resigned [1 2] [] v2 won by second followed" + secondGame},
		{"a stop has no result", live(Casual, 1), act(Match.Stop, ann), "casual closed stopped [1 2] [0] v3"},
		{"nor another's of a rated game", live(Rated, 0), act(Match.Stop, cat), "rated closed stopped [1 2] [] v2"},
		{"one's own resigns it", live(Rated, 0), act(Match.Stop, ben), "rated decided resigned [1 2] [] v2 won by first followed" + secondGame},
		{"a stop after the end", live(Casual, 4), act(Match.Stop, cat), "over"},
		{"leaving a game resigns it", live(Solo, 0), act(Match.Leave, ann), "solo decided resigned [1 -1] [] v2 won by second"},
		{"leaving a challenge ends it", pending(ben), act(Match.Leave, ann), "casual closed withdrawn [1 2] [] v1"},

		{"a challenge lapses", pending(ben), expire, "casual closed lapsed [1 2] [] v1"},
		{"so does an idle game", live(Solo, 2), expire, "solo closed lapsed [1 -1] [0 0] v4"},
		{"an early timeout is void", live(Casual, 1), expire, "casual closed void [1 2] [0] v3"},
		{"a later one loses", live(Casual, 2), expire, "casual decided timed_out [1 2] [0 0] v4 won by second"},
		{"any rated one loses", live(Rated, 0), expire, "rated decided timed_out [1 2] [] v2 won by second followed" + secondGame},

		{"the guest accepts", pending(ben), accept(ben), "casual live [1 2] [] v1 1m0s"},
		{"anyone accepts an open one", pending(Nobody), accept(cat), "casual live [1 3] [] v1 1m0s"},
		{"but not another's", pending(ben), accept(cat), "not_challenged"},
		{"nor their own", pending(Nobody), accept(ann), "own_challenge"},
		{"nor twice", live(Casual, 0), accept(ben), "challenge_gone"},
		{"the guest declines", pending(ben), act(Match.Decline, ben), "casual closed declined [1 2] [] v1"},
		{"the host withdraws", pending(Nobody), act(Match.Decline, ann), "casual closed withdrawn [1 0] [] v1"},
		{"a bystander cannot decline", pending(Nobody), act(Match.Decline, cat), "not_challenged"},
		{"nor anyone a game", live(Casual, 0), act(Match.Decline, ben), "challenge_gone"},

		{"the bot always plays again", live(Solo, 4), rematch(ann), "solo decided played_out [1 -1] [0 0 0 0] v5 won by second followed; solo live [1 -1] [] v1 168h0m0s"},
		{"a daily again is practice", live(Daily, 4), rematch(ann), "daily decided played_out [1 -1] [0 0 0 0] v5 won by second followed; practice live [1 -1] [] v1 168h0m0s"},
		{"a person is asked", live(Casual, 4), rematch(ann), "casual decided played_out [1 2] [0 0 0 0] v5 won by second offered by 1"},
		{"only once", offered(ann, 0), rematch(ann), "already_offered"},
		{"and agrees", offered(ann, 0), rematch(ben), "casual decided played_out [1 2] [0 0 0 0] v5 won by second followed; casual live [2 1] [] v1 1m0s"},
		{"an old offer is made anew", offered(ann, OfferLife), rematch(ben), "casual decided played_out [1 2] [0 0 0 0] v5 won by second offered by 2"},
		{"no rematch in mid-game", live(Solo, 0), rematch(ann), "no_rematch"},
		{"nor for a bystander", live(Solo, 4), rematch(cat), "bystander"},
	} {
		if got := describe(tt.step(tt.from)); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.name, got, tt.want)
		}
	}
}

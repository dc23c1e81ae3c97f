package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games/ends"
)

const hostID snowflake.ID = 1

func epoch() time.Time { return time.Unix(1_800_000_000, 0) }

// player returns the user whose name is a letter. In a lobby from lobbyOf, a is number 0.
func player(letter byte) Actor { return Actor{User: snowflake.ID(letter), Name: string(letter)} }

func lobbyOf(players int) *Tournament {
	t := &Tournament{ID: 7, Host: hostID, HostName: "host", Lobby: 5, Status: Open, Due: epoch().Add(LobbyLife), Clock: time.Minute}
	for i := range players {
		Must(0, t.Join(player('a'+byte(i))))
	}
	return t
}

// after returns a tournament of so many rounds, in which these have been played. Each
// game is "a>b" for a win, "a=b" for a draw, "a?b" if it is under way, or "a" for a bye.
func after(players, rounds int, played ...string) *Tournament {
	t := lobbyOf(players)
	t.Status, t.Rounds = Running, rounds
	for _, text := range played {
		var round Round
		for game := range strings.FieldsSeq(text) {
			p := Pairing{Game: Game{Players: [2]int{int(game[0] - 'a'), Bye}, Points: [2]float64{1, 0}}, Match: 9, Done: true}
			if len(game) == 3 {
				p.Players[1] = int(game[2] - 'a')
				p.Points = map[byte][2]float64{'>': {1, 0}, '=': {0.5, 0.5}}[game[1]]
				p.Done = game[1] != '?'
			}
			round.Pairings = append(round.Pairings, p)
		}
		t.Played = append(t.Played, round)
	}
	return t
}

func without(t *Tournament, letters string) *Tournament {
	for _, letter := range []byte(letters) {
		Must(0, t.Leave(player(letter).User))
	}
	return t
}

func names(entrants []Entrant) (text string) {
	for _, e := range entrants {
		text += e.Name
	}
	return text
}

// places words the standings as "1a 2b 2c", with a star for whoever is ranked out.
func places(t *Tournament) string {
	var rows []string
	for _, s := range t.Standings() {
		rows = append(rows, fmt.Sprint(s.Place, s.Name, map[bool]string{true: "*"}[s.Out]))
	}
	return strings.Join(rows, " ")
}

func TestStandingsAndTitles(t *testing.T) {
	tests := []struct {
		name            string
		t               *Tournament
		places, winners string
	}{
		{"points come first", after(4, 2, "a>b c>d", "a>c b=d"), "1a 2c 3b 4d", "a"},
		{"of two who are level, the winner of their game is ahead", after(4, 3, "b>a c>d", "a>c b>d", "a>d c=b"), "1b 2a 3c 4d", "b"},
		{"even in a round robin, where their opponents are level too", after(4, 3, "b>a c>d", "a>c d>b", "a>d b>c"), "1b 2a 3c 4d", "b"},
		{"and before the opponents' points", after(6, 3, "b>a c>d e>f", "a>c f>b d=e", "a>e b>d c=f"), "1b 2a 3f 4c 4e 6d", "b"},
		{"three who beat each other in a ring share the place", after(4, 3, "a>b c>d", "b>c a>d", "c>a b>d"), "1a 1b 1c 4d", "abc"},
		{"those who drew share it", after(4, 3, "a=b c>d", "a>c b>d", "a>d b>c"), "1a 1b 3c 4d", "ab"},
		{"those who have not met go by opponents' points", after(6, 2, "a>b c>d e=f", "a>e c>b d>f"), "1c 2a 3d 4e 5f 6b", "c"},
		{"a bye counts as an opponent with one's own score", after(3, 1, "a>b c"), "1c 2a 3b", "c"},
		{"whoever left early ranks below those who stayed", without(after(4, 2, "a>b c>d", "c>d b"), "a"), "1c 2b 3d 4a*", "c"},
		{"whoever left in the last round keeps their place", without(after(4, 2, "a>b c>d", "a>c b=d"), "a"), "1a 2c 3b 4d", "a"},
		{"nobody wins if everyone has left", without(after(3, 2, "a>b c"), "abc"), "1c* 2a* 3b*", ""},
		{"nor does a latecomer who is left alone", without(after(4, 2, "a>b c"), "abc"), "1d 2c* 3a* 4b*", ""},
	}
	for _, tt := range tests {
		if winners := tt.t.Winners(); winners != nil {
			t.Errorf("%s: %s won before the end", tt.name, names(winners))
		}
		tt.t.End(Finished, epoch())
		if got := places(tt.t); got != tt.places {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.places)
		}
		if got := names(tt.t.Winners()); got != tt.winners {
			t.Errorf("%s: the winners are %q, want %q", tt.name, got, tt.winners)
		}
	}
}

// played returns the last game of a's pairing with b. In the script L is a move, a and b
// are resignations, T is a timeout, and S is a moderator's stop.
func played(t *Tournament, p *Pairing, script string) match.Match {
	m := Must(t.Terms(p, "").Begin(match.Deal{Start: Must(ends.New([]int64{3, 1, 2}))}, epoch())).Last()
	m.Board = 5
	for _, step := range []byte(script) {
		action := map[byte]match.Action{
			'L': {Verb: match.Move, By: m.ToMove(), Version: m.Version},
			'a': {Verb: match.Resign, By: player('a').User},
			'b': {Verb: match.Resign, By: player('b').User},
			'T': {Verb: match.Expire},
			'S': {Verb: match.Stop, By: hostID},
		}[step]
		m = Must(m.Apply(action, epoch())).Last()
	}
	return m
}

func TestHowAPairingIsScored(t *testing.T) {
	score := func(script string) func(*Tournament, *Pairing) {
		return func(t *Tournament, p *Pairing) { t.Score(p, played(t, p, script), epoch()) }
	}
	forfeit := func(absent [2]bool) func(*Tournament, *Pairing) {
		return func(t *Tournament, p *Pairing) { t.Forfeit(p, absent, epoch()) }
	}
	tests := []struct {
		name   string
		end    func(*Tournament, *Pairing)
		points [2]float64
		stay   string
	}{
		{"two wins are a point", score("LLb" + "Lb"), [2]float64{1, 0}, "abcd"},
		{"equal totals are a draw", score("LLL" + "LLL"), [2]float64{0.5, 0.5}, "abcd"},
		{"resigning the second game loses on points", score("LLL" + "La"), [2]float64{0, 1}, "abcd"},
		{"a stopped pairing is a draw", score("LS"), [2]float64{0.5, 0.5}, "abcd"},
		{"even in its second game", score("LLL" + "S"), [2]float64{0.5, 0.5}, "abcd"},
		{"whoever never moves is out", score("LT" + "T"), [2]float64{1, 0}, "acd"},
		{"but not one who never had to", score("a" + "a"), [2]float64{0, 1}, "bcd"},
		{"if neither moves, both are out", score("T" + "T"), [2]float64{0.5, 0.5}, "cd"},
		{"a forfeit is a point to the one who came", forfeit([2]bool{true, false}), [2]float64{0, 1}, "bcd"},
		{"and nothing if neither did", forfeit([2]bool{true, true}), [2]float64{0, 0}, "cd"},
	}
	for _, tt := range tests {
		tournament := after(4, 2, "a?b c>d")
		p := &tournament.Round().Pairings[0]
		tt.end(tournament, p)
		if stay := names(tournament.Active()); p.Points != tt.points || stay != tt.stay {
			t.Errorf("%s: got %v with %s staying, want %v with %s", tt.name, p.Points, stay, tt.points, tt.stay)
		}
		if tournament.Playing() || !tournament.Due.Equal(epoch().Add(Break)) {
			t.Errorf("%s: the break has not begun", tt.name)
		}
	}
}

func TestASecondForfeitBarsRejoining(t *testing.T) {
	tournament := after(4, 3)
	for i, want := range []error{nil, ErrNoShow} {
		tournament.Begin([]Game{{Players: [2]int{0, 1 + i}}}, func() match.ID { return 9 }, epoch())
		tournament.Forfeit(&tournament.Round().Pairings[0], [2]bool{true, false}, epoch())
		if err := tournament.Join(player('a')); !errors.Is(err, want) {
			t.Errorf("after forfeit %d: got %v, want %v", i+1, err, want)
		}
	}
}

func TestWhoMayDoWhat(t *testing.T) {
	host, moderator := Actor{User: hostID}, Actor{User: 2, Moderator: true}
	type step = func(*Tournament) error
	join := func(letter byte) step { return func(t *Tournament) error { return t.Join(player(letter)) } }
	leave := func(letter byte) step { return func(t *Tournament) error { return t.Leave(player(letter).User) } }
	remove := func(by Actor, letter byte) step {
		return func(t *Tournament) error { return t.Remove(by, player(letter).User) }
	}
	start := func(by Actor, tables int) step {
		return func(t *Tournament) error { return t.Start(by, tables, epoch()) }
	}
	cancel := func(by Actor) step { return func(t *Tournament) error { return t.Cancel(by, epoch()) } }
	midway := func() *Tournament { return after(4, 3, "a>b c?d") }

	tests := []struct {
		name  string
		t     *Tournament
		steps []step
		want  error  // from the last step
		stay  string // if not empty
	}{
		{"nobody joins twice", lobbyOf(3), []step{join('a')}, ErrJoined, "abc"},
		{"nor a full lobby", lobbyOf(MaxPlayers), []step{join('z')}, ErrFull, ""},
		{"a latecomer joins while rounds remain", midway(), []step{join('z')}, nil, "abcdz"},
		{"but not in the last", after(4, 1, "a?b c?d"), []step{join('z')}, ErrLastRound, "abcd"},
		{"a latecomer who leaves frees their place", after(15, 3, "a?o"), []step{join('y'), leave('y'), join('z')}, nil, "abcdefghijklmnoz"},
		{"whoever left may come back", midway(), []step{leave('b'), join('b')}, nil, "abcd"},
		{"nobody leaves twice", midway(), []step{leave('b'), leave('b')}, ErrNotJoined, "acd"},
		{"the host removes a player", midway(), []step{remove(host, 'b')}, nil, "acd"},
		{"who cannot come back", midway(), []step{remove(moderator, 'b'), join('b')}, ErrRemoved, "acd"},
		{"not even to the lobby", lobbyOf(3), []step{remove(host, 'b'), join('b')}, ErrRemoved, "ac"},
		{"nor by having left first", midway(), []step{leave('b'), remove(host, 'b'), join('b')}, ErrRemoved, "acd"},
		{"a player removes nobody", midway(), []step{remove(player('a'), 'b')}, ErrNotHost, "abcd"},
		{"a stranger cannot be removed", midway(), []step{remove(host, 'z')}, ErrNotEntered, "abcd"},
		{"a player cannot start it", lobbyOf(3), []step{start(player('a'), 8)}, ErrNotHost, ""},
		{"two are too few", lobbyOf(2), []step{start(host, 8)}, ErrTooFew, ""},
		{"it needs a table", lobbyOf(4), []step{start(host, 0)}, ErrNoTables, "abcd"},
		{"and the lobby then stays open", lobbyOf(4), []step{func(t *Tournament) error { _ = start(host, 0)(t); return nil }, start(moderator, 1)}, nil, ""},
		{"it starts once", lobbyOf(3), []step{start(host, 8), start(host, 8)}, ErrStarted, ""},
		{"a player cannot cancel it", midway(), []step{cancel(player('a'))}, ErrNotHost, ""},
		{"nobody joins one that is over", midway(), []step{cancel(host), join('z')}, ErrOver, ""},
	}
	for _, tt := range tests {
		last := len(tt.steps) - 1
		for _, earlier := range tt.steps[:last] {
			Must(0, earlier(tt.t))
		}
		if err := tt.steps[last](tt.t); !errors.Is(err, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, err, tt.want)
		}
		if stay := names(tt.t.Active()); tt.stay != "" && stay != tt.stay {
			t.Errorf("%s: %s stay, want %s", tt.name, stay, tt.stay)
		}
	}
}

func TestALatecomerGetsAGameAndWhoeverReturnsKeepsTheirLoss(t *testing.T) {
	tournament := without(after(4, 3, "a>b c>d"), "b")
	Must(0, tournament.Join(player('b')))
	Must(0, tournament.Join(player('e')))
	if got := places(tournament); got != "1a 1c 3b 3d 5e" {
		t.Errorf("the standings are %s", got)
	}
	next := tournament.Next()
	if bye := next[len(next)-1]; !bye.IsBye() || bye.has(4) {
		t.Errorf("the round is %v", next)
	}

	// If everyone else has had the bye, the latecomer takes it rather than end the tournament.
	tournament = without(after(3, 5, "a>b c", "a>c b"), "a")
	Must(0, tournament.Join(player('d')))
	if next := tournament.Next(); len(next) != 2 || !next[1].has(3) {
		t.Errorf("the round is %v", next)
	}
}

func TestErasingLeavesNoTrace(t *testing.T) {
	tournament := after(4, 3, "a>b c>d")
	tournament.Host, tournament.HostName = player('b').User, "b"
	Must(0, tournament.Remove(player('b'), player('b').User))
	tournament.Erase(player('b').User)
	if text := string(Must(json.Marshal(tournament))); strings.Contains(text, `"b"`) || strings.Contains(text, `"98"`) {
		t.Errorf("it still holds: %s", text)
	}
	var entrants []Entrant
	Must(0, json.Unmarshal(Must(json.Marshal(tournament.Entrants)), &entrants))
	if want := (Entrant{User: match.Erased, Left: true, Removed: true}); entrants[1] != want || names(entrants) != "acd" {
		t.Errorf("it was read back as %v", entrants)
	}
}

package command

import (
	"slices"
	"time"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/tournament"
	"github.com/sente-bot/sente/games"
)

// The export's field names are a public format, so they are spelt out here
// rather than borrowed from types that may change. A part adds "matches".
type export struct {
	owner
	Records     []exportRecord     `json:"records"`
	Ratings     []exportRating     `json:"ratings"`
	Dailies     []exportDaily      `json:"daily_puzzles"`
	Pings       []exportPing       `json:"pings"`
	Tournaments []exportTournament `json:"tournaments,omitempty"`
	Titles      []exportTitles     `json:"titles,omitempty"`
	Exercises   []exportExercise   `json:"exercises_set,omitempty"`
	Attempts    []exportAttempt    `json:"exercise_attempts,omitempty"`
	ErasedAt    time.Time          `json:"last_erased,omitzero"`
	BestRun     int                `json:"best_puzzle_run"`
	Run         int                `json:"puzzle_run"`
	Ladders     []exportLadder     `json:"puzzle_ratings,omitempty"`
	PingsOff    bool               `json:"pings_off,omitzero"`
	Zone        puzzle.Zone        `json:"time_zone,omitzero"`
	Guilds      []snowflake.ID     `json:"puzzle_server_ids,omitempty"`
	Lists       []exportListing    `json:"lists,omitempty"`
}

type owner struct {
	User snowflake.ID `json:"user_id"`
}

type exportMatch struct {
	ID         match.ID     `json:"id,string"`
	Guild      snowflake.ID `json:"server_id,omitzero"`
	Channel    snowflake.ID `json:"channel_id,omitzero"`
	Board      snowflake.ID `json:"message_id,omitzero"`
	Private    bool         `json:"private"`
	Locale     string       `json:"language"`
	Game       string       `json:"game"`
	Setup      string       `json:"setup"`
	Mode       match.Mode   `json:"mode"`
	Level      games.Level  `json:"level,omitzero"`
	Clock      float64      `json:"clock_seconds,omitzero"`
	Round      int          `json:"round,omitzero"`
	Difficulty int          `json:"difficulty,omitzero"`
	Shared     bool         `json:"shared,omitzero"`
	Players    []string     `json:"players"`
	Moves      []int        `json:"moves"`
	Lives      int          `json:"lives_at_start,omitzero"`
	Slips      []exportSlip `json:"refused_moves,omitempty"`
	Exercise   match.ID     `json:"exercise_id,string,omitzero"`
	Assisted   bool         `json:"assisted"`
	Status     match.Status `json:"status"`
	Ending     match.Ending `json:"ending,omitzero"`
	Winner     string       `json:"winner,omitzero"`
	Before     int          `json:"rating_before,omitzero"`
	After      int          `json:"rating_after,omitzero"`
	Started    time.Time    `json:"started,omitzero"`
	Updated    time.Time    `json:"updated"`
}

type exportSlip struct {
	After int `json:"after_moves"`
	Move  int `json:"move"`
}

type exportTournament struct {
	Guild   snowflake.ID      `json:"server_id"`
	Channel snowflake.ID      `json:"channel_id"`
	Game    string            `json:"game"`
	Status  tournament.Status `json:"status"`
	Host    bool              `json:"host"`
	Entered bool              `json:"entered"`
	Points  float64           `json:"points"`
	Name    string            `json:"name,omitzero"`
	Removed bool              `json:"removed,omitzero"`
}

type exportTitles struct {
	Guild snowflake.ID `json:"server_id"`
	Won   int          `json:"won"`
}

type exportRecord struct {
	Guild    snowflake.ID `json:"server_id,omitzero"`
	Game     string       `json:"game"`
	Level    games.Level  `json:"level,omitzero"`
	Assisted bool         `json:"assisted"`
	Wins     int          `json:"wins"`
	Losses   int          `json:"losses"`
}

type exportRating struct {
	Guild      snowflake.ID `json:"server_id"`
	Game       string       `json:"game"`
	Rating     float64      `json:"rating"`
	Deviation  float64      `json:"deviation"`
	Volatility float64      `json:"volatility"`
	Matches    int          `json:"matches"`
	Updated    time.Time    `json:"updated"`
}

type exportLadder struct {
	Game   string `json:"game"`
	Rating int    `json:"rating"`
	Course []int  `json:"after_each_puzzle"`
}

type exportDaily struct {
	Date    string             `json:"date"`
	Outcome match.PuzzleResult `json:"outcome"`
	Lives   int                `json:"lives_left,omitzero"`
}

type exportListing struct {
	Guild  snowflake.ID `json:"server_id"`
	Name   string       `json:"name,omitzero"`
	Listed bool         `json:"listed"`
}

type exportPing struct {
	Sender  string    `json:"from"`
	Target  string    `json:"to"`
	Expires time.Time `json:"expires"`
}

// summary returns all of a user's data but their matches.
func summary(d store.UserData) export {
	e := export{
		owner:    owner{User: d.User},
		BestRun:  d.Run.Best,
		Run:      d.Run.Length,
		Zone:     d.Preferences.Zone,
		PingsOff: !d.Preferences.Pings,
		ErasedAt: d.ErasedAt,
		// These are written as [] when they are empty, and not as null.
		Records: []exportRecord{}, Ratings: []exportRating{}, Dailies: []exportDaily{}, Pings: []exportPing{},
	}
	for _, t := range d.Tournaments {
		e.Tournaments = append(e.Tournaments, exportedTournament(&t, d.User))
	}
	for _, l := range d.Ladders {
		e.Ladders = append(e.Ladders, exportLadder{Game: l.Kind, Rating: l.Rating, Course: l.Course})
	}
	for _, t := range d.Titles {
		e.Titles = append(e.Titles, exportTitles{Guild: t.Guild, Won: t.Won})
	}
	for _, set := range d.Exercises {
		e.Exercises = append(e.Exercises, exportedExercise(set))
	}
	for _, r := range d.Results {
		e.Attempts = append(e.Attempts, exportedAttempt(r))
	}
	for _, m := range d.Members {
		e.Lists = append(e.Lists, exportListing{Guild: m.Guild, Name: m.Name, Listed: m.Listed})
		if m.Puzzles {
			e.Guilds = append(e.Guilds, m.Guild)
		}
	}
	for _, r := range d.Records {
		e.Records = append(e.Records, exportRecord{Guild: r.Guild, Game: r.Kind, Level: r.Level,
			Assisted: r.Assisted, Wins: r.Wins, Losses: r.Losses})
	}
	for _, r := range d.Ratings {
		e.Ratings = append(e.Ratings, exportRating{
			Guild: r.Guild, Game: r.Kind, Rating: r.Value, Deviation: r.Deviation,
			Volatility: r.Volatility, Matches: r.Matches, Updated: r.Updated,
		})
	}
	for _, a := range d.Attempts {
		e.Dailies = append(e.Dailies,
			exportDaily{Date: puzzle.DateText(a.Day), Outcome: a.Result, Lives: a.Lives})
	}
	for _, ping := range d.Pings {
		e.Pings = append(e.Pings, exportPing{Sender: exportedPlayer(ping.Sender),
			Target: exportedPlayer(ping.Target), Expires: ping.Expires})
	}
	return e
}

func exportedTournament(t *tournament.Tournament, user snowflake.ID) exportTournament {
	e := exportTournament{
		Guild: t.Guild, Channel: t.Channel, Game: t.Kind, Status: t.Status, Removed: slices.Contains(t.Removed, user),
	}
	if t.Host == user {
		e.Host = true
		e.Name = t.HostName
	}
	for _, s := range t.Standings() {
		if s.User == user {
			e.Entered = true
			e.Name = s.Name
			e.Points = s.Points
		}
	}
	return e
}

func exportedMatch(m match.Match, user snowflake.ID) exportMatch {
	seat, _ := m.SeatOf(user)
	e := exportMatch{
		ID: m.ID, Guild: m.Guild, Channel: m.Channel, Board: m.Board, Private: m.Private, Locale: m.Locale,
		Game: m.Kind, Setup: m.Setup, Mode: m.Mode, Level: m.Level, Clock: m.Clock.Seconds(), Round: m.Round, Shared: m.Shared,
		Players: []string{exportedPlayer(m.Players[0]), exportedPlayer(m.Players[1])}, Moves: exportedMoves(m.Moves),
		Difficulty: m.Difficulty, Lives: m.Lives, Exercise: m.Exercise,
		Assisted: m.Assisted, Status: m.Status, Ending: m.Ending,
		Winner: discord.When(m.Status == match.Decided, m.Winner.String()),
		Before: m.Ratings[seat].Before, After: m.Ratings[seat].After, Started: m.Started, Updated: m.Updated,
	}
	if m.Drawn && !m.Begun() && m.Host == games.Second { // the lot is not to be seen before accepting
		e.Players[0], e.Players[1] = e.Players[1], e.Players[0]
	}
	e.Slips = exportedSlips(m.Slips)
	return e
}

func exportedSlips(slips []match.Slip) (exported []exportSlip) {
	for _, slip := range slips {
		exported = append(exported, exportSlip{After: slip.Ply, Move: int(slip.Move)})
	}
	return exported
}

// exportedMoves is written as numbers, and as [] when there are none.
func exportedMoves(moves []games.Move) []int {
	numbers := make([]int, len(moves))
	for i, move := range moves {
		numbers[i] = int(move)
	}
	return numbers
}

func exportedPlayer(id snowflake.ID) string {
	switch id {
	case match.Nobody:
		return "nobody"
	case match.Bot:
		return "bot"
	case match.Erased:
		return "erased"
	default:
		return id.String()
	}
}

// An exportExercise leaves out the solution, which its setter may not see before it closes.
type exportExercise struct {
	ID      match.ID     `json:"id,string"`
	Guild   snowflake.ID `json:"server_id"`
	Channel snowflake.ID `json:"channel_id"`
	Post    snowflake.ID `json:"message_id,omitzero"`
	Name    string       `json:"name,omitzero"`
	Title   string       `json:"title,omitzero"`
	Locale  string       `json:"language"`
	Game    string       `json:"game"`
	Setup   string       `json:"setup"`
	Moves   []int        `json:"moves"`
	Closes  time.Time    `json:"closes"`
}

type exportAttempt struct {
	Exercise match.ID           `json:"exercise_id,string"`
	Name     string             `json:"name,omitzero"`
	Outcome  match.PuzzleResult `json:"outcome"`
	Lives    int                `json:"lives_left"`
	Slips    []exportSlip       `json:"refused_moves,omitempty"`
	Started  time.Time          `json:"started"`
	Finished time.Time          `json:"finished,omitzero"`
}

func exportedExercise(e puzzle.Exercise) exportExercise {
	return exportExercise{
		ID: e.ID, Guild: e.Guild, Channel: e.Channel, Post: e.Post, Name: e.SetterName, Title: e.Title, Locale: e.Locale,
		Game: e.Kind, Setup: e.Setup, Moves: exportedMoves(e.Moves), Closes: e.Closes,
	}
}

func exportedAttempt(r puzzle.Result) exportAttempt {
	return exportAttempt{
		Exercise: r.Exercise, Name: r.Name, Outcome: r.Result, Lives: r.Lives, Started: r.Started, Finished: r.Finished,
		Slips: exportedSlips(r.Slips),
	}
}

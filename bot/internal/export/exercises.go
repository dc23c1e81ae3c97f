package export

import (
	"time"

	"github.com/sente-bot/sente/bot/internal/exercise"
	"github.com/sente-bot/sente/bot/internal/match"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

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
	Started  time.Time          `json:"started"`
	Finished time.Time          `json:"finished,omitzero"`
}

func exportedExercise(e exercise.Exercise) exportExercise {
	return exportExercise{
		ID: e.ID, Guild: e.Guild, Channel: e.Channel, Post: e.Post, Name: e.SetterName, Title: e.Title, Locale: e.Locale,
		Game: e.Kind, Setup: e.Setup, Moves: exportedMoves(e.Moves), Closes: e.Closes,
	}
}

func exportedAttempt(r exercise.Result) exportAttempt {
	return exportAttempt{Exercise: r.Exercise, Name: r.Name, Outcome: r.Result, Lives: r.Lives, Started: r.Started, Finished: r.Finished}
}

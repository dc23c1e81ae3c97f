package main

import (
	"fmt"
	"io"

	"github.com/sente-bot/sente/bot"
)

// say prints what the bot's catalogue makes of an answer, unless that is nothing.
func say(w io.Writer, text func(bot.Words) (string, error)) error {
	words, err := bot.NewWords("en")
	if err != nil {
		return err
	}
	said, err := text(words)
	if err == nil && said != "" {
		_, err = fmt.Fprintln(w, said)
	}
	return err
}

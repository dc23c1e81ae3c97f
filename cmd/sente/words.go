package main

import (
	"bufio"
	"errors"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/games"
)

// An answerer writes a subcommand's answer, in the words that were asked for.
type answerer func(out io.Writer, w bot.Words) error

// wordFlags adds --locale and --explain, and returns what runs an answerer with them.
func wordFlags(cmd *cobra.Command, explains string) func(answerer) error {
	language := cmd.Flags().String("locale", "en-US", "the language of text answers, as a Discord locale such as ja")
	explain := cmd.Flags().Bool("explain", false, explains)
	return func(answer answerer) error {
		if asJSON, _ := cmd.Flags().GetBool("json"); asJSON && *explain {
			return usage(cmd, "give --json or --explain, not both")
		}
		words, err := bot.NewWords(*language)
		if err != nil {
			return err
		}
		words.Explain = *explain
		out := bufio.NewWriter(cmd.OutOrStdout())
		if err = answer(out, words); err == nil {
			return out.Flush()
		}
		// The library's own English is made for a terminal.
		_, english := errors.AsType[*games.InputError](err)
		if why := words.Refusal(err); why != "" && (!english || cmd.Flags().Changed("locale")) {
			return badInput{errors.New(why)}
		}
		return err
	}
}

// printer returns what writes an answer's lines, unless finding them failed.
func printer(out io.Writer) func(iter.Seq[string], error) error {
	return func(lines iter.Seq[string], err error) error {
		if err != nil {
			return err
		}
		for line := range lines {
			if _, err := io.WriteString(out, line+"\n"); err != nil {
				return err
			}
		}
		return nil
	}
}

package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games/cards"
)

const defaultLocale = "en-US"

// An answerer writes a subcommand's answer, in the language that was asked for.
type answerer func(out io.Writer, p *locale.Printer) error

// wordFlags are --locale and --explain, which say how an answer is worded.
type wordFlags struct {
	locale  string
	explain bool
}

func (f *wordFlags) addTo(cmd *cobra.Command, explainHelp string) {
	f.addLocaleTo(cmd)
	cmd.Flags().BoolVar(&f.explain, "explain", false, explainHelp)
}

func (f *wordFlags) addLocaleTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.locale, "locale", defaultLocale,
		"the language of text answers and refusals, as a Discord locale such as ja")
}

// run has an answer written in the language that the flags ask for.
func (f *wordFlags) run(cmd *cobra.Command, answer answerer) error {
	p, err := printerFor(f.locale)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	if err := answer(out, p); err != nil {
		return err
	}
	return out.Flush()
}

// printerFor returns the words of a Discord locale such as "ja". If Sente does not speak
// that, it returns English and an error.
func printerFor(language string) (*locale.Printer, error) {
	catalogue, _ := locale.Load() // they are built in, and a test loads them
	p := catalogue.For(language)
	base, _, _ := strings.Cut(language, "-")
	if p == catalogue.English && base != "en" {
		return p, badInput{fmt.Errorf("the locale %q is not one of: %s", language, strings.Join(locale.Tags(), ", "))}
	}
	return p, nil
}

// printText prints paragraphs without their Markdown.
func printText(out io.Writer, paragraphs ...string) error {
	_, err := fmt.Fprintln(out, discord.PlainText(discord.Join("\n\n", paragraphs...)))
	return err
}

// printCases prints any notes, and then a line for each of several cases.
func (f *wordFlags) printCases(out io.Writer, p *locale.Printer, cases kind.Cases) (err error) {
	if f.explain {
		return kind.ErrExplainOne
	}
	if cases.Notes != "" {
		err = printText(out, cases.Notes)
	}
	for i := 0; i < cases.Count && err == nil; i++ {
		err = printText(out, cases.Line(p, i))
	}
	return err
}

// printCards prints an answer about a position in cards, with its reasons if they were asked for.
func (f *wordFlags) printCards(out io.Writer, p *locale.Printer, answer string, s cards.State, table *cards.Table) error {
	if !f.explain {
		return printText(out, answer)
	}
	why, err := cardskind.Explanation(p, s, table)
	if err != nil {
		return err
	}
	return printText(out, answer, why)
}

package bot

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	endskind "github.com/sente-bot/sente/bot/internal/kind/ends"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games/cards"
	"github.com/sente-bot/sente/games/ends"
)

// Words gives the bot's answers as plain text, for people to read. Their wording
// may change between releases.
type Words struct {
	// Explain adds the reasons to an answer. Several cases are then refused.
	Explain bool
	p       *locale.Printer
}

// NewWords returns the words of a Discord locale such as "ja", which must be one that Sente speaks.
func NewWords(language string) (Words, error) {
	catalogue, err := locale.Load()
	if err != nil {
		return Words{}, err
	}

	p := catalogue.For(language)
	base, _, _ := strings.Cut(language, "-")
	fellBackToEnglish := p == catalogue.English && base != "en"
	if fellBackToEnglish {
		known := []string{"en"}
		for _, translation := range catalogue.Translations {
			known = append(known, translation.Tag)
		}
		return Words{}, badSetting(fmt.Sprintf("the locale %q is not one of: %s", language, strings.Join(known, ", ")))
	}
	return Words{p: p}, nil
}

// Ends says who wins each row that [ends.ReadCases] found, a paragraph at a time.
func (w Words) Ends(ctx context.Context, read ends.Input) (_ iter.Seq[string], err error) {
	if len(read.Rows) > 1 {
		return w.cases(endskind.Cases(w.p, read))
	}

	var why string
	if w.Explain {
		why, err = endskind.Explanation(ctx, w.p, read.Rows[0])
	}
	return plain(endskind.Text(w.p, read), why), err
}

// Notes says what was left out of a text, or kept in it though in doubt.
func (w Words) Notes(read ends.Input) string { return discord.PlainText(endskind.Notes(w.p, read)) }

// Cards says who wins after each history, from a table that covers them all. A
// history may leave out the cards played, if they are not known.
func (w Words) Cards(table *cards.Table, histories []cards.History) (iter.Seq[string], error) {
	if len(histories) > 1 {
		return w.cases(cardskind.Cases(w.p, table, histories))
	}

	history := histories[0]
	answer, err := table.Analyze(history.State)
	text := cardskind.Text(w.p, history.State, history.Played, answer)
	if err != nil || !w.Explain {
		return plain(text), err
	}

	why, err := cardskind.Explanation(w.p, history.State, table)
	return plain(text, why), err
}

// Strategy searches the table of a game's start for a rule to memorise.
func (w Words) Strategy(ctx context.Context, start cards.State, table *cards.Table) (iter.Seq[string], error) {
	rule, err := cardskind.Rule(ctx, w.p, start, table)
	if err != nil || !w.Explain {
		return plain(rule), err
	}

	why, err := cardskind.Explanation(w.p, start, table)
	return plain(rule, why), err
}

// Lesson teaches the odd-and-even rule of Ends, and where it fails.
func (w Words) Lesson(ctx context.Context) (iter.Seq[string], error) {
	text, err := endskind.Lesson(ctx, w.p, func(row []int64) string { return fmt.Sprint(row) })
	return plain(text), err
}

// Refusal words an error that is the asker's mistake. For any other it says nothing.
func (w Words) Refusal(err error) string {
	if why, ok := errors.AsType[*locale.Refusal](err); ok {
		return discord.PlainText(w.p.T(why.ID, why.Args...))
	}
	return discord.PlainText(view.InputError(w.p, err))
}

// Terminal words one of the command line's own messages, whose IDs are in the catalogues'
// section [cli] and may change between releases. The facts fill its placeholders.
func (w Words) Terminal(id string, facts map[string]string) string { return w.p.T(id, facts) }

// cases yields any notes, and then a line for each of several cases.
func (w Words) cases(c kind.Cases) (iter.Seq[string], error) {
	if w.Explain {
		return nil, kind.ErrExplainOne
	}
	return func(yield func(string) bool) {
		if c.Notes != "" && !yield(discord.PlainText(c.Notes)) {
			return
		}
		for i := range c.Count {
			if !yield(discord.PlainText(c.Line(w.p, i))) {
				return
			}
		}
	}, nil
}

// plain yields the paragraphs as one text, without Markdown.
func plain(paragraphs ...string) iter.Seq[string] {
	text := discord.PlainText(discord.Join("\n\n", paragraphs...))
	return slices.Values([]string{text})
}

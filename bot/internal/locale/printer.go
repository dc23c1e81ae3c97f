package locale

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
)

// Missing starts what a [Printer] gives for a message that it cannot word.
const Missing = "⟦missing⟧"

// A Printer words messages in one language.
type Printer struct {
	Tag       string
	catalogue *Catalogue
	localizer *i18n.Localizer
	parser    template.Parser
}

// Args fill a message's placeholders.
type Args map[string]string

// T words the message with this ID, and fills its placeholders from args.
func (p *Printer) T(id string, args ...Args) string {
	return p.localize(&i18n.LocalizeConfig{MessageID: id}, args)
}

// N words a message that has plural forms, with n as its placeholder N.
func (p *Printer) N(id string, n int, args ...Args) string {
	return p.localize(&i18n.LocalizeConfig{MessageID: id, PluralCount: n}, append(args, Args{"N": Int(n)}))
}

// Or lists alternatives, as in "A, 2 or 5".
func (p *Printer) Or(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return p.T("strategy.or", Args{"Most": strings.Join(items[:last], ", "), "Last": items[last]})
}

// Sentences joins whole sentences, as the language does.
func (p *Printer) Sentences(first, second string) string {
	return p.T("text.sentences", Args{"First": first, "Second": second})
}

// localize words a message by running its template.
func (p *Printer) localize(config *i18n.LocalizeConfig, args []Args) string {
	data := Args{}
	for _, a := range slices.Backward(args) { // the first that has a placeholder fills it
		maps.Copy(data, a)
	}
	config.TemplateData = data
	config.TemplateParser = p.parser
	text, _ := p.localizer.Localize(config) // on an error it falls back to English, if it can
	if text == "" {
		return Missing + config.MessageID
	}
	return text
}

// Int writes a number as plain digits in any language, so that it can be
// pasted back.
func Int[N int | int64 | uint64](n N) string {
	if n < 0 {
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatUint(uint64(n), 10)
}

// Quote makes a user's text inert: no Markdown, mention or link survives in a
// code span, and nothing in it can end the span.
func Quote(text string) string { return "`" + strings.ReplaceAll(text, "`", "ˋ") + "`" }

// A Refusal is an error that the user should see, in their own language.
type Refusal struct {
	ID   string
	Args []Args
}

// Refuse returns the refusal that a message words.
func Refuse(id string, args ...Args) error { return &Refusal{ID: id, Args: args} }

func (r *Refusal) Error() string { return r.ID }

// Package locale holds all the text that users of the bot see.
//
// Each file in catalogues is one language, named after its Discord locale, so
// a new language is one new file.
package locale

import (
	"embed"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

//go:embed catalogues/*.toml
var files embed.FS

// Missing starts what a [Printer] gives for a message that it cannot word.
const Missing = "⟦missing⟧"

// A Catalogue holds a printer for each language.
type Catalogue struct {
	English      *Printer
	Translations []*Printer
}

var placeholder = regexp.MustCompile(`{{\.(\w+)}}`)

// Load reads the embedded catalogues.
func Load() (*Catalogue, error) {
	entries, err := files.ReadDir("catalogues")
	if err != nil {
		return nil, err
	}
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)

	c := &Catalogue{}
	for _, entry := range entries {
		file, err := bundle.LoadMessageFileFS(files, path.Join("catalogues", entry.Name()))
		if err != nil {
			return nil, fmt.Errorf("catalogue %s: %w", entry.Name(), err)
		}

		tag := strings.TrimSuffix(entry.Name(), ".toml")
		p := &Printer{
			Tag:       tag,
			catalogue: c,
			localizer: i18n.NewLocalizer(bundle, tag),
			parser:    &template.TextParser{Option: "missingkey=error"},
			forms:     simpleForms(file.Messages),
		}
		if tag == "en" {
			c.English = p
		} else {
			c.Translations = append(c.Translations, p)
		}
	}
	return c, nil
}

// simpleForms cuts up each message that only fills in placeholders, into text and names
// by turns: "Hi {{.Name}}!" becomes "Hi ", "Name" and "!".
func simpleForms(messages []*i18n.Message) map[string][]string {
	const cut = "\x00"
	forms := map[string][]string{}
	for _, m := range messages {
		marked := placeholder.ReplaceAllString(m.Other, cut+"$1"+cut)
		needsTemplate := strings.Contains(marked, "{{")
		if !needsTemplate {
			forms[m.ID] = strings.Split(marked, cut)
		}
	}
	return forms
}

// For returns the printer for a Discord locale: English, if there is none.
func (c *Catalogue) For(tag string) *Printer {
	for _, p := range c.Translations {
		if p.Tag == tag {
			return p
		}
	}
	return c.English
}

// A Printer words messages in one language.
type Printer struct {
	Tag       string
	catalogue *Catalogue
	localizer *i18n.Localizer
	parser    template.Parser
	// forms holds, by ID, the messages that [simpleForms] has cut up. A board has a
	// dozen of them, and running their templates would slow every press.
	forms map[string][]string
}

// Args fill a message's placeholders.
type Args map[string]string

// T words the message with this ID, and fills its placeholders from args.
func (p *Printer) T(id string, args ...Args) string {
	form, simple := p.forms[id]
	if !simple {
		return p.localize(&i18n.LocalizeConfig{MessageID: id}, args)
	}

	var text strings.Builder
	for i, part := range form {
		isPlaceholder := i%2 == 1
		if !isPlaceholder {
			text.WriteString(part)
			continue
		}
		value, ok := lookUp(args, part)
		if !ok {
			return Missing + id
		}
		text.WriteString(value)
	}
	return text.String()
}

// lookUp returns a placeholder's value, from the first of args that has it.
func lookUp(args []Args, name string) (string, bool) {
	for _, a := range args {
		if value, ok := a[name]; ok {
			return value, true
		}
	}
	return "", false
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

// localize words a message by running its template.
func (p *Printer) localize(config *i18n.LocalizeConfig, args []Args) string {
	data := Args{}
	for _, a := range args {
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

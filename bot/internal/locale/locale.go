// Package locale holds all the text that users of the bot see.
//
// Each file in catalogues is one language, named after its Discord locale, so
// a new language is one new file.
package locale

import (
	"embed"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

//go:embed catalogues/*.toml
var files embed.FS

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

// Package locale holds all the text that users of the bot see.
//
// Each file in catalogues is one language, named after its Discord locale, so
// a new language is one new file.
package locale

import (
	"embed"
	"fmt"
	"path"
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
		_, err := bundle.LoadMessageFileFS(files, path.Join("catalogues", entry.Name()))
		if err != nil {
			return nil, fmt.Errorf("catalogue %s: %w", entry.Name(), err)
		}

		tag := strings.TrimSuffix(entry.Name(), ".toml")
		p := &Printer{
			Tag:       tag,
			catalogue: c,
			localizer: i18n.NewLocalizer(bundle, tag),
			parser:    &template.TextParser{Option: "missingkey=error"},
		}
		if tag == "en" {
			c.English = p
		} else {
			c.Translations = append(c.Translations, p)
		}
	}
	return c, nil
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

// Tags returns the Discord locale of each catalogue.
func Tags() (tags []string) {
	entries, _ := files.ReadDir("catalogues") // it is embedded, and Load would have failed
	for _, entry := range entries {
		tags = append(tags, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	return tags
}

// NameOf returns what a language calls itself, so that its speakers can find it.
func (p *Printer) NameOf(tag string) string { return p.catalogue.For(tag).T("settings.own_name") }

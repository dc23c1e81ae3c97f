package locale

import "strings"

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

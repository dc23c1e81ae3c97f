// Package markup writes Discord's Markdown.
package markup

import (
	"regexp"
	"slices"
	"strings"
)

// Width is how many columns of a code block a narrow phone shows.
const Width = 30

// Lines joins those that are not empty.
func Lines(all ...string) string { return Join("\n", all...) }

// Join joins the parts that are not empty.
func Join(separator string, all ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(s string) bool { return s == "" }), separator)
}

// When returns text if the condition holds, for use in [Lines] and [Join].
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// Bold is bold text.
func Bold(text string) string { return "**" + text + "**" }

// Small is grey subtext.
func Small(text string) string {
	return When(text != "", "-# "+strings.ReplaceAll(text, "\n", "\n-# "))
}

var marks = regexp.MustCompile("(?m)`[^`]*`|\\*\\*|^-#? ")

// Plain turns a message into text for a terminal.
func Plain(text string) string {
	return marks.ReplaceAllStringFunc(text, func(mark string) string {
		return When(mark[0] == '`', `"`+strings.Trim(mark, "`")+`"`)
	})
}

// Block returns items as a code block, with gap between them, wrapped to Width.
func Block(items []string, gap string) string {
	var b strings.Builder
	b.WriteString("```")
	column := Width
	for _, item := range items {
		if width := len([]rune(item)); column+len(gap)+width > Width {
			b.WriteString("\n" + item)
			column = width
		} else {
			b.WriteString(gap + item)
			column += len(gap) + width
		}
	}
	return b.String() + "\n```"
}

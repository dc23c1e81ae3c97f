package discord

import (
	"regexp"
	"slices"
	"strings"
)

// PhoneWidth is how many columns of a code block a narrow phone shows.
const PhoneWidth = 30

// Lines puts each text that is not empty on a line of its own.
func Lines(all ...string) string { return Join("\n", all...) }

// Join joins the parts that are not empty.
func Join(separator string, all ...string) string {
	kept := slices.DeleteFunc(slices.Clone(all), func(part string) bool { return part == "" })
	return strings.Join(kept, separator)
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
	if text == "" {
		return ""
	}
	return "-# " + strings.ReplaceAll(text, "\n", "\n-# ")
}

// marks matches a code span, either end of bold text, or the start of a bullet or of subtext.
var marks = regexp.MustCompile("(?m)`[^`]*`|\\*\\*|^-#? ")

// PlainText turns a message into text for a terminal. Code spans get quotes, and other marks go.
func PlainText(text string) string {
	return marks.ReplaceAllStringFunc(text, func(mark string) string {
		if strings.HasPrefix(mark, "`") {
			return `"` + strings.Trim(mark, "`") + `"`
		}
		return ""
	})
}

// CodeBlock returns items as a code block, with gap between them, wrapped to Width.
func CodeBlock(items []string, gap string) string {
	var b strings.Builder
	b.WriteString("```")
	column := PhoneWidth // so that the first item starts a line
	for _, item := range items {
		width := len([]rune(item))
		if column+len(gap)+width > PhoneWidth {
			b.WriteString("\n" + item)
			column = width
		} else {
			b.WriteString(gap + item)
			column += len(gap) + width
		}
	}
	return b.String() + "\n```"
}

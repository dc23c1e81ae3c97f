package discord

import (
	"strings"
	"testing"
)

func TestName(t *testing.T) {
	for _, tt := range []struct{ name, given, want string }{
		{"Markdown, mentions and emojis stay inside the span", "**a** <@1> :x: \\", "`**a** <@1> :x: \\`"},
		{"nothing ends the span", "a` [b](c) `", "`aˋ [b](c) ˋ`"},
		{"an invite is no address", "discord.gg/abc", "`discord.gg∕abc`"},
		{"it is one line", " a\r\n# b\u2028c\x00\x1b ", "`a # b c`"},
		{"bidi controls go", "a\u202eb\u2066\u200f", "`ab`"},
		{"right-to-left script is kept from its neighbours", "דן", "\u2068`דן`\u2069"},
		{"joined emojis stay joined", "👩\u200d💻", "`👩\u200d💻`"},
		{"an invisible name is none", "\u200b \u200d", ""},
		{"so is one of fillers", "\u3164\u115f \u1160\uffa0", ""},
		{"or of blank symbols", "\u2800\U0001d159", ""},
		{"or of marks with nothing to sit on", "\ufe0f\u034f\u17b5\u0301", ""},
		{"or one that is blank as far as it is shown", strings.Repeat("\u2800", 32) + "a", ""},
		{"a blank beside a letter stays", "a\u2800b", "`a\u2800b`"},
		{"length counts as Discord does", strings.Repeat("😀", 32), "`" + strings.Repeat("😀", 16) + "`"},
	} {
		if got := InertName(tt.given); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

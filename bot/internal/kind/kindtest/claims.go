package kindtest

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// Claims maps each English sentence that a reason may hold to a check of what it says.
// In a key, a number or a card is #, a list of them is ##, and the name of a move of Ends
// is "# (#)". Said holds those numbers, with 1 for an ace, 0 for left and 1 for right.
//
// A check is given a C, in which the sentences of one text pass on what they are about.
type Claims[C any] map[string]func(about C, said []int64) bool

// A Checker reads reasons as a player would, and knows nothing of how they were made.
type Checker[C any] struct {
	t         *testing.T
	claims    Claims[C]
	catalogue *locale.Catalogue
	seen      map[string]int
}

// NewChecker returns a checker of these claims.
func NewChecker[C any](t *testing.T, claims Claims[C]) *Checker[C] {
	return &Checker[C]{t: t, claims: claims, catalogue: Must(locale.Load()), seen: map[string]int{}}
}

// Check fails the test unless the English text has a sentence, and each is a known claim
// that holds. The first time that it meets one, it checks that every translation
// gives the same numbers.
func (c *Checker[C]) Check(about C, word func(*locale.Printer) string) {
	c.t.Helper()
	text := word(c.catalogue.English)
	sentences := sentence.FindAllString(discord.PlainText(text), -1)
	if len(sentences) == 0 {
		c.t.Fatalf("there is no reason for %+v", about)
	}

	for _, one := range sentences {
		shape, said := extractNumbers(strings.TrimSpace(one))
		holds, known := c.claims[shape]
		if !known {
			c.t.Fatalf("no check knows the claim %q", shape)
		}
		if !holds(about, said) {
			c.t.Fatalf("%q is not true of %+v, in:\n%s", one, about, text)
		}
		c.seen[shape]++
		if c.seen[shape] == 1 {
			c.checkTranslations(text, word)
		}
	}
}

func (c *Checker[C]) checkTranslations(text string, word func(*locale.Printer) string) {
	for _, other := range c.catalogue.Translations {
		translated := word(other)
		for _, n := range number.FindAllString(text, -1) {
			isArticle := n == "A" && strings.Contains(text, "A peak")
			if !isArticle && !slices.Contains(number.FindAllString(translated, -1), n) {
				c.t.Errorf("%q lacks the %s of %q", translated, n, text)
			}
		}
	}
}

// CheckAllMet is [Checker.CheckMet] for every claim.
func (c *Checker[C]) CheckAllMet() {
	c.t.Helper()
	c.CheckMet(slices.Collect(maps.Keys(c.claims))...)
}

// CheckMet fails the test if one of these claims never came up, and so was never put to the test.
func (c *Checker[C]) CheckMet(shapes ...string) {
	c.t.Helper()
	for _, shape := range shapes {
		if c.seen[shape] == 0 {
			c.t.Errorf("%q never came up", shape)
		}
	}
	c.t.Logf("the claims that were checked: %v", c.seen)
}

// extractNumbers returns a sentence's key in [Claims], and what it said.
func extractNumbers(text string) (shape string, said []int64) {
	text = strings.NewReplacer("(left)", "(0)", "(right)", "(1)", "A peak", "a peak").Replace(text)
	shape = number.ReplaceAllStringFunc(text, func(found string) string {
		if found == "A" {
			found = "1"
		}
		said = append(said, Must(strconv.ParseInt(found, 10, 64)))
		return "#"
	})
	return list.ReplaceAllString(shape, "##"), said
}

var (
	sentence = regexp.MustCompile(`[^.]+\.`)
	number   = regexp.MustCompile(`-?\d+|\bA\b`)
	list     = regexp.MustCompile(`#((, |→| or )#)+|"#(, #)*"`)
)

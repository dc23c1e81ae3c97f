package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A form is one way in which a program may print its answers.
type form struct {
	name string
	// word puts a result as the form does, and read puts what was printed in the same words, or returns "".
	word func(Case, result) string
	read func(Case, string) string
	// skipsPrompts takes only what follows a prompt, and leaves out lines of mere words above the answers.
	skipsPrompts bool
}

var (
	integer        = regexp.MustCompile(`-?\d+(\.\d+)?`)
	token          = regexp.MustCompile(`-?\d+(\.\d+)*|\pL+`)
	numberedPlayer = regexp.MustCompile(`(?i)\bplayer ?[12]\b`)
	verdict        = regexp.MustCompile(`(?i)\b(true|false|second|wins?|won|winner|loses?|lost)\b`)
	prompt         = regexp.MustCompile(`^.*([:?>]|\pL =)`)
)

// withPrompts returns the forms with a name, or all for "", each also as a program that prompts would print it.
func withPrompts(name string, all ...form) (forms []form, err error) {
	var names []string
	for _, f := range all {
		names = append(names, f.name)
		if name == "" || name == f.name {
			forms = append(forms, f)
			f.skipsPrompts = true
			forms = append(forms, f)
		}
	}
	if forms == nil {
		return nil, fmt.Errorf("--prints is one of: %s", strings.Join(names, ", "))
	}
	return forms, nil
}

// figures is a form of whole numbers, among any words.
func figures(name string, of func(result) []int64) form {
	return form{
		name: name,
		word: func(_ Case, r result) string { return spaced(of(r)) },
		read: func(_ Case, text string) string {
			numbers := integer.FindAllString(numberedPlayer.ReplaceAllString(text, ""), -1)
			for i, n := range numbers {
				if whole, fraction, _ := strings.Cut(n, "."); strings.Trim(fraction, "0") == "" { // as Python's / prints it
					numbers[i] = whole
				}
			}
			return strings.Join(numbers, " ")
		},
	}
}

func spaced(numbers []int64) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

func winnerForm() form {
	return form{
		name: "winner",
		word: func(_ Case, r result) string { return winnerName(r.firstWins) },
		read: func(_ Case, text string) string { return readWinner(text) },
	}
}

func winnerName(firstWins bool) string {
	if firstWins {
		return "first"
	}
	return "second"
}

// readWinner understands "true", "B", "Player 2 wins", "first player loses" and their kin.
// It declines a text with other numbers, which would go unchecked.
func readWinner(text string) string {
	words := token.FindAllString(strings.ToLower(text), -1)
	has := func(list string) bool {
		return slices.ContainsFunc(strings.Fields(list), func(word string) bool { return slices.Contains(words, word) })
	}
	first, second := has("true yes first a alice one 1"), has("false no second b bob two 2 0 -1")
	wins, loses := has("win wins won"), has("lose loses lost loss")
	isFigure := func(word string) bool {
		return integer.MatchString(word) &&
			!slices.Contains([]string{"-1", "0", "1", "2"}, word)
	}
	if first && second || !first && !second && wins == loses || slices.ContainsFunc(words, isFigure) {
		return ""
	}
	negated := has("not cannot doesn")
	return winnerName((second == loses) != negated)
}

// namesWrongWinner reports whether the words around an answer's figures say that the loser wins.
func namesWrongWinner(text string, r result) bool {
	text = numberedPlayer.ReplaceAllStringFunc(text,
		func(player string) string { return winnerName(strings.HasSuffix(player, "1")) })
	words := integer.ReplaceAllString(text, "")
	return verdict.MatchString(words) && readWinner(words) == winnerName(!r.firstWins)
}

// answers splits a run's output into one text for each case, as far as it goes.
func (f form) answers(t trial) (lines []string) {
	for line := range strings.Lines(t.Output) {
		if f.skipsPrompts && !verdict.MatchString(prompt.FindString(line)) {
			line = prompt.ReplaceAllString(line, "")
		}
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	for f.skipsPrompts && len(lines) > len(t.cases) && !integer.MatchString(lines[0]) && !verdict.MatchString(lines[0]) {
		lines = lines[1:]
	}
	if len(t.cases) == 1 {
		return []string{strings.Join(lines, " ")}
	}
	return lines
}

// fits reports whether a run printed just what a model gives.
func (f form) fits(t trial, m model) bool {
	return len(f.answers(t)) == len(t.cases) && f.score(t, m) == len(t.cases)*rightAnswer
}

// rightAnswer is what [form.score] counts for one.
const rightAnswer = 3

// score says how well a run fits. A wrong winner counts for a little if it is in words, which can mean nothing else.
func (f form) score(t trial, m model) (score int) {
	if t.Ending != Exited {
		return 0
	}
	answers := f.answers(t)
	for i, text := range answers[:min(len(answers), len(t.cases))] {
		c := t.cases[i]
		switch got := f.read(c, text); {
		case got == f.word(c, m(c)) && !namesWrongWinner(text, m(c)):
			score += rightAnswer
		case got != "" && !integer.MatchString(text):
			score++
		}
	}
	if len(answers) == 1 && len(t.cases) > 1 { // it has read only one case, which says as much as can be known
		return min(score*len(t.cases), len(t.cases)*rightAnswer-1)
	}
	return score
}

func (f form) wanted(cases batch, m model) string {
	var lines []string
	for _, c := range cases {
		lines = append(lines, f.word(c, m(c)))
	}
	return strings.Join(lines, "\n")
}

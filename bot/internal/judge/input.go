package judge

import (
	"fmt"
	"slices"
	"strings"
)

// casesInRun is how many cases a program gets at once, if it reads several.
const casesInRun = 10

// Options are what both games ask about a program.
type Options struct {
	Reads  string // the form of its input; "" for the judges' usual one
	Prints string // the form of its output; "" to work that out
	Seed   uint64
}

// A layout is a form of input.
type layout struct {
	name    string
	several bool // it gives a run several cases
	write   func(batch) string
}

// eachCase writes a batch with the same text for each of its cases.
func eachCase(write func(Case) string) func(batch) string {
	return func(cases batch) (text string) {
		for _, c := range cases {
			text += write(c) + "\n"
		}
		return text
	}
}

// commonLayouts are the forms that are alike in both games, and the one that puts the number of cases before a game's usual form.
func commonLayouts(usual func(batch) string) []layout {
	return []layout{
		{name: "row", write: eachCase(func(c Case) string { return spaced(c) })},
		{name: "list", write: eachCase(func(c Case) string { return "[" + strings.ReplaceAll(spaced(c), " ", ", ") + "]" })},
		{name: "cases", several: true, write: func(cases batch) string { return fmt.Sprintln(len(cases)) + usual(cases) }},
	}
}

// lay sets a problem's input to the layout with a name, or else to the first, and divides its cases into runs.
func (p *Problem) lay(name string, layouts []layout, samples, cases []Case) error {
	i := slices.IndexFunc(layouts, func(l layout) bool { return l.name == name || name == "" })
	if i < 0 {
		var names []string
		for _, l := range layouts {
			names = append(names, l.name)
		}
		return fmt.Errorf("--reads is one of: %s", strings.Join(names, ", "))
	}

	size := 1
	if layouts[i].several {
		size = casesInRun
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return len(a) - len(b) })
	p.input = layouts[i].write
	p.samples = slices.Collect(slices.Chunk(batch(samples), size))
	p.batches = slices.Collect(slices.Chunk(batch(cases), size))
	return nil
}

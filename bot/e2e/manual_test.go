package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sente-bot/sente/bot/cli"
	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/games/ends"
)

func TestTheCommandReferenceListsWhatIsRegistered(t *testing.T) {
	h := start(t)
	registered := map[string]string{}
	var add func(name string, c standin.Command)
	add = func(name string, c standin.Command) {
		var options []string
		for _, o := range c.Options {
			if o.Type == standin.Subcommand {
				add(name+" "+o.Name, o)
			} else {
				options = append(options, "`"+o.Name+"`")
			}
		}
		if len(options) == len(c.Options) {
			registered[name] = strings.Join(options, " ")
		}
		if c.Type != standin.MessageCommand && c.Descriptions["ja"] == "" {
			t.Errorf("%s has no Japanese description", name)
		}
	}
	for _, c := range h.server.Commands(0) {
		if c.Type == standin.SlashCommand {
			c.Name = "/" + c.Name
		}
		add(c.Name, c)
	}

	listed := map[string]string{}
	table, _, _ := strings.Cut(string(Must(os.ReadFile("../../docs/commands.md"))), "\n## ")
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\|(.*?)\\|").FindAllStringSubmatch(table, -1) {
		listed[row[1]] = strings.TrimSpace(row[2])
	}
	if diff := cmp.Diff(registered, listed); diff != "" {
		t.Errorf("docs/commands.md differs from what is registered:\n%s", diff)
	}
}

// manualPages returns the text of the README and of each page in docs, by its path.
func manualPages() map[string]string {
	pages := map[string]string{}
	for _, path := range append(Must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		pages[path] = string(Must(os.ReadFile(path)))
	}
	return pages
}

// The examples of the command line are run by a test in bot/cli.
func TestTheManualShowsRealSessions(t *testing.T) {
	sessions := 0
	for path, text := range manualPages() {
		for _, block := range regexp.MustCompile("(?s)```text\n(you> .*?)```").FindAllStringSubmatch(text, -1) {
			var input, output strings.Builder
			for _, typed := range regexp.MustCompile(`(?m)^you> (.*\n)`).FindAllStringSubmatch(block[1], -1) {
				input.WriteString(typed[1])
			}
			Must(0, cli.Try(t.Context(), cli.TryConfig{In: strings.NewReader(input.String()), Out: &output}))
			if !strings.HasSuffix(output.String(), block[1]) {
				t.Errorf("the session in %s is now:\n%s", path, output.String())
			}
			sessions++
		}
	}
	equal(t, "some session was found", sessions > 0, true)
}

func TestEachPasteInTheManualReadsAsItSays(t *testing.T) {
	_, section, _ := strings.Cut(manualPages()["../../docs/learning.md"], "### Pasting a row")
	section, _, _ = strings.Cut(section, "\n## ")
	examples := regexp.MustCompile("(?m)^\\|[^|]+\\| `(.+)` \\|$").FindAllStringSubmatch(section, -1)
	equal(t, "examples", len(examples), 10)
	for _, example := range examples {
		read, err := ends.ReadCases(strings.NewReader(strings.ReplaceAll(example[1], "⏎", "\n")), ends.ReadOptions{})
		if err != nil || !slices.Equal(slices.Concat(read.Rows...), []int64{8, 15, 3, 7}) {
			t.Errorf("%s reads as %v, %v", example[1], slices.Concat(read.Rows...), err)
		}
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	pages := manualPages()
	for path, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]*)#?([^):]*)\)`).FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(path), link[1]))
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", "[ -]") + `$`)
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !heading.MatchString(pages[target]) {
				t.Errorf("%s has the dead link %s", path, link[0])
			}
		}
	}
}

func TestTheManualsGoExamplePrintsWhatItSays(t *testing.T) {
	t.Parallel()
	_, rest, _ := strings.Cut(string(Must(os.ReadFile("../../docs/learning.md"))), "```go\n")
	program, _, _ := strings.Cut(rest, "```")
	printed, err := exec.CommandContext(t.Context(), "go", "run", tempFile(t, "main.go", program)).CombinedOutput()
	if err != nil || !strings.Contains(program, "// prints "+string(printed)) {
		t.Errorf("it printed %s, %v", printed, err)
	}
}

package bot

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sente-bot/sente/bot/internal/try/standin"
	. "github.com/sente-bot/sente/bot/internal/try/standin/standintest"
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
	table, _, _ := strings.Cut(string(Must(os.ReadFile("../docs/commands.md"))), "\n## ")
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\|(.*?)\\|").FindAllStringSubmatch(table, -1) {
		listed[row[1]] = strings.TrimSpace(row[2])
	}
	if diff := cmp.Diff(registered, listed); diff != "" {
		t.Errorf("docs/commands.md differs from what is registered:\n%s", diff)
	}
}

func TestTheReadmeShowsARealSession(t *testing.T) {
	session := regexp.MustCompile("(?s)```text\n(you> .*?)```").FindSubmatch(Must(os.ReadFile("../README.md")))[1]
	var input, output strings.Builder
	for _, typed := range regexp.MustCompile(`(?m)^you> (.*\n)`).FindAllSubmatch(session, -1) {
		input.Write(typed[1])
	}
	Must(0, Try(t.Context(), TryConfig{In: strings.NewReader(input.String()), Out: &output}))
	if !strings.HasSuffix(output.String(), string(session)) {
		t.Errorf("the session is now:\n%s", output.String())
	}
}

package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sente-bot/sente/bot/internal/store"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sente": func() { os.Exit(Run()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// "exits N PATTERN ARGS…" wants status N, and one line that matches on standard error.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			failure, _ := errors.AsType[*exec.ExitError](ts.Exec("sente", args[2:]...))
			if failure == nil || strconv.Itoa(failure.ExitCode()) != args[0] {
				ts.Fatalf("got %v, want status %s", failure, args[0])
			}
			stderr := ts.ReadFile("stderr")
			if strings.Count(stderr, "\n") != 1 || !regexp.MustCompile(args[1]).MatchString(stderr) || ts.ReadFile("stdout") != "" {
				ts.Fatalf("want only one line, matching %q", args[1])
			}
		},
	}})
}

// TestTheManualShowsRealOutput runs each "$ sente" line in a console block.
func TestTheManualShowsRealOutput(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	examples := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			if !strings.HasPrefix(block[1], "$ sente ") {
				t.Errorf("%s has a console example that is not of sente, and so cannot be run:\n%s", page, block[1])
			}
			for _, example := range strings.Split(block[1], "$ sente ")[1:] {
				line, want, _ := strings.Cut(example, "\n")
				var args []string
				for _, arg := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
					args = append(args, strings.Trim(arg, "'"))
				}
				if got, _ := exec.CommandContext(t.Context(), "sente", args...).CombinedOutput(); string(got) != want {
					t.Errorf("%s: sente %s prints:\n%s", page, line, got)
				}
				examples++
			}
		}
	}
	if examples < 4 {
		t.Errorf("found only %d examples", examples)
	}
}

func TestProgressShowsOnlyOnceItHasTakenASecond(t *testing.T) {
	var screen bytes.Buffer
	now := time.Now()
	p := &progress{out: io.Discard, screen: &screen, total: 4 << 20, now: func() time.Time { return now }, shown: now}
	for _, want := range []string{"", "\r50.0% of 4 MB"} {
		fmt.Fprint(p, strings.Repeat("x", 1<<20))
		if screen.String() != want {
			t.Errorf("got %q, want %q", screen.String(), want)
		}
		now = now.Add(time.Second)
	}
}

func TestDotEnvAsWindowsSavesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DISCORD_TOKEN", "")
	t.Setenv("DATABASE_URL", "from-environment.db")
	const file = "DISCORD_TOKEN=abc\r\nDATABASE_URL=from-file.db\r\n"
	for _, saved := range []string{file, "\ufeff" + file, "\xff\xfe" + strings.Join(strings.Split(file, ""), "\x00") + "\x00"} {
		if err := os.WriteFile(".env", []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if config, err := loadSettings(io.Discard); err != nil || config.Token != "abc" || config.DatabaseURL != "from-environment.db" {
			t.Errorf("%q: got %+v, %v", saved, config, err)
		}
	}
}

func TestALargeTableSaysFirstHowLargeItWillBe(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // so that it stops before it lists anything
	var warning bytes.Buffer
	root := newRoot()
	root.SetArgs([]string{"table", "--ranks", "13", "--limit", "182"})
	root.SetOut(io.Discard)
	root.SetErr(&warning)

	if err := root.ExecuteContext(ctx); !errors.Is(err, context.Canceled) || !regexp.MustCompile(`\d{5} MB`).Match(warning.Bytes()) {
		t.Errorf("got %v, after %q", err, &warning)
	}
}

func TestARestoreSaysOnlyWhatApplies(t *testing.T) {
	all := store.Restored{Kept: "old.db", Stopped: 2, Upgraded: true, Unknown: errors.New("it was lost")}
	var full, plain bytes.Buffer
	printRestored(&full, "backup.db", all)
	printRestored(&plain, "backup.db", store.Restored{})
	for _, part := range []string{"old.db", "no result: 2", "An older Sente cannot", "because it was lost"} {
		if !strings.Contains(full.String(), part) || strings.Contains(plain.String(), part) {
			t.Errorf("%q: got\n%s\nand\n%s", part, &full, &plain)
		}
	}
}

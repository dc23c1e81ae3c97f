package cli

import (
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestDotEnvExpandsAsTheExampleSays(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DATABASE_URL", "")
	for written, want := range map[string]string{`a$B1\nc`: `a\nc`, `"a$B1\nc"`: "a\nc", `'a$B1\nc'`: `a$B1\nc`} {
		if err := os.WriteFile(".env", []byte("DATABASE_URL="+written), 0o600); err != nil {
			t.Fatal(err)
		}
		if config, err := loadSettings(io.Discard); err != nil || config.DatabaseURL != want {
			t.Errorf("%s: got %q, %v", written, config.DatabaseURL, err)
		}
	}
}

func TestTheExampleListsEverySettingAndWarnsOfExpansion(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	wanted := []string{"single quotes", `\n`, "$NAME"}
	for _, setting := range regexp.MustCompile(`get\("(\w+)"\)`).FindAllStringSubmatch(read("settings.go"), -1) {
		wanted = append(wanted, setting[1]+"=")
	}
	for _, want := range wanted {
		if !strings.Contains(read("../../.env.example"), want) {
			t.Errorf(".env.example lacks %s", want)
		}
	}
}

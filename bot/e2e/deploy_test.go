//go:build linux

package e2e

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/discord"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// recipe returns the commands that follow a line of the operator's manual.
func recipe(t *testing.T, after string) string {
	t.Helper()
	page := string(Must(os.ReadFile("../../docs/operating.md")))
	found := regexp.MustCompile("(?s)" + after + "\n\n```sh\n(.*?)```").FindStringSubmatch(page)
	if found == nil {
		t.Fatalf("no recipe follows %q", after)
	}
	return found[1]
}

func unitFile() string { return string(Must(os.ReadFile("../../deploy/sente.service"))) }

// runScript runs a script in a folder, with some programs replaced by scripts of one line.
func runScript(t *testing.T, folder, script string, standIns map[string]string) string {
	t.Helper()
	programs := t.TempDir()
	for name, line := range standIns {
		// A script that is written from here could not be run while another test's
		// new process still had it open, so a shell writes it.
		write := exec.CommandContext(t.Context(), "sh", "-c", `cat >"$0" && chmod +x "$0"`, filepath.Join(programs, name))
		write.Stdin = strings.NewReader("#!/bin/sh\n" + line + "\n")
		Must(0, write.Run())
	}

	shell := exec.CommandContext(t.Context(), "sh", "-ec", script)
	shell.Dir = folder
	shell.Env = []string{"PATH=" + programs + ":" + os.Getenv("PATH")}
	output, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v in:\n%s\n%s", err, script, output)
	}
	return string(output)
}

func TestSupervisorsOutwaitTheLongestStop(t *testing.T) {
	for setting, text := range map[string]string{
		"TimeoutStopSec":     unitFile(),
		"--stop-timeout":     recipe(t, "### With Docker"),
		"stop_grace_period:": string(Must(os.ReadFile("../../deploy/compose.yaml"))),
	} {
		found := regexp.MustCompile(setting + `[= ](\d+)`).FindStringSubmatch(text)
		if found == nil || time.Duration(Must(strconv.Atoi(found[1])))*time.Second <= discord.StopLimit+bot.LastPostsTime {
			t.Errorf("%s is missing or too short in:\n%s", setting, text)
		}
	}
}

func TestTheContainerComesBackAfterAReboot(t *testing.T) {
	equal(t, "it restarts unless it is stopped", strings.Contains(recipe(t, "### With Docker"), "--restart unless-stopped"), true)
}

func TestTheUnitKeepsTheSettingsThatTheManualReliesOn(t *testing.T) {
	for why, want := range map[string]string{
		"it restarts after a failure":      "Restart=on-failure",
		"but not after a wrong setting":    "RestartPreventExitStatus=2",
		"it waits two minutes":             "RestartSec=120",
		"it is not root":                   "DynamicUser=yes",
		"sente-admin can share its user":   "User=sente",
		"it reads its settings":            "LoadCredential=sente.env:/etc/sente.env",
		"it has a folder":                  "StateDirectory=sente",
		"which is private":                 "StateDirectoryMode=0700",
		"and holds the database":           "WorkingDirectory=/var/lib/sente",
		"it leaves no core with the token": "LimitCORE=0",
		"it comes back after a reboot":     "WantedBy=multi-user.target",
	} {
		key, _, _ := strings.Cut(want, "=")
		found := regexp.MustCompile(`(?m)^`+key+`=.*`).FindAllString(unitFile(), -1)
		equal(t, why, strings.Join(found, ", "), want) // a second line would override the first
	}
}

func TestTheImagesUserOwnsItsVolume(t *testing.T) {
	image := string(Must(os.ReadFile("../../Dockerfile")))
	user := regexp.MustCompile(`(?m)^USER (.*)`).FindStringSubmatch(image)
	if user == nil {
		t.Fatal("the image runs as root")
	}

	equal(t, "that user owns the volume", strings.Contains(image, "--chown="+user[1]+" /data /data"), true)
}

func TestThePostgresRecipeLogsNoPasswordAndMakesItsUserTheOwner(t *testing.T) {
	output := runScript(t, t.TempDir(), recipe(t, "in place of `sente`:"), map[string]string{
		"createdb": `echo "$@"`,
		"sente":    `echo "$2"`,
	})
	created, copied, _ := strings.Cut(strings.TrimSpace(output), "\n")
	target := Must(url.Parse(copied))

	_, hasPassword := target.User.Password()
	equal(t, "the URL has a password", hasPassword, false)
	// Since PostgreSQL 15, only a database's owner may create tables in it.
	equal(t, "what createdb is given", created, "-O "+target.User.Username()+" "+strings.TrimPrefix(target.Path, "/"))
}

func TestTheManualChangesSettingsWhereTheyAreRead(t *testing.T) {
	_, section, _ := strings.Cut(string(Must(os.ReadFile("../../docs/operating.md"))), "\n## Settings\n")
	section, _, _ = strings.Cut(section, "\n## ")
	file := regexp.MustCompile(`LoadCredential=sente.env:(.*)`).FindStringSubmatch(unitFile())[1]

	// A container that is only restarted keeps its old settings.
	for _, step := range []string{file, "systemctl restart sente", "docker rm sente"} {
		equal(t, "it names "+step, strings.Contains(section, step), true)
	}
}

func TestSenteAdminRunsAsTheUnitDoes(t *testing.T) {
	output := runScript(t, "../../deploy", "./sente-admin backup 'my file'", map[string]string{"systemd-run": `printf '%s\n' "$@"`})
	args := strings.Split(strings.TrimSpace(output), "\n")

	shared := regexp.MustCompile(`(?m)^(LoadCredential|DynamicUser|User|StateDirectory\w*|WorkingDirectory)=.*`)
	for _, setting := range shared.FindAllString(unitFile(), -1) {
		equal(t, "it has "+setting, slices.Contains(args, "--property="+setting), true)
	}
	binary := regexp.MustCompile(`ExecStart=(.*)`).FindStringSubmatch(unitFile())[1]
	equal(t, "its command", strings.Join(args[len(args)-3:], ","), binary+",backup,my file")
}

func TestSenteAdminRefusesAFolderThatWouldVanish(t *testing.T) {
	for _, args := range []string{"backup /tmp/x.db", "backup //tmp/x", "backup -- /var/tmp/x", "restore ../../../../tmp/x", "backup /dev/shm/x"} {
		output := runScript(t, "../../deploy", "./sente-admin "+args+" || echo status $?", map[string]string{"systemd-run": "echo ran"})
		equal(t, args+" is refused, in "+output, strings.Contains(output, "temporary folders") && strings.HasSuffix(output, "status 2\n"), true)
	}
}

func TestTheSystemdRecipeBringsBackAGame(t *testing.T) {
	private, home := t.TempDir(), t.TempDir()
	state := filepath.Join(home, "state")
	Must(0, os.Symlink(private, state)) // as systemd does for a dynamic user
	follow := func(after string) {
		runScript(t, home, strings.ReplaceAll(recipe(t, after), "2026-12-31", "2027-03-01"), map[string]string{
			"sudo":        `exec "$@"`,
			"systemctl":   "",
			"sente-admin": "cd " + state + " && exec " + buildSente(t) + ` "$@"`,
		})
	}

	database := filepath.Join(state, "sente.db")
	h := start(t, on(database))
	board := h.say(h.alice, trap).message()
	h.Background.Backups.Do(t.Context())
	h.press(h.alice, board, "Resign")
	h.stop()

	follow("To restore under systemd:")
	restored := Must(os.Stat(database))
	equal(t, "its mode", restored.Mode().Perm(), 0o600)
	h.boot()
	equal(t, "the game is over", h.match(board).Over(), false)
}

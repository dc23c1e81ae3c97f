package store

import (
	"bytes"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

// made returns a database that has been opened and closed.
func made(tb testing.TB, url string) string {
	Must(0, Must(Open(tb.Context(), url)).Close())
	return url
}

func firstRelease(tb testing.TB) string {
	return storetest.CopyOf(tb, "../../testdata/releases/1/sente.sqlite")
}

// listen returns a loopback address that lets clients in, and says nothing.
func listen(tb testing.TB) net.Listener {
	listener := Must(new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0"))
	tb.Cleanup(func() { _ = listener.Close() })
	return listener
}

func wantError(tb testing.TB, err error, part string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "hunter2") {
		tb.Errorf("got %v, want %q and no password", err, part)
	}
}

func TestAnOddNameOpensOnlyIfItExists(t *testing.T) {
	saved := Must(os.ReadFile(firstRelease(t)))
	t.Chdir(t.TempDir())
	for name, want := range map[string]string{"sqlite:games.db": "takes no sqlite:", "file:games.db": "takes no sqlite:", `"games.db"`: "quotes"} {
		_, err := Open(t.Context(), name)
		wantError(t, err, want)
		if files := Must(os.ReadDir(".")); len(files) > 0 {
			t.Fatalf("%s left %v", name, files)
		}
		Must(0, os.WriteFile(name, saved, 0o600))
		s := Must(Open(t.Context(), name))
		if Must(s.LiveGames(t.Context())) == 0 {
			t.Errorf("%s has lost its games", name)
		}
		Must(0, errors.Join(s.Close(), os.Remove(name)))
	}
}

func TestSilentPostgresIsNamed(t *testing.T) {
	url := "postgres://u:hunter2@" + listen(t).Addr().String() + "/db"
	config := Must(parsePostgres(url))
	if config.ConnectTimeout != 10*time.Second {
		t.Errorf("it would wait for %v", config.ConnectTimeout)
	}
	config.ConnectTimeout = time.Nanosecond // so that the test need not wait
	_, err := connectPostgres(t.Context(), config, url)
	wantError(t, err, "did not answer in time")
}

// hangsUp returns the address of a server that drops every connection at once.
func hangsUp(t *testing.T) string {
	listener := listen(t)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestAPasswordWithABareSlashIsNotQuoted(t *testing.T) {
	// The user and the password's first digits read as a host and a port.
	_, err := Open(t.Context(), "postgres://"+hangsUp(t)+"/hunter2@127.0.0.1/db")
	wantError(t, err, "%2F")
}

func TestAShardIsClaimedOnce(t *testing.T) {
	for _, tt := range []struct {
		name          string
		first, second []int
		want          error
	}{
		{"all and all", nil, nil, ErrClaimed},
		{"all and some", nil, []int{1}, ErrClaimed},
		{"some and all", []int{1}, nil, ErrClaimed},
		{"one in common", []int{0, 1}, []int{1, 2}, ErrClaimed},
		{"none in common", []int{0, 1, 1}, []int{2, 3}, nil},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			storetest.Each(t, func(t *testing.T, url string) {
				first := Must(ClaimShards(t.Context(), url, tt.first))
				second, err := ClaimShards(t.Context(), url, tt.second)
				if !errors.Is(err, tt.want) {
					t.Errorf("got %v", err)
				}
				if first.Release(); err == nil {
					second.Release()
				}
				Must(ClaimShards(t.Context(), url, nil)).Release()
			})
		})
	}
}

func TestALinkIsTheSameDatabase(t *testing.T) {
	path, link := made(t, storetest.SQLite(t)), storetest.SQLite(t)
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	defer Must(ClaimShards(t.Context(), path, nil)).Release()
	_, err := ClaimShards(t.Context(), link, nil)
	wantError(t, err, "already running")
}

func TestInspect(t *testing.T) {
	is := func(t *testing.T, url string, state State, version int64) {
		t.Helper()
		before, _ := os.ReadFile(url)
		r := Inspect(t.Context(), url)
		if r.State != state || r.Version != version || r.Latest != latestVersion() || (r.Err == nil) != (state == Fine || state == Missing) {
			t.Errorf("got %+v, want %s at %d", r, state, version)
		}
		if after, _ := os.ReadFile(url); !bytes.Equal(before, after) {
			t.Error("the file changed")
		}
	}
	storetest.Each(t, func(t *testing.T, url string) {
		files := func(want int) {
			if found, _ := filepath.Glob(url + "*"); !isPostgres(url) && len(found) != want {
				t.Errorf("there are %v", found)
			}
		}
		is(t, url, Missing, 0)
		if files(0); isPostgres(url) && storetest.Open(t, url).Rows(`SELECT 1 `+visibleTables) != nil {
			t.Error("it made a table")
		}
		is(t, made(t, url), Fine, latestVersion())
		files(1)
		Must(exec(t.Context(), open(t, url).write, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)"))
		is(t, url, Newer, 9999) // which is only in the log
	})
	t.Run("files", func(t *testing.T) {
		path := firstRelease(t)
		is(t, path, Fine, 1)
		data := Must(os.ReadFile(path))
		clear(data[len(data)-4096:])
		Must(0, os.WriteFile(path, data, 0o600))
		is(t, path, Damaged, 1)
		Must(0, os.WriteFile(path, bytes.Repeat([]byte("text"), 1000), 0o600))
		is(t, path, Damaged, 0)
		is(t, filepath.Join(t.TempDir(), "no", "sente.db"), NotWritable, 0)
		is(t, "sqlite:games.db", Unreachable, 0)
	})
	t.Run("servers", func(t *testing.T) {
		is(t, "postgres://u@"+hangsUp(t)+"/db", Unreachable, 0)
		url := made(t, storetest.Postgres(t))
		db := storetest.Open(t, url)
		db.Do("ALTER DATABASE " + db.Rows("SELECT current_database()")[0] + " SET default_transaction_read_only = on")
		is(t, url, NotWritable, latestVersion())
	})
}

func TestWhatMayHoldAPasswordIsNoNewFilesName(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{
		"postgres;//sente;hunter2@host/db", "sente;hunter2@host/db", "u:hunter2@host/db", "postgre//sente:hunter2#host/db", "host=db pass=hunter2",
	} {
		if _, err := Open(t.Context(), name); !errors.Is(err, ErrBadURL) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

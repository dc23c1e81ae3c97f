package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func contents(t *testing.T, url string) []string {
	rows := storetest.Open(t, url).Search("")
	for i := range rows {
		rows[i] = strings.NewReplacer("true", "1", "false", "0").Replace(rows[i])
	}
	return slices.Sorted(slices.Values(rows))
}

func wantNoTables(t *testing.T, url string) {
	t.Helper()
	if tables := storetest.Open(t, url).Rows(`SELECT relname ` + visibleTables); tables != nil {
		t.Errorf("the target has %v", tables)
	}
}

func TestTheFirstReleaseIsCopiedAsItWouldBeMigrated(t *testing.T) {
	from, to := firstRelease(t), storetest.Postgres(t)
	storetest.Open(t, from).Do("CREATE TABLE notes (text TEXT)")
	before := Must(os.ReadFile(from))
	copied := Must(Copy(t.Context(), from, to))
	if !bytes.Equal(before, Must(os.ReadFile(from))) || !slices.Equal(copied.Foreign, []string{"notes"}) {
		t.Errorf("the source changed, or %v were left out", copied.Foreign)
	}
	want := contents(t, made(t, from))
	if diff := cmp.Diff(want, contents(t, to)); diff != "" || copied.Rows != int64(len(want)-2) { // the migrations make the installation's row, and a day's puzzle
		t.Errorf("copied %d rows of %d\n%s", copied.Rows, len(want), diff)
	}
	made(t, to)
}

func TestACopyThatDiffersIsUndone(t *testing.T) {
	from, to := firstRelease(t), storetest.Postgres(t)
	storetest.Open(t, from).Do("UPDATE records SET assisted = 2 WHERE assisted") // no BOOLEAN holds that
	if _, err := Copy(t.Context(), from, to); !errors.Is(err, errDiffers) {
		t.Errorf("got %v", err)
	}
	wantNoTables(t, to)
}

func TestATargetThatIsNotEmptyIsRefusedUntouched(t *testing.T) {
	to := storetest.Postgres(t)
	db := storetest.Open(t, to)
	db.Do("CREATE TABLE theirs AS SELECT 'x'")
	_, err := Copy(t.Context(), firstRelease(t), to)
	if !errors.Is(err, ErrNotEmpty) || len(db.Rows(`SELECT 1 `+visibleTables)) != 1 || len(db.Search("x")) != 1 {
		t.Errorf("got %v, and it has %v", err, db.Tables())
	}
}

func TestACopyQuotesNoPassword(t *testing.T) {
	unreachable := "postgres://u:hunter2@" + hangsUp(t) + "/db"
	for to, want := range map[string]string{unreachable: "cannot connect", `"` + unreachable + `"`: "quotes", "postgres://u:hunter2@[bad/db": "valid"} {
		_, err := Copy(t.Context(), firstRelease(t), to)
		wantError(t, err, want)
	}
}

// cutAfter returns a URL for the same database through a proxy, which passes so
// many bytes to it, calls then, and hangs up.
func cutAfter(t *testing.T, databaseURL string, n int64, then func()) string {
	address, listener := Must(url.Parse(databaseURL)), listen(t)
	host := address.Host
	go func() {
		client, err := listener.Accept()
		if _ = listener.Close(); err != nil {
			return
		}
		defer client.Close()
		server := Must(new(net.Dialer).DialContext(t.Context(), "tcp", host))
		defer server.Close()
		go func() { _, _ = io.Copy(client, server) }()
		_, _ = io.CopyN(server, client, n)
		then()
	}()
	address.Host, address.RawQuery = listener.Addr().String(), "sslmode=disable"
	return address.String()
}

func TestAnInterruptedCopyLeavesNothingAndCanBeRunAgain(t *testing.T) {
	from, to := firstRelease(t), storetest.Postgres(t)
	storetest.Open(t, from).Do(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
		INSERT INTO dailies SELECT i, 1, 1, 'solved' FROM n`) // after matches, and most of the bytes
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	for _, tt := range []struct {
		want string
		then func()
	}{{"failed, and left PostgreSQL empty: table dailies", func() {}}, {"interrupted", interrupt}} {
		_, err := Copy(ctx, from, cutAfter(t, to, 200_000, tt.then))
		wantError(t, err, tt.want)
		wantNoTables(t, to)
	}
	if copied := Must(Copy(t.Context(), from, to)); copied.Rows < 20000 {
		t.Errorf("got %+v", copied)
	}
}

package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store/storetest"
)

func TestSQLiteFlushesEveryCommit(t *testing.T) {
	s := Must(Open(t.Context(), storetest.SQLite(t)))
	defer s.Close()
	const full = 2
	if got := Must(queryOne(t.Context(), s.write, scalar[int], `PRAGMA synchronous`)); got != full {
		t.Errorf("synchronous is %d", got)
	}
}

// inOneBatch commits a write of server 1, this work and a write of server 3 together. It
// returns their errors, and the servers that are then stored.
func inOneBatch(t *testing.T, work workFunc) (errs []error, stored string) {
	s := Must(Open(t.Context(), storetest.SQLite(t)))
	defer s.Close()
	join := func(guild int) workFunc {
		return func(ctx context.Context, tx runner) error {
			if seen := Must(s.Guilds(ctx)); len(seen) > 0 {
				t.Errorf("a reader sees %v before the commit", seen)
			}
			return run(ctx, tx, write(joinGuild, guild))
		}
	}

	batcher := &Store{write: s.write, pending: make(chan *pendingWrite, 3)}
	var batch []*pendingWrite
	for _, w := range []workFunc{join(1), work, join(3)} {
		batch = append(batch, &pendingWrite{work: w, done: make(chan struct{})})
		batcher.pending <- batch[len(batch)-1]
	}
	for len(batcher.pending) > 0 {
		batcher.commitBatch(<-batcher.pending)
	}

	for _, w := range batch {
		errs = append(errs, w.err)
	}
	return errs, fmt.Sprint(Must(s.Guilds(t.Context())))
}

func TestOneCallersFailureUndoesOnlyItsOwnWrites(t *testing.T) {
	for name, fail := range map[string]func(context.Context, runner) error{
		"a lost race": func(context.Context, runner) error { return ErrConflict },
		"a bad query": func(ctx context.Context, tx runner) error {
			return run(ctx, tx, write(`INSERT INTO guilds VALUES (9, NULL)`))
		},
		"a panic": func(context.Context, runner) error { panic("a bug") },
	} {
		errs, stored := inOneBatch(t, func(ctx context.Context, tx runner) error {
			Must(0, run(ctx, tx, write(joinGuild, 2)))
			return fail(ctx, tx)
		})
		if errs[0] != nil || errs[1] == nil || errs[2] != nil || stored != "[1 3]" {
			t.Errorf("%s: got %v, and %s are stored", name, errs, stored)
		}
	}
}

func TestNobodyIsToldThatALostTransactionWasStored(t *testing.T) {
	errs, stored := inOneBatch(t, func(ctx context.Context, tx runner) error {
		return run(ctx, tx, write(`INSERT OR ROLLBACK INTO guilds VALUES (9, NULL)`)) // as a full disk does
	})
	if !errors.Is(errs[0], ErrUnavailable) || errs[2] != nil || stored != "[3]" {
		t.Errorf("got %v, and %s are stored", errs, stored)
	}
}

func TestAMistypedPasswordIsNeverQuoted(t *testing.T) {
	t.Chdir(t.TempDir()) // in case a form is taken for a file's name
	servers := []string{hangsUp(t)}
	if live := os.Getenv("SENTE_TEST_POSTGRES"); live != "" {
		servers = append(servers, Must(url.Parse(live)).Host)
	}
	for _, form := range []string{
		"postgres://sente@HOST/db&password=hunter2",
		"postgres://sente@HOST/db password=hunter2",
		"postgres://sente@HOST/db;password=hunter2",
		"postgres://sente%3Ahunter2@HOST/db",
		"postgres://sente;hunter2@HOST/db",
		"postgres://hunter2@HOST/db",
		"postgres://sente@HOST/postgres?password:hunter2=",
		"postgres://sente@HOST/postgres?sslmode=disable password=hunter2",
		"postgres//sente:hunter2@HOST/db",
		"postgre/sente%3Ahunter2@HOST/db",
		"host=HOST pwd=hunter2",
	} {
		for _, server := range servers {
			name := strings.Replace(form, "HOST", server, 1)
			_, claimErr := ClaimShards(t.Context(), name, nil)
			_, openErr := Open(t.Context(), name)
			for _, err := range []error{claimErr, openErr, Inspect(t.Context(), name).Err} {
				if err == nil || strings.Contains(err.Error(), "hunter2") {
					t.Errorf("%s: got %v", name, err)
				}
			}
		}
	}
}

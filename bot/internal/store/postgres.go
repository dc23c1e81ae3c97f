package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// visibleTables are the tables that a name without a schema can reach.
const visibleTables = `FROM pg_class WHERE relkind IN ('r', 'p')
	AND relnamespace IN (SELECT oid FROM pg_namespace WHERE nspname = ANY (current_schemas(FALSE)))`

// splitPassword matches a URL whose password has a bare delimiter, so that some of
// it is read as the host or the database, which pgx's errors quote.
var splitPassword = regexp.MustCompile(`^[^/]*//[^/?#@]*:.*[/?#@].*@`)

// parsePostgres reads a URL, and gives it a limit on connecting if it has none.
func parsePostgres(name string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(name)
	if err != nil {
		return nil, ErrBadURL // pgx's own error can quote the password
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, queryTimeout)
	return config, nil
}

// openPostgres returns once the server has answered, and gives up on one that is silent.
func openPostgres(ctx context.Context, name string) (*sql.DB, error) {
	config, err := parsePostgres(name)
	if err != nil {
		return nil, err
	}
	return connectPostgres(ctx, config, name)
}

// connectPostgres is given the URL only to word its errors by.
func connectPostgres(ctx context.Context, config *pgx.ConnConfig, name string) (*sql.DB, error) {
	db := stdlib.OpenDB(*config)

	// pgx gives each host that long to connect. The ping needs a limit too, since a
	// pooler may let us in and then hang.
	limited, cancel := context.WithTimeout(ctx, config.ConnectTimeout*time.Duration(countHosts(config)))
	defer cancel()
	err := db.PingContext(limited)
	if err == nil {
		return db, nil
	}

	switch {
	case ctx.Err() != nil:
		err = ctx.Err()
	case splitPassword.MatchString(name):
		err = errors.New("cannot connect to PostgreSQL: if the password holds any of / ? # @, write them as %2F %3F %23 %40")
	case limited.Err() != nil || errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("PostgreSQL at %s, port %d, did not answer within %v: "+
			"check the address, any firewall, and that the server is running",
			config.Host, config.Port, config.ConnectTimeout)
	default:
		err = fmt.Errorf("cannot connect to PostgreSQL: %w", err)
	}
	return nil, errors.Join(err, db.Close())
}

// countHosts counts distinct addresses. The fallbacks may name one twice, with TLS and without.
func countHosts(config *pgx.ConnConfig) int {
	hosts := map[string]bool{fmt.Sprint(config.Host, ":", config.Port): true}
	for _, other := range config.Fallbacks {
		hosts[fmt.Sprint(other.Host, ":", other.Port)] = true
	}
	return len(hosts)
}

package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// visibleTables are the tables that a name without a schema can reach.
const visibleTables = `FROM pg_class WHERE relkind IN ('r', 'p')
	AND relnamespace IN (SELECT oid FROM pg_namespace WHERE nspname = ANY (current_schemas(FALSE)))`

// misplacedPassword matches a URL in which some of the password is read as another part.
var misplacedPassword = regexp.MustCompile(`(?i)^[^/]*//[^/?#@]*:.*[/?#@].*@|%3A.*@|^[^?]*password|[; ]password`)

// pingAfter is how long a connection may be idle and still be used untested. No restart of
// the server is as quick, and a busy connection is spared the round trip.
const pingAfter = 10 * time.Millisecond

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
	db := stdlib.OpenDB(*config, stdlib.OptionShouldPing(func(_ context.Context, conn stdlib.ShouldPingParams) bool {
		return conn.IdleDuration > pingAfter
	}))

	// pgx gives each host that long to connect. The ping needs a limit too, since a
	// pooler may let us in and then hang.
	limited, cancel := context.WithTimeout(ctx, config.ConnectTimeout*time.Duration(countHosts(config)))
	defer cancel()
	err := db.PingContext(limited)
	if err == nil {
		return db, nil
	}

	return nil, errors.Join(cmp.Or(ctx.Err(), connectFailure(err, name)), db.Close())
}

// connectFailure says why a connection failed. It quotes neither pgx nor the server, since
// they quote the URL's parts, and a slip of the hand can put the password in any of those.
func connectFailure(err error, name string) error {
	var cause string
	_, unknownHost := errors.AsType[*net.DNSError](err)
	_, network := errors.AsType[*net.OpError](err)
	code := postgresCode(err)
	switch {
	case misplacedPassword.MatchString(name):
		cause = "the password seems misplaced in the URL: write postgres://user:password@host/database, " +
			"with any of / ? # @ in the password as %2F %3F %23 %40"
	case strings.HasPrefix(code, "28"):
		cause = "it refused the user or the password (SQLSTATE " + code + ")"
	case code == "3D000":
		cause = "the database in the URL does not exist: create it with createdb"
	case code == "42704" || code == "22023":
		cause = "it does not know an option after the ? in the URL, or its value"
	case code != "":
		cause = "it turned the connection away with SQLSTATE " + code + "; its own log says why"
	case unknownHost:
		cause = "the host in the URL is unknown"
	case pgconn.Timeout(err) || errors.Is(err, context.DeadlineExceeded):
		cause = "it did not answer in time: check the address, any firewall, and that the server is running"
	case network:
		cause = "the connection was refused: check the host and the port, and that the server is running"
	default:
		cause = "the handshake failed: check sslmode and any certificates, and that the port is PostgreSQL's"
	}
	return errors.New("cannot connect to PostgreSQL: " + cause)
}

// postgresName names a database for the log. The name is the server's, so it holds no password.
func postgresName(ctx context.Context, db *sql.DB) string {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	var name string
	_ = db.QueryRowContext(ctx, `SELECT current_database()`).Scan(&name) // the next query will fail too, and say why
	return name + " in PostgreSQL"
}

// countHosts counts distinct addresses. The fallbacks may name one twice, with TLS and without.
func countHosts(config *pgx.ConnConfig) int {
	hosts := map[string]bool{fmt.Sprint(config.Host, ":", config.Port): true}
	for _, other := range config.Fallbacks {
		hosts[fmt.Sprint(other.Host, ":", other.Port)] = true
	}
	return len(hosts)
}

package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

var errDiffers = errors.New("what PostgreSQL holds differs from what SQLite does")

// copyTable streams a table's rows across, whatever its columns, and reads them back.
func copyTable(ctx context.Context, source *sql.DB, target *pgx.Conn, table pgx.Identifier) (int64, error) {
	result, err := source.QueryContext(ctx, `SELECT * FROM `+table.Sanitize())
	if err != nil {
		return 0, err
	}
	defer result.Close()
	types, err := result.ColumnTypes()
	if err != nil {
		return 0, err
	}
	row, cells := make(values, len(types)), make(values, len(types))
	var plain, quoted []string
	for i, column := range types {
		cells[i], plain, quoted = &row[i], append(plain, column.Name()), append(quoted, pgx.Identifier{column.Name()}.Sanitize())
	}
	if _, err := target.Exec(ctx, `DELETE FROM `+table.Sanitize()); err != nil { // a migration may have seeded it
		return 0, err
	}
	var sent digest
	n, err := target.CopyFrom(ctx, table, plain, pgx.CopyFromFunc(func() (values, error) {
		if !result.Next() {
			return nil, result.Err()
		}
		err := result.Scan(cells...)
		sent.add(row)
		for i, column := range types {
			if number, ok := row[i].(int64); ok && column.DatabaseTypeName() == "BOOLEAN" {
				row[i] = number != 0
			}
		}
		return row, err
	}))
	if err = errors.Join(err, result.Err()); err != nil {
		return 0, err
	}
	stored, err := digestOf(ctx, target, `SELECT `+strings.Join(quoted, ", ")+` FROM `+table.Sanitize())
	if err == nil && stored != sent {
		err = errDiffers
	}
	if err == nil {
		_, err = target.Exec(ctx, `ANALYZE `+table.Sanitize())
	}
	return n, err
}

func digestOf(ctx context.Context, db *pgx.Conn, query string) (d digest, err error) {
	result, err := db.Query(ctx, query)
	if err != nil {
		return d, err
	}
	defer result.Close()
	for result.Next() {
		row, err := result.Values()
		if err != nil {
			return d, err
		}
		d.add(row)
	}
	return d, result.Err()
}

// A digest is the sum of its rows' hashes, so that neither database has to sort
// them, and their collations need not agree.
type digest [sha256.Size / 8]uint64

func (d *digest) add(row values) {
	text := make([]byte, 0, 512)
	for _, cell := range row {
		switch cell { // SQLite has only numbers for these
		case true:
			cell = 1
		case false:
			cell = 0
		}
		text = fmt.Appendf(text, "%#v,", cell)
	}
	sum := sha256.Sum256(text)
	for i := range d {
		d[i] += binary.BigEndian.Uint64(sum[8*i:])
	}
}

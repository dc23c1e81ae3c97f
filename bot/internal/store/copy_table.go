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

// copyTable streams a table's rows across, whatever its columns, and reads them back to
// verify them. It returns how many there were.
func copyTable(ctx context.Context, source *sql.DB, target *pgx.Conn, table pgx.Identifier) (int64, error) {
	quotedTable := table.Sanitize()
	result, err := source.QueryContext(ctx, `SELECT * FROM `+quotedTable)
	if err != nil {
		return 0, err
	}
	defer result.Close()
	types, err := result.ColumnTypes()
	if err != nil {
		return 0, err
	}
	var names, quotedNames []string
	for _, column := range types {
		names = append(names, column.Name())
		quotedNames = append(quotedNames, pgx.Identifier{column.Name()}.Sanitize())
	}

	// A migration may have put rows of its own in the table.
	if _, err := target.Exec(ctx, `DELETE FROM `+quotedTable); err != nil {
		return 0, err
	}

	reader := newRowReader(result, types)
	count, err := target.CopyFrom(ctx, table, names, pgx.CopyFromFunc(reader.next))
	if err := errors.Join(err, result.Err()); err != nil {
		return 0, err
	}

	stored, err := digestOf(ctx, target, `SELECT `+strings.Join(quotedNames, ", ")+` FROM `+quotedTable)
	if err != nil {
		return 0, err
	}
	if stored != reader.read {
		return 0, errDiffers
	}

	if _, err := target.Exec(ctx, `ANALYZE `+quotedTable); err != nil {
		return 0, err
	}
	return count, nil
}

// A rowReader reads SQLite's rows as PostgreSQL takes them, and keeps their digest.
type rowReader struct {
	result  *sql.Rows
	types   []*sql.ColumnType
	row     values // used again for each row
	targets values // point at the cells of row
	read    digest
}

func newRowReader(result *sql.Rows, types []*sql.ColumnType) *rowReader {
	r := &rowReader{result: result, types: types, row: make(values, len(types))}
	for i := range r.row {
		r.targets = append(r.targets, &r.row[i])
	}
	return r
}

// next returns nil after the last row.
func (r *rowReader) next() (values, error) {
	if !r.result.Next() {
		return nil, r.result.Err()
	}
	if err := r.result.Scan(r.targets...); err != nil {
		return r.row, err
	}
	r.read.add(r.row)

	// SQLite keeps a boolean as a number, which PostgreSQL would refuse.
	for i, column := range r.types {
		number, isNumber := r.row[i].(int64)
		if isNumber && column.DatabaseTypeName() == "BOOLEAN" {
			r.row[i] = number != 0
		}
	}
	return r.row, nil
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
		switch cell { // SQLite gives a boolean as 1 or 0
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

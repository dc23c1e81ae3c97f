// Package rows finds a row of integers in text as people paste or save it.
// It works from four principles:
//
//   - Numbers with only separators between them form a run. The row is the run
//     in brackets, or else the longest.
//   - Any other number must be explained by the words or the code around it.
//   - Every item of the row must be exactly an integer, and every separator
//     must have only one reading.
//   - A first number is a count only if it stands alone above one line of that
//     many numbers, two or more.
package rows

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"github.com/sente-bot/sente/games/internal/text"
)

// The limits of [Read].
const (
	MaxNumber = 1_000_000_000_000 // in magnitude
	MaxCount  = 1_000_000
	MaxBytes  = 20 << 20
)

// A Reading is package ends' type of that name.
type Reading struct {
	Numbers             []int64
	Counted, MaybeCount bool
	Ignored             string
}

// Read returns the row, or a refusal.
func Read(r io.Reader) (Reading, error) {
	data, err := readAll(r)
	if err != nil {
		return Reading{}, err
	}
	src, ok := text.Plain(data)
	if !ok {
		return Reading{}, Refusal(NotText, "", 0)
	}
	s := splitter{lexer: lexer{src: src}}
	if err := s.split(); err != nil {
		return Reading{}, err
	}
	reading, err := s.choose()
	if len(reading.Numbers) > MaxCount {
		return Reading{}, PastLimit(TooMany, MaxCount)
	}
	return reading, err
}

// CheckSize refuses a text of this many bytes if [Read] would.
func CheckSize(size int64) error {
	if size > MaxBytes {
		return PastLimit(TooLarge, MaxBytes>>20)
	}
	return nil
}

func readAll(r io.Reader) ([]byte, error) {
	var size int64
	switch r := r.(type) {
	case interface{ Len() int }:
		size = int64(r.Len())
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	if err := CheckSize(size); err != nil {
		return nil, err
	}
	var data []byte
	var err error
	if r = io.LimitReader(r, MaxBytes+1); size == 0 {
		data, err = io.ReadAll(r)
	} else { // one allocation, unless the size was wrong
		buf := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buf.ReadFrom(r)
		data = buf.Bytes()
	}
	if err != nil {
		return nil, fmt.Errorf("reading the numbers: %w", err)
	}
	return data, CheckSize(int64(len(data)))
}

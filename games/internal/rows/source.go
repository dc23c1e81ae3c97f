package rows

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
)

// Text returns all that r holds as plain text, or a refusal.
func Text(r io.Reader) ([]byte, error) {
	data, err := readAll(r)
	if err != nil {
		return nil, err
	}
	plain, ok := Plain(data)
	if !ok {
		return nil, Refusal(NotText, "", 0)
	}
	return plain, nil
}

// checkSize refuses a text of this many bytes if [Read] would.
func checkSize(size int64) error {
	if size > MaxBytes {
		return PastLimit(TooLarge, MaxBytes>>20)
	}
	return nil
}

// readAll reads no more than it takes to know that r is too large.
func readAll(r io.Reader) ([]byte, error) {
	size := knownSize(r)
	if err := checkSize(size); err != nil {
		return nil, err
	}
	limited := io.LimitReader(r, MaxBytes+1)
	var data []byte
	var err error
	if size == 0 {
		data, err = io.ReadAll(limited)
	} else { // one allocation, unless the size was wrong
		buf := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buf.ReadFrom(limited)
		data = buf.Bytes()
	}
	if err != nil {
		return nil, fmt.Errorf("reading the numbers: %w", err)
	}
	return data, checkSize(int64(len(data)))
}

// knownSize returns how many bytes r says that it holds, or 0 if it cannot say.
func knownSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(r.Len())
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

//go:build unix

package store

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// checkWritable asks the system. Trying to write would create a file, or drop SQLite's locks.
func checkWritable(path string) error {
	if err := unix.Faccessat(unix.AT_FDCWD, path, unix.W_OK, unix.AT_EACCESS); err != nil {
		return fmt.Errorf("cannot write to %s: %w", path, err)
	}
	return nil
}

//go:build !unix

package store

import (
	"fmt"
	"io/fs"
	"os"
)

// checkWritable sees only a file's read-only flag, and not an access control list.
func checkWritable(path string) error {
	const ownerMayWrite = 0o200
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w", path, err)
	}
	if !info.IsDir() && info.Mode().Perm()&ownerMayWrite == 0 {
		return fmt.Errorf("cannot write to %s: %w", path, fs.ErrPermission)
	}
	return nil
}

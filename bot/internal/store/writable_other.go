//go:build !unix

package store

import (
	"fmt"
	"io/fs"
	"os"
)

// checkWritable sees only a file's read-only flag, and not an access control list.
func checkWritable(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && info.Mode().Perm()&0o200 == 0 {
		err = fs.ErrPermission
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w", path, err)
	}
	return nil
}

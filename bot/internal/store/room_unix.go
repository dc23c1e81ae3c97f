//go:build linux || darwin

package store

import "syscall"

// hasRoom reports whether a folder's disk has this many bytes free, or does not say.
func hasRoom(folder string, bytes int64) bool {
	var disk syscall.Statfs_t
	if err := syscall.Statfs(folder, &disk); err != nil {
		return true
	}
	return float64(disk.Bavail)*float64(disk.Bsize) >= float64(bytes)
}

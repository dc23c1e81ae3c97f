//go:build !linux && !darwin

package store

// hasRoom cannot ask here, so a full disk shows only when the backup fails.
func hasRoom(string, int64) bool { return true }

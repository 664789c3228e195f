//go:build !linux

package staging

// yieldProcessor does nothing here, where the gain has not been measured.
func yieldProcessor() {}

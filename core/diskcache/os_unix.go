//go:build unix

package diskcache

import (
	"io/fs"
	"os"
	"syscall"
)

// A link under an entry's name is not followed, and a FIFO does not block.
const readFlags = os.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK

func owned(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

// private reports whether this user alone can write to the file.
func private(info fs.FileInfo) bool {
	return owned(info) && info.Mode().Perm()&0o022 == 0
}

// mayWrite reports whether a file of this size is within `ulimit -f`. To
// exceed it raises SIGXFSZ, which would kill the host.
func mayWrite(size int64) bool {
	var limit syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit) != nil || uint64(size) <= limit.Cur
}

//go:build unix

package diskcache

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPermissions(t *testing.T) {
	c := Open(filepath.Join(t.TempDir(), "cache"))
	c.Put(key, program)
	for _, path := range []string{c.dir, c.path(key)} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
	must(t, os.Chmod(c.path(key), 0o666))
	if has(c, key) {
		t.Error("trusted an entry that anyone can write")
	}
}

type strangersFile struct{ fs.FileInfo }

func (strangersFile) Sys() any { return &syscall.Stat_t{Uid: uint32(os.Geteuid() + 1)} }

func TestStrangersEntry(t *testing.T) {
	c := Open(t.TempDir())
	c.Put(key, program)
	info, err := os.Stat(c.path(key))
	must(t, err)
	if private(strangersFile{info}) || ours(strangersFile{info}) {
		t.Error("another user's entry would be run or removed")
	}
}

func TestSpecialFilesMiss(t *testing.T) {
	c, elsewhere := Open(t.TempDir()), Open(t.TempDir())
	elsewhere.Put(key, program)
	must(t, os.Symlink(elsewhere.path(key), c.path(key)))
	must(t, syscall.Mkfifo(c.path(NewKey("fifo")), 0o600))
	if has(c, key) || has(c, NewKey("fifo")) {
		t.Error("read something other than a plain file")
	}
}

func TestFileSizeLimit(t *testing.T) {
	var old syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 24, Max: old.Max}))
	at, over := mayWrite(1<<24), mayWrite(1<<24+1)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old))
	if !at || over {
		t.Errorf("mayWrite at the limit: %v, over it: %v", at, over)
	}
}

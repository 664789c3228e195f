package diskcache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// An entry is called <64 hex digits>.clblas, and while it is being written,
// <that name>.draft<digits>. No file of another name is ever counted or removed.
const (
	suffix    = ".clblas"
	draftMark = ".draft"

	// A draft this old was left by a process that died.
	draftLifetime = 10 * time.Minute
)

// Usage returns the number of entries and their size in bytes.
func (c *Cache) Usage() (entries int, bytes int64) {
	if c == nil {
		return 0, 0
	}
	for _, file := range c.files() {
		if !isDraft(file) {
			entries++
			bytes += file.Size()
		}
	}
	return entries, bytes
}

// trim keeps the most recently used entries that fit the limit.
func (c *Cache) trim() {
	files := c.files()
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		abandoned := isDraft(file) && time.Since(file.ModTime()) > draftLifetime
		if !abandoned {
			total += file.Size()
		}
		if abandoned || total > c.limit {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}

// files lists this user's entries and drafts.
func (c *Cache) files() []fs.FileInfo {
	listing, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, item := range listing {
		if !ourName(item.Name()) {
			continue
		}
		if info, err := item.Info(); err == nil && ours(info) {
			files = append(files, info)
		}
	}
	return files
}

func ourName(name string) bool {
	name, serial, _ := strings.Cut(name, draftMark)
	key, found := strings.CutSuffix(name, suffix)
	return found && len(key) == 2*len(Key{}) &&
		strings.Trim(key, "0123456789abcdef") == "" && strings.Trim(serial, "0123456789") == ""
}

func ours(info fs.FileInfo) bool { return info.Mode().IsRegular() && owned(info) }

func isDraft(info fs.FileInfo) bool { return strings.Contains(info.Name(), draftMark) }

// Package diskcache keeps compiled programs between runs, one file for each.
//
// A cache is only ever an economy, so no method reports an error: whatever
// goes wrong is a miss. Any number of threads and processes may share a
// folder, and the folder may hold other people's files.
package diskcache

import (
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"time"

	"clblas/core/settings"
)

const (
	// Limit is the most that the entries of a folder may weigh, in bytes.
	Limit = 256 << 20

	// An entry's modification time is its last use, to within this long, so
	// that most hits write nothing.
	touchInterval = time.Hour
)

// Cache is a folder of entries. The nil Cache is valid and always empty.
type Cache struct {
	dir   string
	limit int64
}

// Open returns the cache in a folder, which is the CachePath of the settings.
// If that is off, it is nil. Nothing is created before the first Put.
func Open(folder string) *Cache {
	if folder == settings.Off {
		return nil
	}
	// The host may change its working directory later.
	dir, err := filepath.Abs(folder)
	if err != nil {
		return nil
	}
	return &Cache{dir: dir, limit: Limit}
}

// Dir returns the folder, or "" if the cache is off.
func (c *Cache) Dir() string {
	if c == nil {
		return ""
	}
	return c.dir
}

// Get returns what was put under key, if it is intact and only this user
// could have written it: the caller is going to run it.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	file, err := os.OpenFile(c.path(key), readFlags, 0)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || !private(info) || info.Size() > c.limit {
		return nil, false
	}
	entry := make([]byte, info.Size())
	if _, err := io.ReadFull(file, entry); err != nil {
		return nil, false
	}
	data, ok := decode(key, entry)
	if now := time.Now(); ok && now.Sub(info.ModTime()) > touchInterval {
		_ = os.Chtimes(file.Name(), now, now)
	}
	return data, ok
}

// Put stores data under key, and evicts the entries that have gone unused the
// longest if the folder is then over its limit.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil {
		return
	}
	entry := encode(key, data)
	// One entry must not flush out all the others.
	if size := int64(len(entry)); size > c.limit/4 || !mayWrite(size) {
		return
	}
	if os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	c.write(key, entry)
	c.trim()
}

// write renames a finished file into place, so that a reader sees all of an
// entry or none. It need not sync: the checksum exposes what a power cut tore.
func (c *Cache) write(key Key, entry []byte) {
	file, err := os.CreateTemp(c.dir, filepath.Base(c.path(key))+draftMark+"*")
	if err != nil {
		return
	}
	_, err = file.Write(entry)
	if file.Close() != nil || err != nil || os.Rename(file.Name(), c.path(key)) != nil {
		_ = os.Remove(file.Name())
	}
}

// Remove drops an entry that turned out to be of no use, such as a binary
// that the driver refuses.
func (c *Cache) Remove(key Key) {
	if c == nil {
		return
	}
	if info, err := os.Lstat(c.path(key)); err == nil && ours(info) {
		_ = os.Remove(c.path(key))
	}
}

func (c *Cache) path(key Key) string {
	return filepath.Join(c.dir, hex.EncodeToString(key[:])+suffix)
}

package diskcache

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	key     = NewKey("device", "source")
	program = []byte("a compiled program")
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func has(c *Cache, k Key) bool {
	_, ok := c.Get(k)
	return ok
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	then := time.Now().Add(-by)
	must(t, os.Chtimes(path, then, then))
}

func TestPutGetRemove(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there", "yet")
	Open(dir).Put(key, program)
	c := Open(dir)
	if got, ok := c.Get(key); !ok || !bytes.Equal(got, program) {
		t.Fatalf("Get = %q, %v", got, ok)
	}
	if n, size := c.Usage(); n != 1 || size != int64(headerSize+len(program)) {
		t.Errorf("Usage = %d, %d", n, size)
	}
	if has(c, NewKey("devices", "ource")) {
		t.Error("the parts of a key run together")
	}
	c.Remove(key)
	if has(c, key) {
		t.Error("the entry survived Remove")
	}
}

func TestOff(t *testing.T) {
	c := Open("off")
	c.Put(key, program)
	n, size := c.Usage()
	if c != nil || has(c, key) || c.Dir() != "" || n != 0 || size != 0 {
		t.Error("a cache that is off is not empty")
	}
	c.Remove(key)
}

func TestFolder(t *testing.T) {
	if dir := Open("relative").Dir(); !filepath.IsAbs(dir) {
		t.Errorf("%s would move with the working directory", dir)
	}
}

func TestDamageMisses(t *testing.T) {
	c := Open(t.TempDir())
	good := encode(key, program)
	damaged := [][]byte{append(slices.Clone(good), 0), encode(NewKey("another"), program)}
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, good[:i])
	}
	for _, entry := range damaged {
		must(t, os.WriteFile(c.path(key), entry, 0o600))
		if has(c, key) {
			t.Fatalf("accepted %q", entry)
		}
	}
	if c.Put(key, program); !has(c, key) {
		t.Error("a damaged entry was not replaced")
	}
}

func TestEvictsLeastRecentlyUsed(t *testing.T) {
	c := &Cache{dir: t.TempDir(), limit: 4 * int64(headerSize+len(program))}
	for i := range 4 {
		k := NewKey(strconv.Itoa(i))
		c.Put(k, program)
		age(t, c.path(k), time.Duration(10-i)*touchInterval)
	}
	c.Get(NewKey("0"))
	c.Put(NewKey("4"), program)
	c.Put(NewKey("5"), append(slices.Clone(program), "too large"...))
	for i, want := range []bool{true, false, true, true, true, false} {
		if got := has(c, NewKey(strconv.Itoa(i))); got != want {
			t.Errorf("entry %d present: %v, want %v", i, got, want)
		}
	}
}

func TestRemovesOnlyItsOwnFiles(t *testing.T) {
	c := &Cache{dir: t.TempDir(), limit: 1000}
	entry := filepath.Base(c.path(NewKey("old")))
	survives := map[string]bool{
		"thesis.tex": true, "notes.clblas": true, entry + ".bak": true, entry + ".draft.txt": true,
		strings.Repeat("z", 64) + suffix: true, entry: false, entry + ".draft123": false,
	}
	for name := range survives {
		must(t, os.WriteFile(filepath.Join(c.dir, name), make([]byte, 2000), 0o600))
		age(t, filepath.Join(c.dir, name), 24*time.Hour)
	}
	c.Put(key, program)
	for name, want := range survives {
		if _, err := os.Stat(filepath.Join(c.dir, name)); (err == nil) != want {
			t.Errorf("%s survives: %v, want %v", name, err == nil, want)
		}
	}
}

func TestUnusableFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	c := Open(file)
	if c.Put(key, program); has(c, key) {
		t.Error("a hit without a folder")
	}
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	c := Open(t.TempDir())
	must(t, os.MkdirAll(filepath.Join(c.path(key), "obstacle"), 0o700))
	c.Put(key, program)
	c.Remove(key)
	if listing, _ := os.ReadDir(c.dir); len(listing) != 1 || !listing[0].IsDir() || has(c, key) {
		t.Errorf("the folder holds %v", listing)
	}
}

func TestReadersSeeWholeEntries(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			c := Open(dir)
			for range 30 {
				c.Put(key, bytes.Repeat([]byte{byte(i)}, 50000))
				if got, ok := c.Get(key); !ok || bytes.Count(got, got[:1]) != 50000 {
					t.Error("a reader met a partial entry")
				}
			}
		})
	}
	group.Wait()
}

func FuzzGet(f *testing.F) {
	f.Add(encode(key, program))
	f.Add(encode(key, nil))
	f.Add([]byte(magic))
	c := Open(f.TempDir())
	f.Fuzz(func(t *testing.T, entry []byte) {
		must(t, os.WriteFile(c.path(key), entry, 0o600))
		if data, ok := c.Get(key); ok && !bytes.Equal(encode(key, data), entry) {
			t.Errorf("accepted %q, which Put would not write", entry)
		}
		if data, ok := decode(key, encode(key, entry)); !ok || !bytes.Equal(data, entry) {
			t.Errorf("%q did not survive storage", entry)
		}
	})
}

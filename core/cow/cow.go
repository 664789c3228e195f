// Package cow has a copy-on-write map, for tables that every call reads and that seldom grow.
// Unlike sync.Map, it can be read with a struct as the key and no allocation.
package cow

import (
	"maps"
	"sync/atomic"
)

// Map is safe for any number of goroutines. Its zero value is empty.
type Map[K comparable, V any] struct{ current atomic.Pointer[map[K]V] }

// Snapshot returns the entries, which the caller must not change.
func (m *Map[K, V]) Snapshot() map[K]V {
	if entries := m.current.Load(); entries != nil {
		return *entries
	}
	return nil
}

// Get returns the key's value, and makes one if there is none. If several goroutines make one at
// once, they all get the same.
func (m *Map[K, V]) Get(key K, create func() V) V {
	for {
		old, grown := m.current.Load(), map[K]V(nil)
		if old != nil {
			if value, found := (*old)[key]; found {
				return value
			}
			grown = maps.Clone(*old)
		} else {
			grown = map[K]V{}
		}
		grown[key] = create()
		m.current.CompareAndSwap(old, new(grown))
	}
}

package kernels

import (
	"slices"
	"sync"
)

// launched lists the variants that have run since TakeLaunched was last called.
var launched struct {
	sync.Mutex
	variants []*Variant
}

// NoteLaunch records that the variant has run. It takes a lock only the first time.
func (v *Variant) NoteLaunch() {
	if !v.noted.Load() && v.noted.CompareAndSwap(false, true) {
		launched.Lock()
		defer launched.Unlock()
		launched.variants = append(launched.variants, v)
	}
}

// TakeLaunched names the variants that have run since it was last called.
func TakeLaunched() (names []string) {
	launched.Lock()
	defer launched.Unlock()
	for _, v := range launched.variants {
		v.noted.Store(false)
		names = append(names, v.String())
	}
	launched.variants = launched.variants[:0]
	slices.Sort(names)
	return names
}

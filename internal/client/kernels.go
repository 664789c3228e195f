package client

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// ForbidFallback makes a call fail if its vendor kernel does, where a portable kernel would stand
// in for it. It must come before the first call, at which the library reads its settings.
func (l *Library) ForbidFallback() error {
	if !l.Has("clblasTakeLaunchedKernel") {
		return fmt.Errorf("%s is too old to forbid fallback", l.Path)
	}
	return os.Setenv("CLBLAS_FALLBACK", "off")
}

// TakeLaunchedKernels returns, sorted, the variants that were launched since it was last called.
func (l *Library) TakeLaunchedKernels() (variants []string) {
	take := l.Bind("clblasTakeLaunchedKernel")
	for variant := take.Text(); variant != ""; variant = take.Text() {
		variants = append(variants, variant)
	}
	slices.Sort(variants)
	return variants
}

// KernelCounts holds, under each kernel's name, how many of its variants ran.
type KernelCounts map[string]int

// CountKernels counts a variant once, however often it is listed.
func CountKernels(variants []string) KernelCounts {
	counts := KernelCounts{}
	for _, variant := range slices.Compact(slices.Sorted(slices.Values(variants))) {
		name, _, _ := strings.Cut(variant, " ")
		counts[name]++
	}
	return counts
}

func (c KernelCounts) String() string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		words = append(words, fmt.Sprintf("%s (%d)", name, c[name]))
	}
	if words == nil {
		return "No kernel ran"
	}
	return "Kernels that ran, with their numbers of variants: " + strings.Join(words, ", ")
}

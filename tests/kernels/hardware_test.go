//go:build hardware

// The tests with this tag need the compilers of other vendors. tests/hardware/check.sh runs them.

package kernels_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var long = flag.Bool("long", false, "compile every program, and not a sample")

// isLeftOut says whether the device would not use a program, or the sample does without it. The sample
// has each tile of gemm in the variant that takes most registers, and the largest tile in two more.
func isLeftOut(p program) bool {
	if !p.device.Supports(p.Type) {
		return true
	}
	if p.Name != "gemm" || *long {
		return false
	}
	variant, largest := p.String(), p.device.Tuning[p.Type]
	has := func(options string) bool { return strings.Contains(variant, options) }
	isLargest := has(fmt.Sprintf("TILE_M=%d TILE_N=%d ", largest.M, largest.N))
	isUsual := has("A_ACCESS=MN_MAJOR B_ACCESS=MN_MAJOR ALIGNED=1") || has("A_ACCESS=K_MAJOR B_ACCESS=K_MAJOR ALIGNED=0")
	return !has("A_ACCESS=GENERAL") && (!isLargest || !isUsual)
}

// mustAvoidScratch says whether a kernel's speed rests on its sums being in registers.
func mustAvoidScratch(p program) bool {
	return slices.Contains([]string{"gemm", "gemm_direct", "gemv", "symv"}, p.Name)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

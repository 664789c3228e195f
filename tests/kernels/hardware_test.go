//go:build hardware

// The tests with this tag need the compilers of other vendors. tests/hardware/check.sh runs them.

package kernels_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"
)

var long = flag.Bool("long", false, "compile every program, and not a sample")

// sampled gives the features of which a sample has each at least once: for every kernel and type, each
// value of each option.
func sampled(p program) []string {
	if *long {
		return []string{fmt.Sprint(p.device.Family.Name, p.device.Shape(), p.Variant)}
	}
	kernel := fmt.Sprint(p.device.Shape(), p.Name, p.Type)
	features := []string{kernel}
	for _, option := range p.Defines {
		features = append(features, fmt.Sprint(kernel, option))
	}
	return features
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

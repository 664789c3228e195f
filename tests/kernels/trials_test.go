package kernels_test

import (
	"testing"

	"clblas/core/arch"
	"clblas/core/stream"
)

// A vendor program with no trial would never be used on such a family.
func TestFamiliesThatHaveNotRunHaveATrialOfEachVendorKernel(t *testing.T) {
	for _, capability := range []int{75, 80, 86, 89, 100, 120} {
		for _, p := range programsOf(arch.NVIDIA(capability), "") {
			if p.Vendor && stream.Trials[p.Definition] == nil {
				t.Fatalf("%s has no trial of %v", p.device.Family.Name, p.Variant)
			}
		}
	}
}

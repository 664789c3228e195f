package core

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"clblas/core/cl"
	"clblas/kernels"
)

// h100 is what that card reports, as far as the choice of kernels goes.
var h100 = cl.DeviceInfo{Type: cl.GPU, VendorID: 0x10DE, Units: 132, MaxGroup: 1024, FloatLanes: 1,
	LocalMemory: 48 << 10, GlobalMemory: 80 << 30, MaxAllocation: 20 << 30, FP64: true, Capability: 90}

// vendorVariants lists a build of each vendor kernel in each precision that has it.
func vendorVariants(t *traits) (list []variant) {
	for p := range precisions {
		list = append(list, variant{kernel: kernels.ReduceFused, group: 256, params: params{opDot, 1}, precision: p})
		if p != Half {
			list = append(list, variant{kernel: kernels.TrsvChained, group: 256, params: params{32, 1}, precision: p})
		}
		for i := range mmaTiles[p] {
			v := mmaTiles[p][i].variant(int32(i%2), int32(1-i/2), true, i == 0)
			v.precision = p
			list = append(list, v)
		}
		if packed := &t.packedTiles[p]; packed.kernel != nil {
			packA, _, multiplier := packedVariants(packed, p)
			packA.precision, multiplier.precision = p, p
			list = append(list, packA, multiplier)
		}
	}
	return list
}

// Without the card, the most that can be known of a vendor kernel is that it compiles for it.
func TestVendorKernelsCompile(t *testing.T) {
	if _, err := exec.LookPath("clang"); err != nil {
		t.Skip("clang is needed to compile PTX kernels")
	}
	traits := traitsOf(h100, &settings{})
	for _, v := range vendorVariants(&traits) {
		t.Run(fmt.Sprint(v.precision, " ", v.kernel.Name), func(t *testing.T) {
			clang := exec.CommandContext(t.Context(), "clang", strings.Fields("-x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl "+
				"-Dasm=__asm__ -cl-no-stdinc -include opencl-c.h -fsyntax-only -w -")...)
			clang.Stdin = strings.NewReader(v.kernel.Source(traits.newProgram(v).defines))
			if output, err := clang.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
		})
	}
}

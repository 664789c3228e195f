//go:build card

package engine

import (
	"testing"

	"clblas/core/blas"
	"clblas/core/lapack"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// On a family that the library has not run on, loading a vendor program holds its trial. CLBLAS_CAPABILITY
// makes any recent NVIDIA card such a one.
func TestEveryVendorProgramLoads(t *testing.T) {
	chosen := *settings.Current()
	chosen.CachePath = settings.Off
	r := newRig(t, chosen)
	for element := range view.Types {
		t.Run(element.String(), func(t *testing.T) {
			runInParallelIfLong(t)
			seen := map[kernels.Key]bool{}
			for _, key := range append(blas.Programs(r.Device.Device, element), lapack.Programs(r.Device.Device, element)...) {
				if key.Vendor && !seen[key] {
					seen[key] = true
					t.Run(key.String(), func(t *testing.T) {
						r.call(t, func(s *stream.Stream) { stream.Load(s, kernels.Build[struct{}]{Key: key}) })
					})
				}
			}
		})
	}
}

package api

import (
	"slices"

	"clblas/core/blas"
	"clblas/core/cl"
	"clblas/core/lapack"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// allPrecisions is clblasAllPrecisions. The bit of a type t is 1 << t.
const allPrecisions = 1<<view.Types - 1

// Warm builds every program that the routines of some precisions may need on the queue's device.
func (c *Call) Warm(precisions uint32) {
	if precisions == 0 || precisions > allPrecisions {
		c.refuse(stageEnums, cl.InvalidValue, "precisions = %#x, but must be from 0x1 to %#x", precisions, allPrecisions)
	}
	if !c.startUtility() {
		return
	}
	var keys []kernels.Key
	for t := range view.Types {
		if precisions&(1<<t) != 0 && (c.device.Info.FP64 || !t.IsDouble()) {
			keys = slices.Concat(keys, blas.Programs(c.device.Device, t), lapack.Programs(c.device.Device, t))
		}
	}
	c.device.BuildAll(keys, nil)
	// Loading tries a failed program again, and then treats its failure as any routine would.
	for _, key := range keys {
		stream.Load(&c.stream, kernels.Build[struct{}]{Key: key})
	}
}

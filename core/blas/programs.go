package blas

import (
	"slices"

	"clblas/core/arch"
	"clblas/core/elementwise"
	"clblas/core/gemm"
	"clblas/core/view"
	"clblas/kernels"
)

// Programs lists what the routines may need to build for a type on a device. A program may be listed twice.
func Programs(d *arch.Device, t view.Type) []kernels.Key {
	keys := append(elementwise.Programs(d, t), gemm.Programs(d, t)...)
	keys = slices.Concat(keys, level1Programs(d, t), gemvPrograms(d, t))
	if t == view.Half { // It has no other routine.
		return keys
	}
	keys = append(keys, symvPrograms(d, t)...)
	keys = append(keys, trsvBuild(d, t, false).Key, trsvBuild(d, t, d.GroupsCooperate()).Key, smallSolveBuild(d, t).Key)
	for _, either := range []bool{false, true} {
		keys = append(keys, rankBuild(d, t, either).Key, triangleBuild(d, t, either, false).Key, triangleBuild(d, t, either, true).Key)
	}
	return keys
}

func level1Programs(d *arch.Device, t view.Type) (keys []kernels.Key) {
	maps, reductions := []kernels.Map{kernels.Scal, kernels.Copy, kernels.Axpy}, []kernels.Reduction{kernels.Dot, kernels.Asum, kernels.Sum}
	if t != view.Half {
		maps, reductions = append(maps, kernels.Swap, kernels.Rot), append(reductions, kernels.Nrm2, kernels.Iamax, kernels.Iamin)
		keys = append(keys, kernels.Rotg.Build(t, 1, kernels.NoOptions{}).Key)
	}
	if t == view.Single || t == view.Double {
		keys = append(keys, rotmBuild(d, t).Key, kernels.Rotmg.Build(t, 1, kernels.NoOptions{}).Key)
	}
	if t.IsComplex() {
		maps = append(maps, kernels.RealScal)
	}
	for _, op := range maps {
		keys = append(keys, MapBuild(d, t, op).Key)
	}
	for _, op := range reductions {
		keys = append(keys, reduceBuild(d, t, op, false).Key, reduceBuild(d, t, op, d.GroupsCooperate()).Key)
	}
	return keys
}

func gemvPrograms(d *arch.Device, t view.Type) (keys []kernels.Key) {
	if d.CPU {
		return []kernels.Key{gemvCPUBuild(d, t).Key}
	}
	readings := []kernels.GemvReading{byScalars}
	if t != view.Half {
		readings = append(readings, byPackedColumns)
	}
	if d.Span(t) > 1 {
		readings = append(readings, byColumnVectors, byRowVectors)
	}
	for _, reading := range readings {
		keys = append(keys, gemvBuild(d, t, reading, unfused).Key, gemvBuild(d, t, reading, d.GroupsCooperate()).Key)
	}
	return keys
}

func symvPrograms(d *arch.Device, t view.Type) []kernels.Key {
	if d.CPU {
		return []kernels.Key{symvCPUBuild(d, t).Key}
	}
	return []kernels.Key{gemvBuild(d, t, withMirror, unfused).Key, symvBuild(d, t, unfused).Key, symvBuild(d, t, d.GroupsCooperate()).Key}
}

// Package lapack factors matrices and solves systems, on views, with LAPACK's storage and meaning.
//
// Each factorization cuts its columns in two until a panel kernel can take them, which gives nearly all
// the work to gemm. Nothing returns to the host, so the same commands run whatever the data: after a
// failure they go on, and only info tells of it.
//
// Matrices must be plain and not conjugated, and have no size of 0. Pivots and info are vectors of
// int32, whose Type is ignored; info has one element for each member of a batch. Pivots and tau have
// an Inc of 1.
//
// Which command is a routine's last depends on the sizes. So each runs wholly under Stream.Ahead, and
// the stream ends it with a marker if an event is wanted.
package lapack

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/view"
	"clblas/kernels"
)

// Op says which form of a matrix is applied or solved with.
type Op int

// The forms.
const (
	NoTrans Op = iota
	Trans
	ConjTrans
)

// Programs lists what the routines may need to build for a type, beyond those of the package blas.
func Programs(d *arch.Device, t view.Type) []kernels.Key {
	if t == view.Half {
		return nil
	}
	keys := []kernels.Key{
		potrfBuild(d, t, d.Group).Key, interchangeBuild(d, t).Key,
		reflectBuild(d, t).Key, reflectorsBuild(d, t).Key, rescaleBuild(d, t).Key, findZeroBuild(d, t).Key,
	}
	if d.CPU {
		return append(keys, getrfCPUBuild(d, t).Key, geqrfCPUBuild(d, t).Key, kernels.CopyMatrix.Build(t, d.Group, kernels.NoOptions{}).Key)
	}
	if d.GroupsCooperate() {
		keys = append(keys, chainBuild(d, t, false).Key, chainBuild(d, t, true).Key, geqrfJointBuild(d, t).Key)
		for _, variant := range rowHolders(d, t) {
			keys = append(keys, variant.build(t).Key)
		}
	}
	for _, holder := range holders(d, t) {
		keys = append(keys, holder.build(t).Key)
	}
	return append(keys, potrfBuild(d, t, arch.LeastGPUGroup).Key, getrfTallBuild(d, t).Key, geqrfBuild(d, t).Key,
		planMovesBuild(d).Key, moveRowsBuild(d, t).Key)
}

// halve returns where to cut n columns, so that the first part is a whole number of panels.
func halve(n, panel int64) int64 { return arith.RoundUp(n/2, panel) }

// corner returns the part of a matrix from (i, j) on.
func corner(a view.Matrix, i, j int64) view.Matrix { return a.Block(i, j, a.Rows-i, a.Cols-j) }

// upperTriangle views U or R, in the leading n columns of a factored matrix.
func upperTriangle(a view.Matrix, n int64) view.Matrix {
	a = a.Block(0, 0, n, n).Triangle(true)
	a.Diagonal = 0
	return a
}

// unitTriangle views L there, whose diagonal is not stored.
func unitTriangle(a view.Matrix, n int64) view.Matrix {
	return upperTriangle(a.T(), n).T().With(view.UnitDiagonal)
}

// patch returns the elements that a group takes in a kernel that takes each on its own.
func patch(d *arch.Device) kernels.PatchOptions {
	if d.CPU {
		return kernels.PatchOptions{Rows: 1024, Cols: 32}
	}
	return kernels.PatchOptions{Rows: d.Group, Cols: 4}
}

func patches(d *arch.Device, a *view.Matrix) int64 {
	return arith.CeilDiv(a.Rows, patch(d).Rows) * arith.CeilDiv(a.Cols, patch(d).Cols)
}

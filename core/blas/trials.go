package blas

import (
	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// The trials of the variants whose groups cooperate. Each problem takes several groups.

func init() {
	stream.Trials[&kernels.Reduce.Definition] = tryReduce
	stream.Trials[&kernels.Gemv.Definition] = tryGemv
	stream.Trials[&kernels.Symv.Definition] = trySymv
	stream.Trials[&kernels.Trsv.Definition] = tryTrsv
}

func tryReduce(t *stream.Trial, key kernels.Key) {
	const n, largest, least = 40001, 30001, 20001
	x := view.Contiguous(t.Integers(key.Type, n, func(i int64) int {
		switch i {
		case largest:
			return 9
		case least:
			return 0
		}
		return 2*t.IntN(4) - 3
	}), key.Type, n)
	y := view.Contiguous(t.Integers(key.Type, n, t.Within(3)), key.Type, n)
	t.Compare(key.Type.Scalar(), 1, func(s *stream.Stream, result cl.Mem) {
		reduce(s, key.Chosen.(kernels.ReduceOptions).Op, false, x, y, view.Contiguous(result, key.Type.Scalar(), 1))
	})
}

// tryMatrixVector compares y = 2 A x - y, where the function is told whether to take the fused kernel.
func tryMatrixVector(t *stream.Trial, a view.Matrix, multiply func(*stream.Stream, *kernels.MatrixVector, bool) bool) {
	a.Mem = t.Integers(a.Type, a.Index(a.Rows-1, a.Cols-1)+1, t.Within(3))
	x := view.Contiguous(t.Integers(a.Type, a.Cols, t.Within(3)), a.Type, a.Cols)
	t.Compare(a.Type, a.Rows, func(s *stream.Stream, y cl.Mem) {
		multiply(s, &kernels.MatrixVector{Alpha: 2, A: a, X: x, Beta: -1, Y: view.Contiguous(y, a.Type, a.Rows)}, s.Device.Vendor)
	})
}

func tryGemv(t *stream.Trial, key kernels.Key) {
	const rows, cols = 8, 32 << 10 // So few rows leave the groups to share the columns.
	a := view.Dense(0, key.Type, rows, cols)
	switch key.Chosen.(kernels.GemvOptions).GemvReading {
	case byScalars:
		a.Offset = 1
	case byRowVectors:
		a = view.Dense(0, key.Type, cols, rows).T()
	case byPackedColumns:
		a = view.Packed(0, key.Type, 1001, true).Block(0, 0, rows, 1001)
	}
	tryMatrixVector(t, a, gemvOnGPU)
}

func trySymv(t *stream.Trial, key kernels.Key) {
	const n = 201
	tryMatrixVector(t, view.Dense(0, key.Type, n, n).Triangle(false).With(view.Hermitian), hemvOnGPU)
}

// In this triangle only odd unknowns depend on others, and only on even ones, so the solution stays small.
func tryTrsv(t *stream.Trial, key kernels.Key) {
	const n = 201
	a := view.Dense(t.Integers(key.Type, n*n, func(i int64) int {
		return int(i%n%2*(1-i/n%2)) * (t.IntN(7) - 3)
	}), key.Type, n, n).Triangle(false).With(view.UnitDiagonal)
	t.Compare(key.Type, n, func(s *stream.Stream, x cl.Mem) { trsv(s, a, view.Dense(x, key.Type, n, 1)) })
}

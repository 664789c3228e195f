package staging

import (
	"iter"
	"slices"

	"clblas/core/arith"
	"clblas/core/blas"
	"clblas/core/stream"
	"clblas/core/view"
)

// A job is one call: its operands in host memory, and the way to cut it into tasks.
type job struct {
	inputs   []view.Matrix
	out      view.Matrix
	readsOut bool // The output's old values are needed.
	// wholeColumns says that a column of the output must be finished all at once, or it could not be redone.
	wholeColumns bool
	steps        func(t task, side int64) iter.Seq[step]
}

// A task finishes one block of the output.
type task struct {
	row, col int64 // where the block begins
	out      view.Matrix
	steps    iter.Seq[step]
}

// A step updates a task's block from up to two tiles of the inputs. It is run on their copies on the device.
type step struct {
	inputs []view.Matrix
	run    func(s *stream.Stream, inputs []view.Matrix, out view.Matrix)
}

// A cut gives the side of the inputs' tiles, and the size of the output's blocks.
type cut struct{ side, rows, cols int64 }

func (j *job) tasks(c cut) iter.Seq[task] {
	return func(yield func(task) bool) {
		for col := int64(0); col < j.out.Cols; col += c.cols {
			for row := int64(0); row < j.out.Rows; row += c.rows {
				t := task{row: row, col: col, out: blockOf(j.out, row, col, c.rows, c.cols)}
				if t.steps = j.steps(t, c.side); !t.out.IsEmpty() && !yield(t) {
					return
				}
			}
		}
	}
}

// blockOf is Matrix.Block for a block that may reach past the matrix's edges.
func blockOf(m view.Matrix, row, col, rows, cols int64) view.Matrix {
	return m.Block(row, col, min(rows, m.Rows-row), min(cols, m.Cols-col))
}

func newProduct(terms []Term, beta complex128, c view.Matrix) *job {
	terms = slices.DeleteFunc(slices.Clone(terms), func(term Term) bool { return term.Alpha == 0 || term.A.Cols == 0 })
	j := &job{out: c, readsOut: beta != 0}
	for _, term := range terms {
		j.inputs = append(j.inputs, term.A, term.B)
	}
	j.steps = func(t task, side int64) iter.Seq[step] { return productSteps(terms, beta, t, side) }
	return j
}

func productSteps(terms []Term, beta complex128, t task, side int64) iter.Seq[step] {
	return func(yield func(step) bool) {
		if len(terms) == 0 {
			yield(step{run: func(s *stream.Stream, _ []view.Matrix, out view.Matrix) {
				blas.Gemm(s, 0, view.Matrix{}, view.Matrix{}, beta, out)
			}})
		}
		for i, term := range terms {
			for k := int64(0); k < term.A.Cols; k += side {
				scale := beta
				if i > 0 || k > 0 {
					scale = 1
				}
				tiles := []view.Matrix{blockOf(term.A, t.row, k, t.out.Rows, side), blockOf(term.B, k, t.col, side, t.out.Cols)}
				if !yield(step{tiles, func(s *stream.Stream, tiles []view.Matrix, out view.Matrix) {
					blas.Gemm(s, term.Alpha, tiles[0], tiles[1], scale, out)
				}}) {
					return
				}
			}
		}
	}
}

func newTriangular(solve bool, alpha complex128, a, b view.Matrix) *job {
	steps := func(_ task, side int64) iter.Seq[step] { return triangularSteps(solve, alpha, a, side) }
	return &job{inputs: []view.Matrix{a}, out: b, readsOut: true, wholeColumns: true, steps: steps}
}

// triangularSteps takes A by columns of tiles. Each column has a tile on the diagonal, which acts on
// some rows of B, and links that add multiples of those rows to others.
func triangularSteps(solve bool, alpha complex128, a view.Matrix, side int64) iter.Seq[step] {
	rowsOf := func(b view.Matrix, first int64) view.Matrix { return blockOf(b, first, 0, side, b.Cols) }
	diagonal := func(k int64, routine func(*stream.Stream, complex128, view.Matrix, view.Matrix), scale complex128) step {
		return step{[]view.Matrix{blockOf(a, k, k, side, side)}, func(s *stream.Stream, tiles []view.Matrix, b view.Matrix) {
			routine(s, scale, tiles[0], rowsOf(b, k))
		}}
	}
	links := func(k int64, factor, scale complex128) (steps []step) {
		for i := int64(0); i < a.Rows; i += side {
			if link := blockOf(a, i, k, side, side); i != k && !link.IsEmpty() {
				steps = append(steps, step{[]view.Matrix{link}, func(s *stream.Stream, tiles []view.Matrix, b view.Matrix) {
					blas.Gemm(s, factor, tiles[0], rowsOf(b, k), scale, rowsOf(b, i))
				}})
			}
		}
		return steps
	}
	return func(yield func(step) bool) {
		// A solve begins with the rows that depend on no others, and a product ends with them.
		count, isLower, scale := arith.CeilDiv(a.Rows, side), a.Above == 0, alpha
		for turn := range count {
			k := turn * side
			if solve != isLower {
				k = (count - 1 - turn) * side
			}
			var column []step
			if solve { // The first column reaches every row of B, and so applies alpha.
				column = append([]step{diagonal(k, blas.Trsm, scale)}, links(k, -1, scale)...)
				scale = 1
			} else {
				column = append(links(k, alpha, 1), diagonal(k, blas.Trmm, alpha))
			}
			for _, next := range column {
				if !yield(next) {
					return
				}
			}
		}
	}
}

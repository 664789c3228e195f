package engine

import (
	"testing"

	"clblas/core/cl"
	"clblas/core/elementwise"
	"clblas/core/stream"
	"clblas/core/view"
)

func TestScale(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		beta, m := d.scalar("beta"), d.matrix("M", anyOutput, d.level2Size("rows"), d.level2Size("cols"))
		d.spoilIfUnread(beta, m)
		d.expect(m, d.read(m).scaled(beta))
		d.run(func(s *stream.Stream) { elementwise.Scale(s, beta, m) })
	})
}

func TestCombine(t *testing.T) {
	check(t, allTypes, func(d *drawing) {
		rows, cols, terms := d.size("rows", 70), d.size("cols", 9), d.size("terms", 40)
		alpha, beta, m := d.scalar("alpha"), d.scalar("beta"), d.matrix("M", anyOutput, rows, cols)
		m.Flags &^= view.Conjugated

		// Each term is one column of this view, so their sum is its product with a column of ones.
		partials := view.Dense(0, d.element.Scalar(), rows*cols, terms)
		partials.Batch, partials.BatchStride = d.batch, rows*cols*terms
		partials.Mem = d.newBuffer("the terms", partials.Type, d.batch*partials.BatchStride, inputPadding)
		d.fill(partials)
		sums := product(d.read(partials), tabulate(1, terms, 1, func(_, _, _ int64) complex128 { return 1 }))
		d.expectProduct(alpha, tabulate(d.batch, rows, cols, func(member, i, j int64) complex128 { return sums.at(member, i+j*rows, 0) }), beta, m)
		d.run(func(s *stream.Stream) { elementwise.Combine(s, alpha, partials.Mem, terms, beta, m) })
	})
}

func TestCopyMatrix(t *testing.T) {
	destination := kind{storages: anyStorage, structures: []view.Structure{0, view.Mirrored}, output: true}
	check(t, allTypes, func(d *drawing) {
		rows, cols := d.level2Size("rows"), d.level2Size("cols")
		from, to := d.matrix("from", anyInput, rows, cols), d.matrix("to", destination, rows, cols)
		d.expect(to, d.read(from))
		d.run(func(s *stream.Stream) { elementwise.Copy(s, from, to) })
	})
}

// FillLines and CopyLines know only bytes, so one type is enough. The lines are the columns of a block.
func TestFillLinesAndCopyLines(t *testing.T) {
	check(t, func(t view.Type) bool { return t == view.Single || t == view.Complex }, func(d *drawing) {
		rows, cols, size := d.level2Size("rows"), d.level2Size("cols"), d.element.Size()
		lead := 2*rows + d.between("gap", 0, 3)
		whole := view.Dense(d.newBuffer("the lines", d.element, lead*cols, outputPadding), d.element, lead, cols)
		from, to := whole.Block(0, 0, rows, cols), whole.Block(rows, 0, rows, cols)
		inBytes := func(m view.Matrix) cl.Block {
			return cl.Block{Mem: m.Mem, Offset: uint64(m.Offset * size), Pitch: uint64(lead * size)}
		}
		width, lines, pattern := uint64(rows*size), uint64(cols), d.number(d.element)
		d.fill(from)
		d.expect(to, d.read(from))
		d.expect(from, tabulate(1, rows, cols, func(_, _, _ int64) complex128 { return pattern }))
		d.run(func(s *stream.Stream) {
			elementwise.CopyLines(s, inBytes(from), inBytes(to), width, lines)
			elementwise.FillLines(s, inBytes(from), width, lines, d.bufferOf(whole).precision.Encode(pattern))
		})
	})
}

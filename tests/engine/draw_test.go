package engine

import (
	"pgregory.net/rapid"

	"clblas/core/arith"
	"clblas/core/view"
)

// drawing is a trial whose operands are drawn at random.
type drawing struct {
	*trial
	source *rapid.T
	batch  int64
	// aligned makes every size, offset and leading dimension a whole number of vectors, and keeps lines
	// contiguous. The fastest kernels need all that at once, which chance would seldom give.
	aligned bool
}

// longestVector is the most elements in a vector that a kernel needs aligned.
const longestVector = 8

func newDrawing(t *rapid.T, r *rig, element view.Type) *drawing {
	d := &drawing{trial: newTrial(t, r, element, rapid.Uint64().Draw(t, "seed")), source: t}
	d.batch, d.aligned = oneOf[int64](d, "batch", 1, 1, 2, 3), oneOf(d, "aligned", false, false, false, true)
	return d
}

func oneOf[T any](d *drawing, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(d.source, label)
}

func (d *drawing) flip(label string) bool { return rapid.Bool().Draw(d.source, label) }

func (d *drawing) between(label string, least, most int64) int64 {
	n := rapid.Int64Range(least, most).Draw(d.source, label)
	if d.aligned {
		return arith.RoundUp(n, longestVector)
	}
	return n
}

// size draws a dimension. Rapid favours small numbers, so half of the draws count down from the largest.
func (d *drawing) size(label string, most int64) int64 {
	if !d.aligned && d.flip(label+" counts down") {
		return most - d.between(label, 0, most-1)
	}
	return d.between(label, 1, most)
}

// scalar draws alpha or beta. Multiplying by any of them is exact.
func (d *drawing) scalar(label string) complex128 {
	if d.element.IsComplex() {
		return oneOf(d, label, 1-2i, 1i, 2, 1, 0)
	}
	return oneOf[complex128](d, label, -2, -1, 2, 1, 0)
}

// storage is a way to keep a matrix in a buffer.
type storage string

const (
	full           storage = "full"
	band           storage = "band"
	triangle       storage = "triangle"
	triangularBand storage = "triangular band"
	packed         storage = "packed"
)

// kind says which views an operand may be.
type kind struct {
	storages   []storage
	structures []view.Structure // of a triangle
	onDiagonal bool             // The view is a diagonal block of the whole matrix.
	output     bool
}

var (
	anyStorage = []storage{full, full, band, triangle, triangularBand, packed}
	triangles  = []storage{triangle, triangularBand, packed}

	anyInput = kind{storages: anyStorage, structures: []view.Structure{
		0, view.UnitDiagonal, view.Hermitian, view.Mirrored, view.Mirrored | view.Hermitian, view.Mirrored | view.UnitDiagonal,
	}}
	anyOutput       = kind{storages: anyStorage, structures: []view.Structure{0, view.Hermitian, view.Mirrored | view.Hermitian}, output: true}
	fullOutput      = kind{storages: []storage{full}, output: true}
	triangularInput = kind{storages: triangles, structures: []view.Structure{0, view.UnitDiagonal}, onDiagonal: true}
	triangleOutput  = kind{storages: triangles, structures: []view.Structure{0, view.Mirrored}, onDiagonal: true, output: true}
)

// matrix draws a view of the given size, as a block of a larger matrix that has a buffer of its own.
func (d *drawing) matrix(name string, k kind, rows, cols int64) view.Matrix {
	transposed := d.flip(name + " is transposed")
	if transposed {
		rows, cols = cols, rows
	}
	top := d.between(name+"'s top", 0, 9)
	left := top
	if !k.onDiagonal {
		left = oneOf(d, name+"'s left", top, 0, top+rows, top+longestVector)
	}
	if d.flip(name + "'s corner is mirrored") {
		top, left = left, top
	}
	whole, length := d.wholeMatrix(name, k, top+rows, left+cols)
	d.place(name, &whole, length, k.output)

	m := whole.Block(top, left, rows, cols)
	if !d.aligned {
		m = d.reverse(name, m, k)
	}
	if transposed {
		m = m.T()
	}
	if d.flip(name + " is conjugated") {
		m = m.Conj()
	}
	d.source.Logf("%s = %+v", name, m)
	return m
}

// wholeMatrix draws a column-major matrix of at least the given size, and returns the elements that it spans.
func (d *drawing) wholeMatrix(name string, k kind, rows, cols int64) (m view.Matrix, length int64) {
	way := oneOf(d, name+"'s storage", k.storages...)
	if m = view.Dense(0, d.element, rows, cols); way != full && way != band {
		m = d.triangle(name, k, way, max(rows, cols))
	}
	if way == packed {
		return m, m.Rows * (m.Rows + 1) / 2
	}
	lead := m.Rows + d.between(name+"'s gap", 0, 3)
	m.ColStride = lead
	if way == band || way == triangularBand {
		m.Below, m.Above = min(m.Below, d.size(name+"'s below", m.Rows)-1), min(m.Above, d.size(name+"'s above", m.Cols)-1)
		lead = m.Below + m.Above + 1
		m.Offset, m.ColStride = m.Above, lead-1
	}
	spread := int64(1) // A larger one leaves no stride of 1.
	if !d.aligned {
		spread = oneOf[int64](d, name+"'s spread", 1, 1, 2, 3)
	}
	m.Offset, m.RowStride, m.ColStride = spread*m.Offset, spread*m.RowStride, spread*m.ColStride
	return m, spread * lead * m.Cols
}

func (d *drawing) triangle(name string, k kind, way storage, n int64) view.Matrix {
	upper, structure := d.flip(name+" is upper"), oneOf(d, name+"'s structure", k.structures...)
	switch way {
	case packed:
		return view.Packed(0, d.element, n, upper).With(structure)
	case triangularBand: // Only a whole triangle can be mirrored.
		structure &^= view.Mirrored
	}
	return view.Dense(0, d.element, n, n).Triangle(upper).With(structure)
}

// place makes a batch of a matrix that spans some elements, and gives it a buffer and values.
func (d *drawing) place(name string, m *view.Matrix, length int64, output bool) {
	m.Offset += d.between(name+"'s offset", 0, 5)
	if output || !d.flip(name+" is shared") {
		m.Batch, m.BatchStride = d.batch, length+d.between(name+"'s batch gap", 0, 3)
	}
	last, padding := (m.Batch-1)*m.BatchStride, inputPadding
	if d.flip(name + "'s batch is reversed") {
		m.Offset, m.BatchStride = m.Offset+last, -m.BatchStride
	}
	if output {
		padding = outputPadding
	}
	m.Mem = d.newBuffer(name, m.Type, last+length+2*longestVector, padding)
	// The imaginary parts of a Hermitian input's diagonal must be ignored, so they are given values too.
	filled := *m
	if !output {
		filled.Flags &^= view.Hermitian
	}
	d.fill(filled)
}

func (d *drawing) reverse(name string, m view.Matrix, k kind) view.Matrix {
	way := oneOf(d, name+" reverses", "nothing", "nothing", "both", "rows", "columns")
	// The order of only the rows, or only the columns, can be reversed if there is no diagonal to keep.
	unstructured := m.IsFull() && !m.Is(^view.Conjugated) && !k.onDiagonal
	switch {
	case way == "nothing":
		return m
	case way == "rows" && unstructured:
		return m.RowsReversed()
	case way == "columns" && unstructured:
		return m.T().RowsReversed().T()
	}
	return m.Reversed()
}

func (d *drawing) input(name string, n int64) view.Vector  { return d.vector(name, d.element, n, false) }
func (d *drawing) output(name string, n int64) view.Vector { return d.vector(name, d.element, n, true) }

func (d *drawing) vector(name string, element view.Type, n int64, output bool) view.Vector {
	v := view.Contiguous(0, element, n)
	if !d.aligned {
		v.Inc = oneOf[int64](d, name+"'s increment", 1, 1, 2, 3)
	}
	column := v.Column()
	d.place(name, &column, n*v.Inc, output)
	if v = column.Vector(); !d.aligned && d.flip(name+" is reversed") {
		v = v.Reversed()
	}
	d.source.Logf("%s = %+v", name, v)
	return v
}

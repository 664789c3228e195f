package elementwise

import (
	"clblas/core/arch"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Convert copies a matrix to one of another precision, and rounds to the nearest. Both are real or both
// complex. They have no structure, and contiguous columns, or else contiguous rows.
func Convert(s *stream.Stream, from, to view.Matrix) {
	if !from.HasContiguousColumns() || !to.HasContiguousColumns() {
		from, to = from.T(), to.T()
	}
	from, to = asReals(from), asReals(to)
	if from.ColStride == from.Rows && to.ColStride == to.Rows {
		straighten(&to, &from)
	}
	wider, narrower, narrows := to, from, from.Type.Size() > to.Type.Size()
	if narrows {
		wider, narrower = from, to
	}
	kernel := stream.Fit(s, convertBuild(s.Device.Device, wider.Type, narrower.Type))
	stripes, groups := stripesOf(s, &to, kernel.Group(), s.Device.Span(wider.Type))
	for i := range to.Batch {
		kernel.Run(groups, &kernels.ConvertArgs{Stripes: stripes, Narrows: narrows, Wider: wider.Member(i), Narrower: narrower.Member(i)})
	}
}

// asReals views the parts of contiguous complex columns as real columns of twice the length.
func asReals(m view.Matrix) view.Matrix {
	if m.Type.IsComplex() {
		m.Type, m.Rows, m.Offset, m.ColStride, m.BatchStride = m.Type.Real(), 2*m.Rows, 2*m.Offset, 2*m.ColStride, 2*m.BatchStride
	}
	return m
}

func convertBuild(d *arch.Device, wider, narrower view.Type) kernels.Build[kernels.ConvertArgs] {
	return kernels.Convert.Build(wider, d.Group, kernels.ConvertOptions{NarrowBits: 8 * narrower.Size()})
}

// convertPrograms lists the conversions to and from a type.
func convertPrograms(d *arch.Device, t view.Type) (keys []kernels.Key) {
	if t.IsComplex() {
		t = t.Real()
	}
	for _, pair := range [][2]view.Type{{view.Single, view.Half}, {view.Double, view.Half}, {view.Double, view.Single}} {
		if (t == pair[0] || t == pair[1]) && d.Supports(pair[0]) {
			keys = append(keys, convertBuild(d, pair[0], pair[1]).Key)
		}
	}
	return keys
}

package elementwise

import (
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// straighten restates the same work on some plain matrices of one size, so that the first has columns
// as long as may be. Where no matrix has gaps between its columns, they all become one column.
func straighten(matrices ...*view.Matrix) {
	lead := matrices[0]
	turn := lead.Rows == 1 || lead.Cols > 1 && lead.HasContiguousRows() && !lead.HasContiguousColumns()
	gapless := true
	for _, m := range matrices {
		if turn {
			*m = m.T()
		}
		gapless = gapless && m.ColStride == m.Rows*m.RowStride
	}
	for _, m := range matrices {
		if gapless {
			m.Rows, m.Cols = m.Rows*m.Cols, 1
		}
	}
}

// stripesOf shares an output among groups whose work-items take span rows at a time, and counts the groups.
func stripesOf(s *stream.Stream, out *view.Matrix, group, span int64) (stripes kernels.Stripes, groups int64) {
	runs := int64(2) // that a work-item takes
	if s.Device.CPU {
		runs = 2048
	}
	needed := arith.CeilPow2(arith.CeilDiv(out.Rows, span))
	lanes := min(needed, group)
	down := min(needed/lanes, runs)
	stripes = kernels.Stripes{
		Rows: out.Rows, Cols: out.Cols, Height: down * lanes * span, Width: runs / down * group / lanes, LaneBits: arith.Log2(lanes),
	}
	if s.Unaligned || !out.ColumnsAlign(span) {
		stripes.SpacingBits = stripes.LaneBits
	}
	return stripes, arith.CeilDiv(out.Rows, stripes.Height) * arith.CeilDiv(out.Cols, stripes.Width)
}

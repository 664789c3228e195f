package blas

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// gemvCPURows returns the most rows whose sums fit a CPU's local memory.
func gemvCPURows(d *arch.Device, t view.Type) int64 {
	return min(64<<10, d.LocalMemory()/2) / t.Scalar().Size()
}

func gemvCPUBuild(d *arch.Device, t view.Type) kernels.Build[kernels.GemvCPUArgs] {
	return kernels.GemvCPU.Build(t, d.Group, kernels.GemvCPUOptions{MostRows: gemvCPURows(d, t)})
}

// gemvOnCPU reads columns in runs as long as may be, so it shares their work by splitting them.
// Rows are shared out whole, which needs no workspace.
func gemvOnCPU(s *stream.Stream, p *kernels.MatrixVector) {
	d, a := s.Device.Device, &p.A
	kernel := stream.Fit(s, gemvCPUBuild(d, a.Type))
	height, wanted := gemvCPURows(d, a.Type), 4*d.Units
	if a.HasContiguousRows() {
		height = min(max(arith.CeilDiv(a.Rows, wanted), arith.CeilDiv(cpuGrain, a.Bandwidth())), height)
	}
	blocksDown, leastWidth := arith.CeilDiv(a.Rows, height), arith.CeilDiv(cpuGrain, min(height, a.Rows))
	width, splits := splitColumns(a.Cols, arith.Clamp(wanted/blocksDown, 1, a.Bandwidth()/leastWidth))

	grid := kernels.GemvGrid{Rows: a.Rows, Cols: a.Cols, Height: height, Width: a.Cols, Splits: 1}
	sums := partialSums{stream: s}
	defer sums.giveBack()
	if splits > 1 && p.Y.Batch == 1 && sums.borrow(&p.Y, splits, 0) {
		grid.Width, grid.Splits = width, splits
	}
	args := kernels.GemvCPUArgs{Grid: grid, MatrixVector: *p, Partials: sums.Partials}
	work := min(height, a.Rows) * a.Bandwidth() / grid.Splits
	runSumming(kernel.Spaced(work), blocksDown*grid.Splits*p.Y.Batch, &args, &sums, p)
}

package blas

import (
	"clblas/core/arch"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// gemvReading is how a GPU reads a matrix, which decides the kernel's variant.
type gemvReading struct {
	loads         kernels.Loads
	packedColumns bool
}

func gemvReadingOf(s *stream.Stream, p *kernels.MatrixVector) gemvReading {
	if p.A.IsPlain() && s.Device.Span(p.A.Type) > 1 {
		if s.HasVectorColumns(&p.A) {
			return gemvReading{loads: kernels.ColumnVectors}
		}
		if rows, x := p.A.T(), p.X.Column(); s.HasVectorColumns(&rows) && s.HasVectorColumns(&x) {
			return gemvReading{loads: kernels.RowVectors}
		}
	}
	return gemvReading{loads: kernels.Scalars, packedColumns: p.A.ColCurve != 0}
}

func gemvBuild(d *arch.Device, t view.Type, reading gemvReading, fused bool) kernels.Build[kernels.GemvArgs] {
	options := kernels.GemvOptions{Loads: reading.loads, Ahead: 8, PackedColumns: reading.packedColumns, Fused: fused}
	if reading.loads == kernels.Scalars && t.Size() <= 4 { // It takes more of these to keep the memory busy.
		options.Ahead = 16
	}
	return kernels.Gemv.Build(t, d.Group, options).WithRegisters(d.Family.Registers.Gemv)
}

// gemvOnGPU says whether it could launch the product. An unfused kernel needs no workspace.
func gemvOnGPU(s *stream.Stream, p *kernels.MatrixVector, fused bool) bool {
	kernel, planner := loadGemv(s, p, fused)
	if !kernel.Exists() {
		return false
	}
	sums := partialSums{stream: s, fused: fused}
	defer sums.giveBack()
	plan := planner.plan()
	if plan.splits > 1 && !sums.borrow(&p.Y, plan.splits, plan.blocksDown) {
		if fused {
			return false
		}
		plan = planner.unsplit()
	}
	return runGemv(kernel, &plan, &sums, p)
}

func loadGemv(s *stream.Stream, p *kernels.MatrixVector, fused bool) (stream.Kernel[kernels.GemvArgs], gemvPlanner) {
	reading := gemvReadingOf(s, p)
	kernel := loadSumming(s, gemvBuild(s.Device.Device, p.A.Type, reading, fused))
	return kernel, newGemvPlanner(s.Device.Device, p, reading.loads, kernel.Group())
}

func runGemv(kernel stream.Kernel[kernels.GemvArgs], plan *gemvPlan, sums *partialSums, p *kernels.MatrixVector) bool {
	share := kernels.GemvShare{
		Rows: p.A.Rows, Cols: p.A.Cols, Batch: p.Y.Batch, Width: plan.width,
		BlocksDown: uint32(plan.blocksDown), Splits: uint32(plan.splits), Phases: uint32(plan.phases), Down: plan.down,
	}
	args := kernels.GemvArgs{Share: share, MatrixVector: *p, PartialSums: sums.PartialSums}
	return runSumming(kernel, plan.blocksDown*plan.splits, &args, sums, p)
}

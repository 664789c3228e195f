package blas

import (
	"clblas/core/arch"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// The ways to read a matrix, each of which is a variant of the kernel.
var (
	byScalars       = kernels.GemvReading{Loads: kernels.Scalars}
	byColumnVectors = kernels.GemvReading{Loads: kernels.ColumnVectors}
	byRowVectors    = kernels.GemvReading{Loads: kernels.RowVectors}
	byPackedColumns = kernels.GemvReading{Loads: kernels.Scalars, PackedColumns: true}
	withMirror      = kernels.GemvReading{Loads: kernels.Scalars, PackedColumns: true, AddsMirror: true}
)

func gemvReading(s *stream.Stream, p *kernels.MatrixVector) kernels.GemvReading {
	switch a := &p.A; {
	case a.Is(view.Mirrored):
		return withMirror
	case a.ColCurve != 0:
		return byPackedColumns
	case !a.IsPlain() || s.Device.Span(a.Type) == 1:
		return byScalars
	case s.HasVectorColumns(a):
		return byColumnVectors
	}
	if rows, x := p.A.T(), p.X.Column(); s.HasVectorColumns(&rows) && s.HasVectorColumns(&x) {
		return byRowVectors
	}
	return byScalars
}

func gemvBuild(d *arch.Device, t view.Type, reading kernels.GemvReading, fused bool) kernels.Build[kernels.GemvArgs] {
	options := kernels.GemvOptions{GemvReading: reading, Ahead: 8, Fused: fused}
	if reading == byScalars && t.Size() <= 4 { // It takes more of these to keep the memory busy.
		options.Ahead = 16
	}
	return kernels.Gemv.Build(t, d.Group, options).WithRegisters(d.Family.Registers.Gemv[t])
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
	reading := gemvReading(s, p)
	kernel := loadSumming(s, gemvBuild(s.Device.Device, p.A.Type, reading, fused))
	return kernel, newGemvPlanner(s.Device.Device, p, reading.Loads, kernel.Group())
}

func runGemv(kernel stream.Kernel[kernels.GemvArgs], plan *gemvPlan, sums *partialSums, p *kernels.MatrixVector) bool {
	share := kernels.GemvShare{
		Rows: p.A.Rows, Cols: p.A.Cols, Batch: p.Y.Batch, Width: plan.width,
		BlocksDown: uint32(plan.blocksDown), Splits: uint32(plan.splits), Phases: uint32(plan.phases), Down: plan.down,
	}
	args := kernels.GemvArgs{Share: share, MatrixVector: *p, PartialSums: sums.PartialSums}
	return runSumming(kernel, plan.blocksDown*plan.splits, &args, sums, p)
}

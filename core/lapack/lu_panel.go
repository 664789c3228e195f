package lapack

import (
	"clblas/core/arch"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// heldPanelCols is the width of a panel that is factored in registers, a few columns at a time.
const heldPanelCols = 128

// luPanel is a way to factor a panel. It has one of the kernels, or none if the panel stays in memory.
type luPanel struct {
	cols  int64 // the most that it takes
	joint stream.Kernel[kernels.GetrfJointArgs]
	held  bool
}

// choosePanel returns the way for a panel of A's height.
func (f *lu) choosePanel(a *view.Matrix) luPanel {
	d := f.stream.Device.Device
	if d.CPU {
		return luPanel{cols: cpuPanelCols}
	}
	if kernel, cols := f.jointKernel(a); kernel.Exists() {
		return luPanel{cols: cols, joint: kernel}
	}
	if kernel, _ := f.holderOf(a); kernel.Exists() {
		return luPanel{cols: heldPanelCols, held: true}
	}
	return luPanel{cols: widestHolder(d, a.Type)}
}

// factorPanel returns false if a vendor kernel has given way, and A is unchanged.
func (f *lu) factorPanel(p luPanel, a view.Matrix, before int64) bool {
	switch {
	case p.joint.Exists():
		return f.jointPanel(p.joint, a, before)
	case p.held:
		f.heldPanel(a, before)
	case f.stream.Device.CPU:
		f.cpuPanel(a, before)
	default:
		f.tallPanel(a, before)
	}
	return true
}

func (f *lu) describe(a view.Matrix, before int64) kernels.LUPanel {
	return kernels.LUPanel{M: int32(a.Rows), N: int32(a.Cols), Before: int32(before), A: a, Pivots: f.pivots, Info: f.info}
}

func (f *lu) cpuPanel(a view.Matrix, before int64) {
	byColumns(f.stream, a, func(a view.Matrix) {
		args := f.describe(a, before)
		stream.Fit(f.stream, getrfCPUBuild(f.stream.Device.Device, a.Type)).Run(a.Batch, &args)
	})
}

// heldPanel takes two launches for every few columns: one group factors them in its registers, and gemm
// updates the rest of the panel.
func (f *lu) heldPanel(a view.Matrix, before int64) {
	kernel, cols := f.holderOf(&a)
	for j := int64(0); j < a.Cols; j += cols {
		rest := corner(a, j, j)
		held, right := rest.SplitCols(min(cols, rest.Cols))
		kernel.Run(a.Batch, &kernels.GetrfArgs{LUPanel: f.describe(held, before+j), Left: int32(j), Right: int32(right.Cols)})
		if right.Cols > 0 {
			subtractProduct(f.stream, rest, cols)
		}
	}
}

// tallPanel shares the rows among groups if it gets workspace, and then takes a launch for each column.
func (f *lu) tallPanel(a view.Matrix, before int64) {
	const exchangeBytes = 2 * 16 // A group has two candidates.
	s := f.stream
	kernel := stream.Fit(s, getrfTallBuild(s.Device.Device, a.Type))
	shared := share(s, &a, kernel.Group(), kernel.Group(), exchangeBytes)
	defer shared.close(s)
	shared.runSteps(&a, func(groups int64, steps kernels.Steps) {
		kernel.Run(groups, &kernels.GetrfTallArgs{LUPanel: f.describe(a, before), Steps: steps})
	})
	interchange(s, a, f.pivots, before, a.Cols, forwards)
}

// holder is a variant of the kernel that keeps some columns in the registers of one group.
type holder struct {
	kernels.GetrfOptions
	group int64
}

func (h holder) build(t view.Type) kernels.Build[kernels.GetrfArgs] {
	return kernels.Getrf.Build(t, h.group, h.GetrfOptions)
}

// heldElements returns how many elements a work-item keeps in its registers. Only NVIDIA's are known to
// have room for more than 256 bytes.
func heldElements(d *arch.Device, t view.Type) int64 {
	if d.Family.Registers.PerUnit >= 256*d.Group {
		return 512 / t.Size()
	}
	return 256 / t.Size()
}

// widestHolder returns the most columns that are held, whose top square must leave room in local memory.
func widestHolder(d *arch.Device, t view.Type) int64 {
	cols := min(32, heldElements(d, t))
	for 2*cols*cols*t.Size() > d.LocalMemory() {
		cols /= 2
	}
	return cols
}

// holders lists the variants, from the lowest to the tallest. The first is for batches of tiny matrices.
func holders(d *arch.Device, t view.Type) [4]holder {
	elements, widest := heldElements(d, t), widestHolder(d, t)
	return [...]holder{
		{kernels.GetrfOptions{ItemRows: 1, Cols: widest}, 32},
		{kernels.GetrfOptions{ItemRows: elements / widest, Cols: widest}, d.Group},
		{kernels.GetrfOptions{ItemRows: elements / 8, Cols: 8}, d.Group},
		{kernels.GetrfOptions{ItemRows: elements / 4, Cols: 4}, d.Group},
	}
}

// holderOf returns the widest kernel that has room for A's rows, if there is one, and its columns.
func (f *lu) holderOf(a *view.Matrix) (kernel stream.Kernel[kernels.GetrfArgs], cols int64) {
	for i, h := range holders(f.stream.Device.Device, a.Type) {
		if a.Rows > h.ItemRows*h.group || i == 0 && a.Batch == 1 {
			continue
		}
		if fitted := stream.Fit(f.stream, h.build(a.Type)); a.Rows <= h.ItemRows*fitted.Group() {
			return fitted, h.Cols
		}
	}
	return kernel, 0
}

func getrfTallBuild(d *arch.Device, t view.Type) kernels.Build[kernels.GetrfTallArgs] {
	return kernels.GetrfTall.Build(t, d.Group, kernels.ColsOptions{Cols: widestHolder(d, t)})
}

func getrfCPUBuild(d *arch.Device, t view.Type) kernels.Build[kernels.LUPanel] {
	return kernels.GetrfCPU.Build(t, d.Group, kernels.ColsOptions{Cols: cpuPanelCols})
}

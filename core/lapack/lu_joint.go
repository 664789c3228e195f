package lapack

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// rowHolder is a variant of the vendor kernel in which each work-item holds one row of a panel.
type rowHolder struct {
	kernels.GetrfJointOptions
	group int64
}

func (h rowHolder) build(t view.Type) kernels.Build[kernels.GetrfJointArgs] {
	return kernels.GetrfJoint.Build(t, h.group, h.GetrfJointOptions)
}

// rowHolders lists the variants, from the lowest to the tallest.
func rowHolders(d *arch.Device, t view.Type) [4]rowHolder {
	cols := min(64, 512/t.Size())
	return [...]rowHolder{
		{kernels.GetrfJointOptions{Cols: 32}, 32},
		{kernels.GetrfJointOptions{Cols: cols}, 128},
		{kernels.GetrfJointOptions{Cols: cols}, d.Group},
		{kernels.GetrfJointOptions{Cols: cols, Joint: true}, d.Group},
	}
}

// jointKernel returns the smallest variant that has room for A's rows, if there is one, and its columns.
func (f *lu) jointKernel(a *view.Matrix) (kernel stream.Kernel[kernels.GetrfJointArgs], cols int64) {
	s, d := f.stream, f.stream.Device.Device
	for _, h := range rowHolders(d, a.Type) {
		groups := arith.CeilDiv(a.Rows, h.group)
		if f.portable || !canMeet(d, groups) || groups > 1 && (!h.Joint || a.Batch > 1 || !f.mail.open(s, a.Type, h.Cols)) {
			continue
		}
		return stream.Load(s, h.build(a.Type)), h.Cols
	}
	return kernel, 0
}

// jointPanel factors a panel in one launch, and says whether it could.
func (f *lu) jointPanel(kernel stream.Kernel[kernels.GetrfJointArgs], a view.Matrix, before int64) bool {
	groups := arith.CeilDiv(a.Rows, kernel.Group())
	return f.mail.meet(&a, groups, func(meetings kernels.Meetings) bool {
		return kernel.Run(groups*a.Batch, &kernels.GetrfJointArgs{LUPanel: f.describe(a, before), Meetings: meetings})
	})
}

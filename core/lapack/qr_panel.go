package lapack

import (
	"math"

	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

const (
	gpuQRPanelCols = 32
	gpuQRItemRows  = 16 // Few rows to a work-item spread a panel over many compute units.
)

// qrPanelCols returns the most columns that qrPanel takes.
func qrPanelCols(s *stream.Stream, t view.Type) int64 {
	if s.Device.CPU {
		return cpuPanelCols
	}
	return min(gpuQRPanelCols, stream.Fit(s, geqrfBuild(s.Device.Device, t)).Group())
}

func describeQR(a view.Matrix, tau view.Vector) kernels.QRPanel {
	return kernels.QRPanel{M: a.Rows, N: int32(a.Cols), A: a, Tau: tau}
}

func qrPanel(s *stream.Stream, m *mail, a view.Matrix, tau view.Vector) {
	if s.Device.CPU {
		byColumns(s, a, func(a view.Matrix) {
			args := describeQR(a, tau)
			stream.Fit(s, geqrfCPUBuild(s.Device.Device, a.Type)).Run(1, &args)
		})
	} else if !jointQRPanel(s, m, a, tau) {
		gpuQRPanel(s, a, tau)
	}
}

// damping returns a power of two that keeps the product of two columns in range, if one has elements near 1
// and the norm of the other is in range.
func damping(rows int64) float64 {
	return 1 / float64(8*arith.CeilPow2(int64(math.Sqrt(float64(rows)))+1))
}

// jointQRPanel factors a panel in one launch, in the registers of several groups, and says whether it could.
func jointQRPanel(s *stream.Stream, m *mail, a view.Matrix, tau view.Vector) bool {
	d := s.Device.Device
	groups := arith.CeilDiv(a.Rows, d.Group)
	if !canMeet(d, groups) {
		return false
	}
	kernel := stream.Load(s, geqrfJointBuild(d, a.Type))
	if !kernel.Exists() || groups > 1 && !m.open(s, a.Type, gpuQRPanelCols) {
		return false
	}
	return m.meet(&a, groups, func(meetings kernels.Meetings) bool {
		return kernel.Run(groups, &kernels.GeqrfJointArgs{QRPanel: describeQR(a, tau), Meetings: meetings, Damping: damping(a.Rows)})
	})
}

func geqrfJointBuild(d *arch.Device, t view.Type) kernels.Build[kernels.GeqrfJointArgs] {
	return kernels.GeqrfJoint.Build(t, d.Group, kernels.GeqrfJointOptions{})
}

func gpuQRPanel(s *stream.Stream, a view.Matrix, tau view.Vector) {
	const exchangeBytes = 4 * gpuQRPanelCols * 32 // Each of two tables has a row of sums for every group, and one more.
	kernel := stream.Fit(s, geqrfBuild(s.Device.Device, a.Type))
	height := min(kernel.Group(), max(kernel.Group()/gpuQRPanelCols, 1)*gpuQRItemRows)
	shared := alone(&a)
	if a.Rows > 4*height { // A few turns over the rows cost a group less than a launch would.
		shared = share(s, &a, height, kernel.Group(), exchangeBytes)
		defer shared.close(s)
	}
	shared.runSteps(&a, func(groups int64, steps kernels.Steps) {
		kernel.Run(groups, &kernels.GeqrfArgs{QRPanel: describeQR(a, tau), Steps: steps, Damping: damping(a.Rows)})
	})
}

func geqrfBuild(d *arch.Device, t view.Type) kernels.Build[kernels.GeqrfArgs] {
	return kernels.Geqrf.Build(t, d.Group, kernels.GeqrfOptions{MostItemRows: gpuQRItemRows})
}

func geqrfCPUBuild(d *arch.Device, t view.Type) kernels.Build[kernels.QRPanel] {
	return kernels.GeqrfCPU.Build(t, d.Group, kernels.NoOptions{})
}

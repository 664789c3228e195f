package lapack

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

const (
	chainCols      = 512     // of a panel. In a wider one, gemm would be quicker than the kernel's own products.
	counterSpacing = 8       // keeps the groups that watch one counter out of the way of the others
	mostTiles      = 1 << 23 // One round of a launch has no more groups.
)

// chain factors a wide panel of Cholesky in one launch, with a group for each tile. The zero value has no kernel.
type chain struct {
	kernel   stream.Kernel[kernels.PotrfChainedArgs]
	counters cl.Mem
}

// openChain returns a chain for a whole matrix, if the device and the workspace allow. Its counters must be given back.
func openChain(s *stream.Stream, a *view.Matrix) chain {
	d := s.Device.Device
	down := arith.CeilDiv(a.Rows, chainTile(a.Type))
	if !d.GroupsCooperate() || isSmallBatch(d, a) || down*min(down, chainCols/chainTile(a.Type))*a.Batch > mostTiles {
		return chain{}
	}
	if kernel := stream.Load(s, chainBuild(d, a.Type, a.Batch > 1)); kernel.Exists() {
		if counters := borrowZeros(s, 4*counterSpacing*(1+down*a.Batch)); counters != 0 {
			return chain{kernel: kernel, counters: counters}
		}
	}
	return chain{}
}

// run says whether the panel was launched.
func (c chain) run(a view.Matrix, before int64, info view.Vector) bool {
	down, across := arith.CeilDiv(a.Rows, chainTile(a.Type)), arith.CeilDiv(a.Cols, chainTile(a.Type))
	return c.kernel.Run((down*across-across*(across-1)/2)*a.Batch, &kernels.PotrfChainedArgs{
		M: int32(a.Rows), N: int32(a.Cols), Before: int32(before), Members: int32(a.Batch), A: a, Info: info, Counters: c.counters,
	})
}

// chainTile returns the order of a tile, four slices of which must fit local memory.
func chainTile(t view.Type) int64 { return min(64, 512/t.Size()) }

func chainBuild(d *arch.Device, t view.Type, batched bool) kernels.Build[kernels.PotrfChainedArgs] {
	options := kernels.PotrfChainedOptions{Blocks: chainTile(t) / 16, Spacing: counterSpacing, MMA: t == view.Double && d.Family.TallDoubleMMA}
	registers := d.Family.Registers.Cholesky
	if batched {
		registers = d.Family.Registers.CholeskyBatch
	}
	return kernels.PotrfChained.Build(t, d.Group, options).WithRegisters(registers)
}

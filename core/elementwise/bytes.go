package elementwise

import (
	"bytes"

	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// LongestPattern is the most bytes that FillLines can repeat.
const LongestPattern = len(kernels.FillArgs{}.Pattern)

const fillPatch = 4096

func fillBuild(d *arch.Device, unit int64) kernels.Build[kernels.FillArgs] {
	return kernels.Fill.Build(view.Single, d.Group, kernels.FillOptions{Unit: unit, Patch: fillPatch})
}

// FillLines repeats a pattern, whose length is a power of two, over lines of width bytes.
func FillLines(s *stream.Stream, to cl.Block, width, lines uint64, pattern []byte) {
	setLines(s, to, cl.Block{}, width, lines, [LongestPattern]byte(bytes.Repeat(pattern, LongestPattern)))
}

// CopyLines copies lines of width bytes within one buffer.
func CopyLines(s *stream.Stream, from, to cl.Block, width, lines uint64) {
	setLines(s, to, from, width, lines, [LongestPattern]byte{})
}

func setLines(s *stream.Stream, to, from cl.Block, width, lines uint64, pattern [LongestPattern]byte) {
	unit := int64(1)
	if (uint64(to.Mem.HostAddress())|width|to.Offset|to.Pitch|from.Offset|from.Pitch)%4 == 0 {
		unit = 4
	}
	length := int64(width) / unit
	share := min(arith.CeilPow2(length), fillPatch)
	groups := arith.CeilDiv(length, share) * arith.CeilDiv(int64(lines), fillPatch/share)
	stream.Fit(s, fillBuild(s.Device.Device, unit)).Run(groups, &kernels.FillArgs{
		Length: length, Lines: int64(lines), LengthBits: arith.Log2(share), Buffer: to.Mem, Pattern: pattern,
		To: int64(to.Offset) / unit, ToPitch: int64(to.Pitch) / unit,
		From: int64(from.Offset) / unit, FromPitch: int64(from.Pitch) / unit,
	})
}

package gemm

import (
	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// align is the method that first copies unaligned halves to where the method tma can read them.
type align struct{}

func (align) String() string { return "align" }

// alignedBytes returns the size of an operand's copy, which is 0 if it needs none.
func (s *Shape) alignedBytes(o *Operand, rows int64) int64 {
	length, lines, members := rows, s.K, s.Batch
	if o.Access == kernels.KMajor {
		length, lines = s.K, rows
	}
	if o.Shared {
		members = 1
	}
	if o.Aligned {
		return 0
	}
	return 2 * arith.RoundUp(length, 8) * lines * members
}

func (m align) propose(plans []Plan, r Request) []Plan {
	if r.Type != view.Half || !r.isPlain() {
		return plans
	}
	a, b := r.alignedBytes(&r.A, r.M), r.alignedBytes(&r.B, r.N)
	if a+b == 0 || max(a, b) > min(r.Device.LargestBlock, 16<<30) {
		return plans
	}
	first := len(plans)
	r.A.Aligned, r.B.Aligned = true, true
	plans = tma{}.propose(plans, r)
	for i := first; i < len(plans); i++ {
		plans[i] = plans[i].after(r.passTime(2 * float64(a+b)))
		plans[i].Method = m
	}
	return plans
}

const alignGroup, alignPieces = 256, 4

func (align) build() kernels.Build[kernels.AlignLinesArgs] {
	return kernels.AlignLines.Build(view.Half, alignGroup, kernels.AlignLinesOptions{Pieces: alignPieces})
}

func (m align) run(s *stream.Stream, j job) bool {
	kernel := stream.Load(s, m.build())
	a, b := j.Product.A, j.Product.B.T()
	linesA, copyA := alignedCopy(s, a, &j.A, j.alignedBytes(&j.A, j.M))
	defer s.GiveBack(copyA.Mem)
	linesB, copyB := alignedCopy(s, b, &j.B, j.alignedBytes(&j.B, j.N))
	defer s.GiveBack(copyB.Mem)
	args := kernels.AlignLinesArgs{A: a.Mem, ALines: linesA, ACopy: copyA.Mem, B: b.Mem, BLines: linesB, BCopy: copyB.Mem}
	if copyA.Mem == 0 || copyB.Mem == 0 || !kernel.FollowedIf(true).Run(int64(linesA.Groups+linesB.Groups), &args) {
		return false
	}
	j.Product.A, j.Product.B = copyA, copyB.T()
	return tma{}.run(s, j)
}

// alignedCopy borrows room for a copy of an operand, and describes it. An operand that is aligned is its own copy.
func alignedCopy(s *stream.Stream, m view.Matrix, o *Operand, bytes int64) (kernels.Lines, view.Matrix) {
	if o.Aligned {
		return kernels.Lines{}, m
	}
	if o.Access == kernels.KMajor {
		m = m.T()
	}
	lines := kernels.Lines{
		Offset: m.Offset, LineStep: m.ColStride, MemberStep: m.BatchStride, Length: uint32(m.Rows), Lines: uint32(m.Cols),
		Pieces: uint32(bytes / 16), Groups: uint32(arith.CeilDiv(bytes/16, alignGroup*alignPieces)),
	}
	m.Mem, m.Offset, m.ColStride = s.Borrow(bytes), 0, arith.RoundUp(m.Rows, 8)
	if !o.Shared {
		m.BatchStride = m.ColStride * m.Cols
	}
	if o.Access == kernels.KMajor {
		m = m.T()
	}
	return lines, m
}

func (m align) programs(d *arch.Device, t view.Type) (keys []kernels.Key) {
	if len(tma{}.programs(d, t)) > 0 {
		keys = append(keys, m.build().Key)
	}
	return keys
}

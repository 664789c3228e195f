package gemm

import (
	"unsafe"

	"clblas/core/cl"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/kernels"
)

// Member says how far the matrices of one member of a batch lie beyond a product's own.
type Member struct{ A, B, C int64 }

func (m Member) minus(other Member) Member {
	return Member{m.A - other.A, m.B - other.B, m.C - other.C}
}

// MultiplyListed enqueues a product of plain matrices for each of some members.
//
// Members that are evenly spaced are a strided batch, which any method can take. A list that is not a few
// such runs goes to the device as a table, for one launch.
func MultiplyListed(s *stream.Stream, p Product, members []Member) {
	const fewRuns = 2
	rest := members
	for range fewRuns {
		rest = rest[evenRun(rest):]
	}
	if len(rest) > 0 && p.Alpha != 0 && p.A.Cols > 0 && p.A.Cols <= largestK && multiplyByTable(s, p, members) {
		return
	}
	for len(members) > 0 && !s.Failed() {
		count := evenRun(members)
		Multiply(s, p.strided(members[0], members[min(1, count-1)].minus(members[0]), count))
		members = members[count:]
	}
}

// evenRun counts the first members, as far as they are evenly spaced.
func evenRun(members []Member) int {
	count := min(2, len(members))
	for count < len(members) && members[count].minus(members[count-1]) == members[1].minus(members[0]) {
		count++
	}
	return count
}

// strided makes a batch of the product.
func (p Product) strided(first, stride Member, count int) Product {
	p.A.Offset, p.A.BatchStride, p.A.Batch = p.A.Offset+first.A, stride.A, int64(count)
	p.B.Offset, p.B.BatchStride, p.B.Batch = p.B.Offset+first.B, stride.B, int64(count)
	p.C.Offset, p.C.BatchStride, p.C.Batch = p.C.Offset+first.C, stride.C, int64(count)
	return p
}

// multiplyByTable says whether the device had room for the table. If not, it changes nothing.
func multiplyByTable(s *stream.Stream, p Product, members []Member) bool {
	if liesByRows(&p.C) {
		p = p.Transposed()
		exchangeFactors(members)
		defer exchangeFactors(members)
	}
	// The buffer is made with its contents, so that no command reads the host's memory after the call.
	bytes := cl.Bytes(members)
	table, err := s.Device.Context.NewBuffer(cl.ReadWrite|cl.CopyHostPtr, uint64(len(bytes)), unsafe.Pointer(&bytes[0]))
	if err != nil {
		s.Settings.Logf(settings.LogEverything, "  no table of %d bytes: %v", len(bytes), err)
		return false
	}
	defer table.Release()

	// The members are as well aligned as those of a batch whose strides have the bits of all their offsets.
	var bits Member
	for _, m := range members {
		bits = Member{bits.A | m.A, bits.B | m.B, bits.C | m.C}
	}
	alike, listed := p.strided(Member{}, bits, len(members)), p.strided(Member{}, Member{}, len(members))
	r := RequestFor(s, &alike)
	r.Form, r.OneKernel = kernels.Listed, true
	runBest(s, &listed, r, guard{flag: table})
	return true
}

func exchangeFactors(members []Member) {
	for i, m := range members {
		members[i].A, members[i].B = m.B, m.A
	}
}

package lapack

import (
	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// Geqrf factors A = Q R in place, for a single matrix. Q is the product H_1 H_2 ... of the reflectors
// H_j = I - tau_j v_j v_j^H. Element j of v_j is 1, and the later ones are stored below R's diagonal.
func Geqrf(s *stream.Stream, a view.Matrix, tau view.Vector) {
	left, right := a.SplitCols(min(a.Rows, a.Cols))
	s.Ahead(func() {
		m := mail{most: left.Cols}
		factorQR(s, &m, left, tau)
		m.close(s)
		if right.Cols > 0 {
			applyQ(s, adjoint, left, tau, right)
		}
	})
}

// factorQR takes a block that begins on the diagonal, reaches the last row, and is not wide.
func factorQR(s *stream.Stream, m *mail, a view.Matrix, tau view.Vector) {
	panel := qrPanelCols(s, a.Type)
	for a.Cols > panel && !s.Failed() {
		n := min(halve(a.Cols, panel), blockWidth(s.Device.Device, a.Rows, a.Cols))
		left, right := a.SplitCols(n)
		factorQR(s, m, left, tau)
		applyQ(s, adjoint, left, tau, right)
		a, tau = corner(a, n, n), from(tau, n)
	}
	qrPanel(s, m, a, tau)
}

// Ormqr computes C = op(Q) C in place, or C op(Q) if Q is on the right. Each column of A holds a reflector.
func Ormqr(s *stream.Stream, right bool, op Op, a view.Matrix, tau view.Vector, c view.Matrix) {
	which := form(op != NoTrans)
	if op == Trans { // Q^T C is the conjugate of Q^H conj(C).
		c = c.Conj()
	}
	if right { // C Q is the adjoint of Q^H C^H.
		c, which = c.H(), !which
	}
	s.Ahead(func() { applyQ(s, which, a, tau, c) })
}

// Orgqr replaces A, whose first k columns hold reflectors, by the first columns of their product.
func Orgqr(s *stream.Stream, k int64, a view.Matrix, tau view.Vector) {
	r := newReflection(s, a.Type, a.Rows, k, a.Cols)
	defer r.close()
	s.Ahead(func() {
		if k < a.Cols {
			writeColumns(s, kernels.WriteIdentity, a, tau, k, a.Cols-k)
		}
		// Q is the reflectors times the identity. A reflector changes no column before its own, so from
		// the last on, each is needed only until its own column is formed.
		for block := arith.CeilDiv(k, r.width) - 1; block >= 0 && !s.Failed(); block-- {
			j := block * r.width
			n := min(r.width, k-j)
			stored, right := corner(a, j, j).SplitCols(n)
			if n > 1 {
				expanded := r.expand(itself, stored, from(tau, j))
				writeColumns(s, kernels.WriteIdentity, a, tau, j, n)
				r.multiply(itself, &expanded, corner(a, j, j))
				continue
			}
			if right.Cols > 0 {
				reflect(s, itself, stored, from(tau, j), right)
			}
			writeColumns(s, kernels.ReflectIdentity, a, tau, j, 1)
		}
	})
}

// writeColumns replaces n columns of A, from column j.
func writeColumns(s *stream.Stream, task kernels.ReflectorsTask, a view.Matrix, tau view.Vector, j, n int64) {
	a = a.Block(0, j, a.Rows, n)
	args := kernels.ReflectorsArgs{M: a.Rows, N: n, Diagonal: j, Task: task, A: a, Tau: from(tau, j), V: a, U: a}
	if task == kernels.WriteIdentity { // There may be no tau, but a driver may load through the argument all the same.
		args.Tau = a.Vector()
	}
	stream.Fit(s, reflectorsBuild(s.Device.Device, a.Type)).Run(patches(s.Device.Device, &a), &args)
}

// from returns tau from element j on.
func from(tau view.Vector, j int64) view.Vector {
	tau.Offset, tau.N = tau.Offset+j, tau.N-j
	return tau
}

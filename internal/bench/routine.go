package bench

import (
	"fmt"
	"slices"
	"strings"
)

// A precision is the letter that BLAS gives it: h, s, d, c or z.
type precision byte

func (p precision) complex() bool { return p == 'c' || p == 'z' }

// parts is the number of reals in an element.
func (p precision) parts() int64 {
	if p.complex() {
		return 2
	}
	return 1
}

// realSize is the size of one real in bytes.
func (p precision) realSize() int64 {
	switch p {
	case 'h':
		return 2
	case 's', 'c':
		return 4
	}
	return 8
}

func (p precision) size() int64 { return p.parts() * p.realSize() }

// A form says how the operands of a routine are shaped by its sizes.
type form int

const (
	scalars form = iota // no sizes
	vectors             // x and y of n
	square              // A is n × n
	matVec              // y = op(A)·x, A is m × n
	outer               // A += x·yᵀ, A is m × n
	product             // C = op(A)·op(B)
	sided               // B and C are m × n, with a square A on one side
	rank                // C is n × n, op(A) and op(B) are n × k
)

// sizes names the sizes of each form, in the order that a case gives them.
var sizes = [...]string{
	scalars: "", vectors: "n", square: "n", matVec: "mn", outer: "mn", product: "mnk", sided: "mn", rank: "nk",
}

// A routine is one BLAS operation in all its precisions.
type routine struct {
	family   string
	prefixes string // one for each precision
	form     form
	// params lists the parameters in clBLAS's order, which the other libraries
	// follow closely. An operand stands for its buffer, offset and step, and
	// is marked * if it is written. A scalar marked . is real in any precision.
	params string
	// flops is the count for real data, as a product. S is the order of a
	// sided A, and W the width of a band.
	flops string
}

const (
	anyType   = "s d c z"
	withHalf  = "h s d c z"
	reals     = "s d"
	complexes = "c z"
)

var routines = []routine{
	{"swap", anyType, vectors, "n *x *y", "0.0*N"},
	{"scal", withHalf, vectors, "n alpha *x", "1.0*N"},
	{"scal", "cs zd", vectors, "n .alpha *x", "0.5*N"},
	{"copy", withHalf, vectors, "n x *y", "0.0*N"},
	{"axpy", withHalf, vectors, "n alpha x *y", "2.0*N"},
	{"dot", "h s d", vectors, "n *result x y scratch", "2.0*N"},
	{"dotu", complexes, vectors, "n *result x y scratch", "2.0*N"},
	{"dotc", complexes, vectors, "n *result x y scratch", "2.0*N"},
	{"nrm2", "s d sc dz", vectors, "n *result x scratch", "2.0*N"},
	{"asum", "h s d sc dz", vectors, "n *result x scratch", "1.0*N"},
	{"amax", "is id ic iz", vectors, "n *result x scratch", "1.0*N"},
	{"rot", "s d cs zd", vectors, "n *x *y .cos .sin", "6.0*N"},
	{"rotm", reals, vectors, "n *x *y rotation", "6.0*N"},
	{"rotg", anyType, scalars, "*one *tiny *one *one", "0.0"},
	{"rotmg", reals, scalars, "*one *one *one tiny *rotation", "0.0"},

	{"gemv", withHalf, matVec, "order transA m n alpha A x beta *y", "2.0*M*N"},
	{"gbmv", anyType, matVec, "order transA m n kl ku alpha A x beta *y", "2.0*N*W"},
	{"symv", reals, square, "order uplo n alpha A x beta *y", "2.0*N*N"},
	{"hemv", complexes, square, "order uplo n alpha A x beta *y", "2.0*N*N"},
	{"sbmv", reals, square, "order uplo n k alpha A x beta *y", "4.0*N*W"},
	{"hbmv", complexes, square, "order uplo n k alpha A x beta *y", "4.0*N*W"},
	{"spmv", reals, square, "order uplo n alpha A x beta *y", "2.0*N*N"},
	{"hpmv", complexes, square, "order uplo n alpha A x beta *y", "2.0*N*N"},
	{"trmv", anyType, square, "order uplo transA diag n A *x scratch", "1.0*N*N"},
	{"tbmv", anyType, square, "order uplo transA diag n k A *x scratch", "2.0*N*W"},
	{"tpmv", anyType, square, "order uplo transA diag n A *x scratch", "1.0*N*N"},
	{"trsv", anyType, square, "order uplo transA diag n A *x", "1.0*N*N"},
	{"tbsv", anyType, square, "order uplo transA diag n k A *x", "2.0*N*W"},
	{"tpsv", anyType, square, "order uplo transA diag n A *x", "1.0*N*N"},
	{"ger", reals, outer, "order m n alpha x y *A", "2.0*M*N"},
	{"geru", complexes, outer, "order m n alpha x y *A", "2.0*M*N"},
	{"gerc", complexes, outer, "order m n alpha x y *A", "2.0*M*N"},
	{"syr", reals, square, "order uplo n alpha x *A", "1.0*N*N"},
	{"her", complexes, square, "order uplo n .alpha x *A", "1.0*N*N"},
	{"spr", reals, square, "order uplo n alpha x *A", "1.0*N*N"},
	{"hpr", complexes, square, "order uplo n .alpha x *A", "1.0*N*N"},
	{"syr2", reals, square, "order uplo n alpha x y *A", "2.0*N*N"},
	{"her2", complexes, square, "order uplo n alpha x y *A", "2.0*N*N"},
	{"spr2", reals, square, "order uplo n alpha x y *A", "2.0*N*N"},
	{"hpr2", complexes, square, "order uplo n alpha x y *A", "2.0*N*N"},

	{"gemm", withHalf, product, "order transA transB m n k alpha A B beta *C", "2.0*M*N*K"},
	{"symm", anyType, sided, "order side uplo m n alpha A B beta *C", "2.0*M*N*S"},
	{"hemm", complexes, sided, "order side uplo m n alpha A B beta *C", "2.0*M*N*S"},
	{"trmm", anyType, sided, "order side uplo transA diag m n alpha A *B", "1.0*M*N*S"},
	{"trsm", anyType, sided, "order side uplo transA diag m n alpha A *B", "1.0*M*N*S"},
	{"syrk", anyType, rank, "order uplo transA n k alpha A beta *C", "1.0*N*N*K"},
	{"herk", complexes, rank, "order uplo transA n k .alpha A .beta *C", "1.0*N*N*K"},
	{"syr2k", anyType, rank, "order uplo transA n k alpha A B beta *C", "2.0*N*N*K"},
	{"her2k", complexes, rank, "order uplo transA n k alpha A B .beta *C", "2.0*N*N*K"},
}

// findRoutine looks up a name as netlib spells it: sgemm, dznrm2, isamax.
func findRoutine(name string) (*routine, precision, bool) {
	for i := range routines {
		r := &routines[i]
		if prefix, ok := strings.CutSuffix(name, r.family); ok && slices.Contains(strings.Fields(r.prefixes), prefix) {
			return r, precisionOf(prefix), true
		}
	}
	return nil, 0, false
}

// precisionOf returns the precision of the vectors that a prefix stands for.
func precisionOf(prefix string) precision {
	if i := strings.IndexAny(prefix, "cz"); i >= 0 {
		return precision(prefix[i])
	}
	return precision(prefix[len(prefix)-1])
}

// netlibName names a family in a precision: nrm2 in c is scnrm2.
func netlibName(family string, p precision) (string, error) {
	if !slices.ContainsFunc(routines, func(r routine) bool { return r.family == family }) {
		return "", fmt.Errorf("there is no routine %q", family)
	}
	for _, r := range routines {
		for prefix := range strings.FieldsSeq(r.prefixes) {
			if r.family == family && precisionOf(prefix) == p {
				return prefix + family, nil
			}
		}
	}
	return "", fmt.Errorf("there is no %s in precision %c", family, p)
}

func (r *routine) transpositions() int { return strings.Count(r.params, "trans") }

func (r *routine) has(param string) bool {
	return slices.ContainsFunc(strings.Fields(r.params), func(p string) bool { return strings.TrimLeft(p, "*.") == param })
}

func (r *routine) level3() bool { return r.form >= product }

// In levels 2 and 3 a name's first two letters tell the matrix's structure.

func (r *routine) banded() bool     { return r.has("A") && r.family[1] == 'b' }
func (r *routine) packed() bool     { return r.has("A") && r.family[1] == 'p' }
func (r *routine) triangular() bool { return r.has("A") && r.family[0] == 't' }
func (r *routine) hermitian() bool  { return r.has("A") && r.family[0] == 'h' }

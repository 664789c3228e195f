package conformance

import "clblas/internal/spec"

// operations says how to judge each operation that the table of routines names.
var operations = map[string]*operation{
	"swap": &swapOp, "scal": &scalOp, "copy": &copyOp, "axpy": &axpyOp, "dot": &dotOp,
	"rotg": &rotgOp, "rotmg": &rotmgOp, "rot": &rotOp, "rotm": &rotmOp,
	"nrm2": &nrm2Op, "asum": &asumOp, "amax": &iamaxOp, "amin": &iaminOp, "sum": &sumOp,
	"axpby": &axpyOp, "axpyQuotient": &axpyQuotientOp, "scalQuotient": &scalQuotientOp,
	"geam": &geamOp, "hadamard": &hadamardOp, "dgmm": &dgmmOp, "convert": &convertOp,
	"gemv": &gemvOp, "trmv": &trmvOp, "trsv": &trsvOp, "ger": &gerOp,
	"gemm": &gemmOp, "symm": &symmOp, "syrk": &syrkOp, "trmm": &trmmOp, "trsm": &trsmOp,
	"potrf": &potrfOp, "potrs": &potrsOp, "getrf": &getrfOp, "getrs": &getrsOp,
	"geqrf": &geqrfOp, "ormqr": &ormqrOp, "orgqr": &orgqrOp, "gels": &gelsOp,
}

// A routine is one function of the library, with the way to judge it.
type routine struct {
	spec.Routine
	*operation
}

func allRoutines() []routine {
	return mapSlice(spec.Routines, func(r spec.Routine) routine { return routine{r, operations[r.Operation]} })
}

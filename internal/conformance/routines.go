package conformance

import (
	"slices"
	"strings"
)

// A family is a routine in all its precisions.
type family struct {
	name       string
	precisions string
	// signature lists the parameters before the queues. A capitalised word is an operand, and stands
	// for its buffer with the offset, step and stride that follow it.
	signature string
	*operation
	form      form      // of the structured matrix
	structure structure // likewise
	conjugate bool      // dotc and gerc
	realAlpha bool
	realBeta  bool
}

const (
	symvTail = " alpha A X beta Y"
	trmvHead = "order uplo transA diag n "
	symmArgs = "order side uplo m n alpha A B beta C"
	syrkHead = "order uplo transA n k alpha A "
	trmmArgs = "order side uplo transA diag m n alpha A B"
	gemmArgs = "order transA transB m n k alpha A B beta C"
	gemvArgs = "order transA m n alpha A X beta Y"
	gerArgs  = "order m n alpha X Y A"
	syrArgs  = "order uplo n alpha X A"
	syr2Args = "order uplo n alpha X Y A"
	dotArgs  = "n R X Y scratch"
	normArgs = "n R X scratch"
)

var families = []family{
	{name: "swap", precisions: "SDCZ", signature: "n X Y", operation: &swapOp},
	{name: "scal", precisions: "HSDCZ", signature: "n alpha X", operation: &scalOp},
	{name: "scal", precisions: "CZ", signature: "n alpha X", operation: &scalOp, realAlpha: true},
	{name: "copy", precisions: "HSDCZ", signature: "n X Y", operation: &copyOp},
	{name: "axpy", precisions: "HSDCZ", signature: "n alpha X Y", operation: &axpyOp},
	{name: "dot", precisions: "HSD", signature: dotArgs, operation: &dotOp},
	{name: "dotu", precisions: "CZ", signature: dotArgs, operation: &dotOp},
	{name: "dotc", precisions: "CZ", signature: dotArgs, operation: &dotOp, conjugate: true},
	{name: "rotg", precisions: "SDCZ", signature: "A B C S", operation: &rotgOp},
	{name: "rotmg", precisions: "SD", signature: "D1 D2 X1 Y1 Param", operation: &rotmgOp},
	{name: "rot", precisions: "SDCZ", signature: "n X Y cos sin", operation: &rotOp},
	{name: "rotm", precisions: "SD", signature: "n X Y Param", operation: &rotmOp},
	{name: "nrm2", precisions: "SDCZ", signature: normArgs, operation: &nrm2Op},
	{name: "asum", precisions: "HSDCZ", signature: normArgs, operation: &asumOp},
	{name: "amax", precisions: "SDCZ", signature: normArgs, operation: &iamaxOp},

	{name: "gemv", precisions: "HSDCZ", signature: gemvArgs, operation: &gemvOp},
	{name: "gemvStridedBatched", precisions: "SDCZ", signature: gemvArgs + " batch", operation: &gemvOp},
	{name: "gbmv", precisions: "SDCZ", signature: "order transA m n kl ku" + symvTail, operation: &gemvOp, form: band},
	matrixFamily("symv", "SD", "order uplo n"+symvTail, &gemvOp, full, symmetric),
	matrixFamily("hemv", "CZ", "order uplo n"+symvTail, &gemvOp, full, hermitian),
	matrixFamily("sbmv", "SD", "order uplo n k"+symvTail, &gemvOp, band, symmetric),
	matrixFamily("hbmv", "CZ", "order uplo n k"+symvTail, &gemvOp, band, hermitian),
	matrixFamily("spmv", "SD", "order uplo n"+symvTail, &gemvOp, packed, symmetric),
	matrixFamily("hpmv", "CZ", "order uplo n"+symvTail, &gemvOp, packed, hermitian),
	matrixFamily("trmv", "SDCZ", trmvHead+"A X scratch", &trmvOp, full, triangular),
	matrixFamily("tbmv", "SDCZ", trmvHead+"k A X scratch", &trmvOp, band, triangular),
	matrixFamily("tpmv", "SDCZ", trmvHead+"A X scratch", &trmvOp, packed, triangular),
	matrixFamily("trsv", "SDCZ", trmvHead+"A X", &trsvOp, full, triangular),
	matrixFamily("tbsv", "SDCZ", trmvHead+"k A X", &trsvOp, band, triangular),
	matrixFamily("tpsv", "SDCZ", trmvHead+"A X", &trsvOp, packed, triangular),
	{name: "ger", precisions: "SD", signature: gerArgs, operation: &gerOp},
	{name: "geru", precisions: "CZ", signature: gerArgs, operation: &gerOp},
	{name: "gerc", precisions: "CZ", signature: gerArgs, operation: &gerOp, conjugate: true},
	matrixFamily("syr", "SD", syrArgs, &gerOp, full, symmetric),
	matrixFamily("her", "CZ", syrArgs, &gerOp, full, hermitian),
	matrixFamily("spr", "SD", syrArgs, &gerOp, packed, symmetric),
	matrixFamily("hpr", "CZ", syrArgs, &gerOp, packed, hermitian),
	matrixFamily("syr2", "SD", syr2Args, &gerOp, full, symmetric),
	matrixFamily("her2", "CZ", syr2Args, &gerOp, full, hermitian),
	matrixFamily("spr2", "SD", syr2Args, &gerOp, packed, symmetric),
	matrixFamily("hpr2", "CZ", syr2Args, &gerOp, packed, hermitian),

	{name: "gemm", precisions: "HSDCZ", signature: gemmArgs, operation: &gemmOp},
	{name: "gemmStridedBatched", precisions: "HSDCZ", signature: gemmArgs + " batch", operation: &gemmOp},
	matrixFamily("symm", "SDCZ", symmArgs, &symmOp, full, symmetric),
	matrixFamily("hemm", "CZ", symmArgs, &symmOp, full, hermitian),
	matrixFamily("syrk", "SDCZ", syrkHead+"beta C", &syrkOp, full, symmetric),
	matrixFamily("herk", "CZ", syrkHead+"beta C", &syrkOp, full, hermitian),
	matrixFamily("syr2k", "SDCZ", syrkHead+"B beta C", &syrkOp, full, symmetric),
	matrixFamily("her2k", "CZ", syrkHead+"B beta C", &syrkOp, full, hermitian),
	matrixFamily("trmm", "SDCZ", trmmArgs, &trmmOp, full, triangular),
	matrixFamily("trsm", "SDCZ", trmmArgs, &trsmOp, full, triangular),
}

func matrixFamily(name, precisions, signature string, op *operation, f form, s structure) family {
	result := family{name: name, precisions: precisions, signature: signature, operation: op, form: f, structure: s}
	if s == hermitian && (op == &gerOp || op == &syrkOp) { // the updated matrix must stay Hermitian
		result.realAlpha = !result.takes("Y") && !result.takes("B")
		result.realBeta = true
	}
	return result
}

func (f *family) takes(parameter string) bool {
	return slices.Contains(strings.Fields(f.signature), parameter)
}

// A routine is one function of the library.
type routine struct {
	*family
	precision precision
}

func allRoutines() []routine {
	var all []routine
	for i := range families {
		for _, letter := range families[i].precisions {
			all = append(all, routine{&families[i], precisions[letter]})
		}
	}
	return all
}

// title is the function's name without the library's prefix.
func (r routine) title() string {
	letter, realLetter := r.precision.letter, r.precision.real().letter
	switch {
	case r.operation == &iamaxOp:
		return "i" + letter + r.name
	case !r.precision.complex:
		return letter + r.name
	case r.operation == &nrm2Op, r.operation == &asumOp:
		return realLetter + strings.ToLower(letter) + r.name
	case r.operation == &rotOp, r.operation == &scalOp && r.realAlpha:
		return letter + strings.ToLower(realLetter) + r.name
	default:
		return letter + r.name
	}
}

// transposes lists the values of transA that the routine accepts.
func (r routine) transposes() []transpose {
	switch {
	case r.operation != &syrkOp || !r.precision.complex:
		return []transpose{noTrans, trans, conjTrans}
	case r.structure == hermitian:
		return []transpose{noTrans, conjTrans}
	default:
		return []transpose{noTrans, trans}
	}
}

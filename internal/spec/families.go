package spec

import (
	"cmp"
	"slices"
	"strings"
)

// Families is the table of routines.
var Families = table(level1, level2, level3, factorizations)

// Factorizations is the Level of the routines that come from LAPACK.
const Factorizations = 4

// The usual sets of precisions.
const (
	reals     = "S D"
	complexes = "C Z"
	allFour   = "S D C Z"
	withHalf  = "H S D C Z"
)

var level1 = []Family{
	{Name: "swap", Prefixes: allFour, Flops: "0*N", Params: []Param{n, x(Target), y(Target)}},
	{Name: "scal", Prefixes: withHalf, Flops: "1*N", Params: []Param{n, alpha, x(InPlace)}},
	{Name: "scal", Prefixes: "Cs Zd", Method: "ScalReal", Flops: "1*N", RealArithmetic: true,
		Params: []Param{n, realAlpha, x(InPlace)}},
	{Name: "copy", Prefixes: withHalf, Flops: "0*N", Params: []Param{n, x(Source), y(Result)}},
	{Name: "axpy", Prefixes: withHalf, Flops: "2*N", Params: []Param{n, alpha, x(Source), y(Target)}},
	{Name: "dot", Prefixes: "H S D", Flops: "2*N", Params: dot},
	{Name: "dotu", Prefixes: complexes, Operation: "dot", Flops: "2*N", Params: dot},
	{Name: "dotc", Prefixes: complexes, Operation: "dot", Flops: "2*N", Params: dot, Conjugates: true},
	{Name: "rotg", Prefixes: allFour, Flops: "0", Params: []Param{
		cells("A", Target, 1), cells("B", Target, 1), cells("C", Result, 1).of(Precision.Real), cells("S", Result, 1)}},
	{Name: "rotmg", Prefixes: reals, Flops: "0", Params: []Param{
		cells("D1", Target, 1), cells("D2", Target, 1), cells("X1", Target, 1), cells("Y1", Source, 1), cells("Param", Result, 5)}},
	{Name: "rot", Prefixes: "S D Cs Zd", Flops: "6*N", RealArithmetic: true, Params: []Param{n, x(Target), y(Target), cos, sin}},
	{Name: "rotm", Prefixes: reals, Flops: "6*N", Params: []Param{n, x(Target), y(Target), cells("Param", Source, 5)}},
	{Name: "nrm2", Prefixes: "S D Sc Dz", Flops: "2*N", RealArithmetic: true, Params: reduction(Precision.Real)},
	{Name: "asum", Prefixes: "H S D Sc Dz", Flops: "1*N", RealArithmetic: true, Params: reduction(Precision.Real)},
	{Name: "amax", Prefixes: "iS iD iC iZ", Method: "Iamax", Flops: "1*N", RealArithmetic: true, Params: reduction(index)},

	{Name: "axpby", Prefixes: withHalf, Flops: "3*N", Params: []Param{n, alpha, x(Source), beta, y(Target)}},
	{Name: "sum", Prefixes: withHalf, Flops: "1*N", RealArithmetic: true, Params: reduction(Precision.Sums)},
	{Name: "amin", Prefixes: "iS iD iC iZ", Method: "Iamin", Flops: "1*N", RealArithmetic: true, Params: reduction(index)},
	{Name: "axpyQuotient", Prefixes: withHalf, Flops: "2*N", Params: quotient(Precision.Sums, x(Source), y(Target))},
	{Name: "scalQuotient", Prefixes: withHalf, Flops: "1*N", Params: quotient(Precision.Sums, x(InPlace))},
	{Name: "scalQuotient", Prefixes: "Cs Zd", Method: "ScalQuotientReal", Flops: "1*N", RealArithmetic: true,
		Params: quotient(Precision.Real, x(InPlace))},
}

// quotient has an alpha that is multiplied by one scalar on the device, and divided by another.
func quotient(scalars func(Precision) Precision, vectors ...Param) []Param {
	return append([]Param{n, alpha.of(scalars), cells("Num", Source, 1).of(scalars), cells("Den", Source, 1).of(scalars)}, vectors...)
}

var dot = []Param{n, cells("R", Result, 1).of(Precision.Sums), x(Source), y(Source), scratch}

func reduction(result func(Precision) Precision) []Param {
	return []Param{n, cells("R", Result, 1).of(result), x(Source), scratch}
}

var level2 = []Family{
	gemv,
	batched(gemv, allFour),
	{Name: "gbmv", Prefixes: allFour, Operation: "gemv", Flops: "2*N*W", Params: []Param{order, transA, m, n, kl, ku,
		alpha, matrix("A", Source, M, N).in(Band), vector("X", Source, opCols), beta, vector("Y", Target, opRows)}},
	{Name: "symv", Prefixes: reals, Operation: "gemv", Flops: "2*N*N", Params: symv(Symmetric, Full)},
	{Name: "hemv", Prefixes: complexes, Operation: "gemv", Flops: "2*N*N", Params: symv(Hermitian, Full)},
	{Name: "sbmv", Prefixes: reals, Operation: "gemv", Flops: "4*N*W", Params: symv(Symmetric, Band)},
	{Name: "hbmv", Prefixes: complexes, Operation: "gemv", Flops: "4*N*W", Params: symv(Hermitian, Band)},
	{Name: "spmv", Prefixes: reals, Operation: "gemv", Flops: "2*N*N", Params: symv(Symmetric, Packed)},
	{Name: "hpmv", Prefixes: complexes, Operation: "gemv", Flops: "2*N*N", Params: symv(Hermitian, Packed)},

	{Name: "trmv", Prefixes: allFour, Flops: "1*N*N", Params: append(trsv(Full), scratch)},
	{Name: "tbmv", Prefixes: allFour, Operation: "trmv", Flops: "2*N*W", Params: append(trsv(Band), scratch)},
	{Name: "tpmv", Prefixes: allFour, Operation: "trmv", Flops: "1*N*N", Params: append(trsv(Packed), scratch)},
	{Name: "trsv", Prefixes: allFour, Flops: "1*N*N", Params: trsv(Full)},
	{Name: "tbsv", Prefixes: allFour, Operation: "trsv", Flops: "2*N*W", Params: trsv(Band)},
	{Name: "tpsv", Prefixes: allFour, Operation: "trsv", Flops: "1*N*N", Params: trsv(Packed)},

	{Name: "ger", Prefixes: reals, Flops: "2*M*N", Params: ger},
	{Name: "geru", Prefixes: complexes, Operation: "ger", Flops: "2*M*N", Params: ger},
	{Name: "gerc", Prefixes: complexes, Operation: "ger", Flops: "2*M*N", Params: ger, Conjugates: true},
	{Name: "syr", Prefixes: reals, Operation: "ger", Flops: "1*N*N", Params: syr(Symmetric, Full)},
	{Name: "her", Prefixes: complexes, Operation: "ger", Flops: "1*N*N", Params: syr(Hermitian, Full)},
	{Name: "spr", Prefixes: reals, Operation: "ger", Flops: "1*N*N", Params: syr(Symmetric, Packed)},
	{Name: "hpr", Prefixes: complexes, Operation: "ger", Flops: "1*N*N", Params: syr(Hermitian, Packed)},
	{Name: "syr2", Prefixes: reals, Operation: "ger", Flops: "2*N*N", Params: syr2(Symmetric, Full)},
	{Name: "her2", Prefixes: complexes, Operation: "ger", Flops: "2*N*N", Params: syr2(Hermitian, Full)},
	{Name: "spr2", Prefixes: reals, Operation: "ger", Flops: "2*N*N", Params: syr2(Symmetric, Packed)},
	{Name: "hpr2", Prefixes: complexes, Operation: "ger", Flops: "2*N*N", Params: syr2(Hermitian, Packed)},

	// Like the rest of the level, these make one pass over a matrix.
	{Name: "geam", Prefixes: withHalf, Flops: "3*M*N", Params: []Param{order, transA, transB, m, n,
		alpha, matrix("A", Source, M, N).after(transA), beta, matrix("B", Source, M, N).after(transB).timesBeta(), matrix("C", Result, M, N)}},
	{Name: "hadamard", Prefixes: withHalf, Flops: "4*M*N", Params: []Param{order, m, n,
		alpha, matrix("A", Source, M, N), matrix("B", Source, M, N), beta, matrix("C", Target, M, N)}},
	{Name: "dgmm", Prefixes: withHalf, Flops: "1*M*N", Params: []Param{order, side, m, n,
		matrix("A", Source, M, N), vector("X", Source, sideOrder), matrix("C", Result, M, N)}},
	convert("Hs Hd", "Half", Half),
	convert("Sh Sd", "Single", Single),
	convert("Dh Ds", "Double", Double),
	convert("Cz", "Complex", Complex),
	convert("Zc", "DoubleComplex", DoubleComplex),
}

func convert(prefixes, name string, to Precision) Family {
	return Family{Name: "convert", Prefixes: prefixes, Method: "ConvertTo" + name, Flops: "0*M*N",
		Params: []Param{order, m, n, matrix("A", Source, M, N), matrix("B", Result, M, N).of(always(to))}}
}

var gemv = Family{Name: "gemv", Prefixes: withHalf, Flops: "2*M*N", Params: []Param{order, transA, m, n,
	alpha, matrix("A", Source, M, N), vector("X", Source, opCols), beta, vector("Y", Target, opRows)}}

var ger = []Param{order, m, n, alpha, vector("X", Source, M), y(Source), matrix("A", Target, M, N)}

// squareSizes are the order of a square matrix and, if it is a band, its number of off-diagonals.
func squareSizes(storage Storage) []Param {
	if storage == Band {
		return []Param{n, k}
	}
	return []Param{n}
}

func symv(structure Structure, storage Storage) []Param {
	a := square("A", Source, structure, N).in(storage)
	return slices.Concat([]Param{order, uplo}, squareSizes(storage), []Param{alpha, a, x(Source), beta, y(Target)})
}

func trsv(storage Storage) []Param {
	a := square("A", Source, Triangular, N).in(storage)
	return slices.Concat([]Param{order, uplo, transA, diag}, squareSizes(storage), []Param{a, x(InPlace)})
}

// syr has a real alpha in any precision, since a Hermitian matrix must stay so.
func syr(structure Structure, storage Storage) []Param {
	return []Param{order, uplo, n, realAlpha, x(Source), square("A", Target, structure, N).in(storage)}
}

func syr2(structure Structure, storage Storage) []Param {
	return []Param{order, uplo, n, alpha, x(Source), y(Source), square("A", Target, structure, N).in(storage)}
}

var level3 = []Family{
	gemm,
	batched(gemm, withHalf),
	{Name: "gemmBatched", Prefixes: withHalf, Operation: "gemm", Flops: gemm.Flops, Params: batched(gemm, "").Params, Listed: true},
	gemmToSingle,
	batched(gemmToSingle, "Sh"),
	{Name: "symm", Prefixes: allFour, Flops: "2*M*N*S", Params: symm(Symmetric)},
	{Name: "hemm", Prefixes: complexes, Operation: "symm", Flops: "2*M*N*S", Params: symm(Hermitian)},
	{Name: "syrk", Prefixes: allFour, Flops: "1*N*N*K", Params: []Param{order, uplo, transA, n, k,
		alpha, factor("A"), beta, square("C", Target, Symmetric, N)}},
	{Name: "herk", Prefixes: complexes, Operation: "syrk", Flops: "1*N*N*K", Params: []Param{order, uplo, transA, n, k,
		realAlpha, factor("A"), realBeta, square("C", Target, Hermitian, N)}},
	{Name: "syr2k", Prefixes: allFour, Operation: "syrk", Flops: "2*N*N*K", Params: []Param{order, uplo, transA, n, k,
		alpha, factor("A"), factor("B"), beta, square("C", Target, Symmetric, N)}},
	{Name: "her2k", Prefixes: complexes, Operation: "syrk", Flops: "2*N*N*K", Params: []Param{order, uplo, transA, n, k,
		alpha, factor("A"), factor("B"), realBeta, square("C", Target, Hermitian, N)}},
	{Name: "trmm", Prefixes: allFour, Flops: "1*M*N*S", Params: trsm},
	{Name: "trsm", Prefixes: allFour, Flops: "1*M*N*S", Params: trsm},
	batched(Family{Name: "trsm", Flops: "1*M*N*S", Params: trsm}, allFour),
}

var (
	gemm         = Family{Name: "gemm", Prefixes: withHalf, Flops: "2*M*N*K", Params: product(matrix("C", Target, M, N))}
	gemmToSingle = Family{Name: "gemm", Prefixes: "Sh", Method: "GemmToSingle", Flops: gemm.Flops, Params: product(matrix("C", Target, M, N).of(Precision.Sums))}
)

func product(c Param) []Param {
	return []Param{order, transA, transB, m, n, k, alpha, matrix("A", Source, M, K).after(transA), matrix("B", Source, K, N).after(transB), beta, c}
}

var trsm = []Param{order, side, uplo, transA, diag, m, n,
	alpha, square("A", Source, Triangular, sideOrder), matrix("B", InPlace, M, N)}

func symm(structure Structure) []Param {
	return []Param{order, side, uplo, m, n,
		alpha, square("A", Source, structure, sideOrder), matrix("B", Source, M, N), beta, matrix("C", Target, M, N)}
}

// factor is an input of a rank-K update.
func factor(name string) Param { return matrix(name, Source, N, K).after(transA) }

var factorizations = []Family{
	potrf, potrs, getrf, getrs,
	batched(potrf, allFour), batched(potrs, allFour), batched(getrf, allFour), batched(getrs, allFour),
	{Name: "geqrf", Prefixes: allFour, Flops: "4*M*N*L + -2*M*L*L + -2*N*L*L + 4/3*L*L*L", Params: []Param{order, m, n,
		matrix("A", InPlace, M, N), array("Tau", Result, lesser)}},
	ormqr("ormqr", reals), ormqr("unmqr", complexes),
	orgqr("orgqr", reals), orgqr("ungqr", complexes),
	{Name: "gels", Prefixes: allFour, Flops: "2*M*N*N + -2/3*N*N*N + 4*M*N*K + -1*N*N*K", Params: []Param{order, m, n, nrhs,
		matrix("A", InPlace, M, N), array("Tau", Result, N), matrix("B", InPlace, M, K), info}},
}

var (
	potrf = Family{Name: "potrf", Prefixes: allFour, Flops: "1/3*N*N*N", Params: []Param{order, uplo, n,
		square("A", InPlace, Hermitian, N), info}}
	potrs = Family{Name: "potrs", Prefixes: allFour, Flops: "2*N*N*K", Params: []Param{order, uplo, n, nrhs,
		square("A", Source, Triangular, N), matrix("B", InPlace, N, K)}}
	getrf = Family{Name: "getrf", Prefixes: allFour, Flops: "2*M*N*L + -1*M*L*L + -1*N*L*L + 2/3*L*L*L", Params: []Param{order, m, n,
		matrix("A", InPlace, M, N), array("Pivots", Result, lesser).of(index), info}}
	getrs = Family{Name: "getrs", Prefixes: allFour, Flops: "2*N*N*K", Params: []Param{order, transA, n, nrhs,
		matrix("A", Source, N, N), array("Pivots", Source, N).of(index), matrix("B", InPlace, N, K)}}
)

func ormqr(name, prefixes string) Family {
	return Family{Name: name, Prefixes: prefixes, Operation: "ormqr", Method: "Ormqr", Flops: "4*M*N*K + -2*O*K*K", Params: []Param{
		order, side, transA, m, n, k, matrix("A", Source, sideOrder, K), array("Tau", Source, K), matrix("C", InPlace, M, N)}}
}

func orgqr(name, prefixes string) Family {
	return Family{Name: name, Prefixes: prefixes, Operation: "orgqr", Method: "Orgqr", Flops: "4*M*N*K + -2*M*K*K + -2*N*K*K + 4/3*K*K*K",
		Params: []Param{order, m, n, k, matrix("A", InPlace, M, N), array("Tau", Source, K)}}
}

const batchSuffix = "StridedBatched"

// batched returns the form of a family that takes a stride for each operand, and a count.
func batched(f Family, prefixes string) Family {
	f.Operation = cmp.Or(f.Operation, f.Name)
	if f.Name += batchSuffix; f.Method != "" {
		f.Method += batchSuffix
	}
	f.Prefixes = prefixes
	f.Params = append(slices.Clone(f.Params), batch)
	return f
}

// table joins the levels, and fills in what their rows leave out.
func table(levels ...[]Family) (all []*Family) {
	for i, level := range levels {
		for _, f := range level {
			f.Level = i + 1
			f.Operation = cmp.Or(f.Operation, f.Name)
			f.Method = cmp.Or(f.Method, strings.ToUpper(f.Name[:1])+f.Name[1:])
			all = append(all, &f)
		}
	}
	return all
}

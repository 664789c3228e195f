package engine

import (
	"maps"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"clblas/core/arch"
	"clblas/core/gemm"
	"clblas/core/settings"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// residueRigs keeps a rig that takes residues for each cap on workspace.
var residueRigs = map[int64]*rig{}

func residueRig(t *testing.T, workspace int64) *rig {
	if residueRigs[workspace] == nil {
		chosen := *settings.Current()
		chosen.Shape, chosen.Residues, chosen.WorkspaceBytes = "gpu", true, workspace
		residueRigs[workspace] = newRig(t, chosen)
		if !*long {
			keepSmallestPlainTile(residueRigs[workspace].Device.Device)
		}
	}
	return residueRigs[workspace]
}

// keepSmallestPlainTile leaves few kernels that can stand by, since each takes a CPU seconds to build.
func keepSmallestPlainTile(d *arch.Device) {
	for t, tiles := range d.Tiles {
		listed := d.Family.Tiles[t]
		d.Tiles[t] = slices.DeleteFunc(tiles, func(tile arch.Tile) bool {
			return tile.Kernel == arch.Portable && tile.Tiling != listed[len(listed)-1].Tiling
		})
	}
}

const ampleWorkspace = 2 << 30

// eachDouble runs a subtest for each type and each of some cases.
func eachDouble[T any](t *testing.T, cases map[string]T, test func(*testing.T, *trial, T)) {
	r := residueRig(t, ampleWorkspace)
	if !r.Device.Supports(view.Double) {
		t.Skip("the device has no double precision")
	}
	for _, element := range []view.Type{view.Double, view.DoubleComplex} {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			t.Run(element.String()+"/"+name, func(t *testing.T) { test(t, newTrial(t, r, element, 1), cases[name]) })
		}
	}
}

// productOf makes C = A B, from the patterns of A and B.
func (t *trial) productOf(data operands, m, n, k int64) gemm.Product {
	p, s := t.plainProduct(m, n, k), source{Rand: t.random, element: t.element, k: k}
	p.Alpha, p.Beta = 1, 0
	t.set(p.A, func(_, i, j int64) complex128 { return data.a(s, i, j) })
	t.set(p.B.T(), func(_, i, j int64) complex128 { return data.b(s, i, j) })
	return p
}

func (t *trial) usualProductOf(data operands) gemm.Product {
	return t.productOf(data, byForm[int64](36, 300), byForm[int64](20, 270), byForm[int64](1000, 4000))
}

// way is one way to compute a product.
type way int

const (
	guarded   way = iota // as the library would
	unguarded            // by residues alone
	plainly              // by the kernel that stands by, alone
	strictly             // as the library would in strict math
)

// resultOf computes a product, and returns C.
func (t *trial) resultOf(p gemm.Product, how way) dense {
	t.call(func(s *stream.Stream) {
		s.Strict = how == strictly
		request := gemm.RequestFor(s, &p)
		request.OneKernel = how == plainly
		plan, _ := gemm.Best(request)
		if isResidues := plan.Method.String() == "residues"; isResidues != (how == guarded || how == unguarded) {
			s.Fail("the plan is %v", plan)
		}
		if plan.Unguarded = how == unguarded; !gemm.Run(s, p, plan) {
			s.Fail("the plan %v cannot run", plan)
		}
	})
	return load(t.fetch(t.bufferOf(p.C)), p.C)
}

func (t *trial) accuracyOf(p gemm.Product, how way) accuracy {
	return accuracyOf(t.resultOf(p, how), t.read(p.A), t.read(p.B))
}

func sameNumbers(a, b []complex128) bool {
	same := func(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) }
	return slices.EqualFunc(a, b, func(x, y complex128) bool { return same(real(x), real(y)) && same(imag(x), imag(y)) })
}

func TestResiduesTakeOrdinaryDataAndBeatStrictMath(t *testing.T) {
	eachDouble(t, ordinaryData, func(t *testing.T, trial *trial, data operands) {
		p := trial.usualProductOf(data)
		if !sameNumbers(trial.resultOf(p, guarded).values, trial.resultOf(p, unguarded).values) {
			t.Error("the guard refuses some of it")
		}
		ours, strict := trial.accuracyOf(p, guarded), trial.accuracyOf(p, strictly)
		t.Logf("the error's norm is %.2g of strict math's, and the worst element has %.2g of the bound", ours.norm/strict.norm, ours.worst)
		if !(ours.worst <= 1 && ours.norm <= strict.norm) {
			t.Fail()
		}
	})
}

func TestResiduesKeepTheUsualBound(t *testing.T) {
	data := otherData()
	maps.Copy(data, hardData)
	eachDouble(t, data, func(t *testing.T, trial *trial, data operands) {
		if worst := trial.accuracyOf(trial.usualProductOf(data), guarded).worst; !(worst <= 1) {
			t.Errorf("an error is %.2g times the bound", worst)
		}
	})
}

func TestResiduesBreakTheBoundWithoutTheirGuard(t *testing.T) {
	eachDouble(t, hardData, func(t *testing.T, trial *trial, data operands) {
		if worst := trial.accuracyOf(trial.usualProductOf(data), unguarded).worst; worst <= 1 {
			t.Errorf("the worst error is only %.2g times the bound", worst)
		}
	})
}

func TestResiduesAreExactWherePlainSumsAre(t *testing.T) {
	// These are all large enough for the guard to see, yet lose their last bits when they are rounded.
	growing := func(s source, line, k int64) complex128 {
		return (positive(s, line, k) + s.number(func() float64 { return 1 })) * complex(1+4*float64(k)/float64(s.k), 0)
	}
	hugeInteger := func(s source, line, k int64) complex128 {
		if k == 1 {
			return 0x1p60
		}
		return integers(20)(s, line, k)
	}
	eachDouble(t, map[string]operands{
		"integers":                                {integers(20), integers(20)},
		"long integers times short ones":          {integers(39), integers(1)},
		"integers, one of which meets a zero":     {hugeInteger, times(integers(20), func(_ source, _, k int64) float64 { return math.Abs(float64(min(k, 2) - 1)) })},
		"uniform times the identity":              {uniform, identity},
		"the identity times integers":             {identity, integers(52)},
		"numbers from 1 to 10 times the identity": {growing, identity},
	}, func(_ *testing.T, trial *trial, data operands) {
		p := trial.productOf(data, 36, 16, 1000) // The guard's sample meets the identity's ones only in the first 16 columns.
		trial.expectGemm(p)
		trial.run(func(s *stream.Stream) { gemm.Multiply(s, p) })
	})
}

func TestResiduesLeaveSpecialValuesToThePlainKernel(t *testing.T) {
	one := func(value complex128) operands {
		return operands{uniform, func(s source, line, k int64) complex128 {
			if line == 3 && k == 77 {
				return value
			}
			return uniform(s, line, k)
		}}
	}
	all := func(factor float64) pattern { return where(inUpper, factor, factor) }
	eachDouble(t, map[string]operands{
		"an infinity":            one(cmplx.Inf()),
		"a NaN":                  one(cmplx.NaN()),
		"a subnormal number":     one(0x1p-1030),
		"the largest number":     one(math.MaxFloat64),
		"zero rows and a NaN":    {all(0), one(cmplx.NaN()).b},
		"zero rows":              {all(0), uniform},
		"sums that overflow":     {all(0x1p511), all(0x1p511)},
		"sums that underflow":    {all(0x1p-530), all(0x1p-530)},
		"squares that underflow": {all(0x1p-600), all(0x1p300)},
	}, func(t *testing.T, trial *trial, data operands) {
		if p := trial.productOf(data, 36, 20, 200); !sameNumbers(trial.resultOf(p, guarded).values, trial.resultOf(p, plainly).values) {
			t.Error("the result is not the plain kernel's")
		}
	})
}

// One row of A and one column of B are hard. Only their tiles go to the plain kernel, and each tile is updated once.
func TestResiduesAreRefusedTileByTile(t *testing.T) {
	const hardRow, hardColumn = kernels.FlagM + 5, 7
	// The hard line has a huge element, which meets only zeros.
	hardIn := func(hard, huge, zero int64) pattern {
		return times(uniform, func(_ source, line, k int64) float64 {
			switch {
			case k == zero:
				return 0
			case k == huge && line == hard:
				return 0x1p70
			}
			return 1
		})
	}
	eachDouble(t, map[string]operands{"huge elements": {hardIn(hardRow, 1, 2), hardIn(hardColumn, 2, 1)}}, func(t *testing.T, trial *trial, data operands) {
		p := trial.productOf(data, 2*kernels.FlagM+4, kernels.FlagN+4, 100)
		p.Alpha, p.Beta = 3, -2
		got, byResidues, plain := trial.resultOf(p, guarded), trial.resultOf(p, unguarded), trial.resultOf(p, plainly)
		want := tabulate(1, got.rows, got.cols, func(_, i, j int64) complex128 {
			if i/kernels.FlagM == hardRow/kernels.FlagM || j/kernels.FlagN == hardColumn/kernels.FlagN {
				return plain.at(0, i, j)
			}
			return byResidues.at(0, i, j)
		})
		if !sameNumbers(got.values, want.values) || sameNumbers(got.values, plain.values) {
			t.Error("the tiles were not shared out as they should be")
		}
	})
}

// Small integers need no rounding, so the guard lets them all through.
func TestResiduesOnAnyView(t *testing.T) {
	const order = kernels.FlagN + 10
	eachDouble(t, map[string]func(*trial, *gemm.Product){
		"reversed, spread and conjugated": func(t *trial, p *gemm.Product) {
			p.A, p.B, p.C = p.A.Reversed().Conj(), p.B.Reversed(), t.dense("spread C", order, order, 2, outputPadding)
		},
		"Hermitian times unit triangular": func(_ *trial, p *gemm.Product) {
			p.A, p.B = p.A.Triangle(true).With(view.Mirrored|view.Hermitian), p.B.Triangle(false).With(view.UnitDiagonal)
		},
		"syrk": func(_ *trial, p *gemm.Product) { p.A = p.A.Reversed(); p.B, p.C = p.A.T(), p.C.Triangle(false) },
		"herk": func(_ *trial, p *gemm.Product) {
			p.A = p.A.Reversed()
			p.B, p.C = p.A.H(), p.C.Triangle(true).With(view.Hermitian)
		},
	}, func(_ *testing.T, trial *trial, change func(*trial, *gemm.Product)) {
		p := trial.plainProduct(order, order, order)
		change(trial, &p)
		trial.expectGemm(p)
		trial.run(func(s *stream.Stream) { gemm.Multiply(s, p) })
	})
}

// With equal elements along each line, some plane's sums would overflow 32 bits.
func TestResiduesTakeALongKInPieces(t *testing.T) {
	constant := func(_ source, line, _ int64) complex128 { return complex(0.7+0.03*float64(line), 0) }
	trial := newTrial(t, residueRig(t, ampleWorkspace), view.Double, 1)
	p := trial.productOf(operands{constant, constant}, 4, 4, 3<<15)
	if ours, strict := trial.accuracyOf(p, guarded), trial.accuracyOf(p, plainly); !(ours.norm < strict.norm/4) {
		t.Errorf("the error's norm is %.2g of the plain kernel's", ours.norm/strict.norm)
	}
}

func TestResiduesGiveTheSameBitsInPanels(t *testing.T) {
	var results [][]complex128
	for _, workspace := range []int64{ampleWorkspace, 64 << 20} {
		trial := newTrial(t, residueRig(t, workspace), view.Double, 1)
		results = append(results, trial.resultOf(trial.productOf(ordinaryData["normal"], 1400, 4, 1300), guarded).values)
	}
	if !sameNumbers(results[0], results[1]) {
		t.Error("the results differ")
	}
}

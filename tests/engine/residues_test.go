package engine

import (
	"fmt"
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

// eachType runs a subtest for each type that has moduli, and each of some cases.
func eachType[T any](t *testing.T, cases map[string]T, test func(*testing.T, *trial, T)) {
	eachOf(t, slices.Sorted(maps.Keys(kernels.Moduli)), cases, test)
}

func eachOf[T any](t *testing.T, elements []view.Type, cases map[string]T, test func(*testing.T, *trial, T)) {
	r := residueRig(t, ampleWorkspace)
	if !r.Device.Supports(view.Double) {
		t.Skip("the device has no double precision")
	}
	for _, element := range elements {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			t.Run(element.String()+"/"+name, func(t *testing.T) { test(t, newTrial(t, r, element, 1), cases[name]) })
		}
	}
}

// productOf makes C = A B, from the patterns of A and B.
func (t *trial) productOf(data operands, m, n, k int64) gemm.Product {
	p, s := t.plainProduct(m, n, k), source{Rand: t.random, element: t.element, k: k}
	p.Alpha, p.Beta = 1, 0
	round := t.bufferOf(p.A).precision.Round
	t.set(p.A, func(_, i, j int64) complex128 { return round(data.a(s, i, j)) })
	t.set(p.B.T(), func(_, i, j int64) complex128 { return round(data.b(s, i, j)) })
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
	inOrder              // by plain FMA, with K in one piece
)

// resultOf computes a product, and returns C.
func (t *trial) resultOf(p gemm.Product, how way) dense {
	t.call(func(s *stream.Stream) {
		s.Strict = how == strictly || how == inOrder
		request := gemm.RequestFor(s, &p)
		request.OneKernel = how == plainly || how == inOrder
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
	return accuracyOf(t.resultOf(p, how), t.read(p.A), t.read(p.B), byPrecision(t.element, 0x1p-24, 0x1p-53))
}

func sameNumbers(a, b []complex128) bool {
	same := func(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) }
	return slices.EqualFunc(a, b, func(x, y complex128) bool { return same(real(x), real(y)) && same(imag(x), imag(y)) })
}

func TestResiduesTakeOrdinaryDataAndBeatStrictMath(t *testing.T) {
	eachType(t, ordinaryData, func(t *testing.T, trial *trial, data operands) {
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
	eachType(t, data, func(t *testing.T, trial *trial, data operands) {
		if worst := trial.accuracyOf(trial.usualProductOf(data), guarded).worst; !(worst <= 1) {
			t.Errorf("an error is %.2g times the bound", worst)
		}
	})
}

// Single precision promises the error that plain sums usually make, which is far below their bound.
func TestResiduesOfFloatsAreNoWorseThanPlainSums(t *testing.T) {
	data := map[string]operands{"paired": {paired(1), paired(-1)}, "exponents spread by 1": {spread(1), spread(1)}}
	for bound := int64(3); bound <= 7; bound++ {
		data[fmt.Sprint("graded to 2^", bound)] = operands{graded(bound), graded(-bound)}
	}
	eachOf(t, []view.Type{view.Single, view.Complex}, data, func(t *testing.T, trial *trial, data operands) {
		p := trial.productOf(data, 12, 8, 8192)
		ratio := trial.accuracyOf(p, guarded).norm / trial.accuracyOf(p, inOrder).norm
		if t.Logf("the error's norm is %.2g of plain FMA's", ratio); !(ratio <= 1) {
			t.Fail()
		}
	})
}

func TestResiduesBreakTheBoundWithoutTheirGuard(t *testing.T) {
	eachType(t, hardData, func(t *testing.T, trial *trial, data operands) {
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
			return byPrecision[complex128](s.element, 0x1p40, 0x1p60)
		}
		return integers(6, 20)(s, line, k)
	}
	eachType(t, map[string]operands{
		"integers":                                {integers(6, 20), integers(6, 20)},
		"long integers times short ones":          {integers(11, 39), integers(1, 1)},
		"integers, one of which meets a zero":     {hugeInteger, times(integers(6, 20), func(_ source, _, k int64) float64 { return math.Abs(float64(min(k, 2) - 1)) })},
		"uniform times the identity":              {uniform, identity},
		"the identity times integers":             {identity, integers(23, 52)},
		"numbers from 1 to 10 times the identity": {growing, identity},
	}, func(_ *testing.T, trial *trial, data operands) {
		p := trial.productOf(data, 36, 16, 1000) // The guard's sample meets the identity's ones only in the first 16 columns.
		trial.expectGemm(p)
		trial.run(func(s *stream.Stream) { gemm.Multiply(s, p) })
	})
}

func TestResiduesLeaveSpecialValuesToThePlainKernel(t *testing.T) {
	one := func(inSingle, inDouble complex128) operands {
		return operands{uniform, func(s source, line, k int64) complex128 {
			if line == 3 && k == 77 {
				return byPrecision(s.element, inSingle, inDouble)
			}
			return uniform(s, line, k)
		}}
	}
	all := func(inSingle, inDouble float64) pattern {
		return times(uniform, func(s source, _, _ int64) float64 { return byPrecision(s.element, inSingle, inDouble) })
	}
	eachType(t, map[string]operands{
		"an infinity":            one(cmplx.Inf(), cmplx.Inf()),
		"a NaN":                  one(cmplx.NaN(), cmplx.NaN()),
		"a subnormal number":     one(0x1p-130, 0x1p-1030),
		"the largest number":     one(math.MaxFloat32, math.MaxFloat64),
		"zero rows and a NaN":    {all(0, 0), one(cmplx.NaN(), cmplx.NaN()).b},
		"zero rows":              {all(0, 0), uniform},
		"sums that overflow":     {all(0x1p63, 0x1p511), all(0x1p63, 0x1p511)},
		"sums that underflow":    {all(0x1p-70, 0x1p-530), all(0x1p-70, 0x1p-530)},
		"squares that underflow": {all(0x1p-80, 0x1p-600), all(0x1p40, 0x1p300)},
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
				return 0x1p70 // For floats that is out of range.
			}
			return 1
		})
	}
	eachType(t, map[string]operands{"huge elements": {hardIn(hardRow, 1, 2), hardIn(hardColumn, 2, 1)}}, func(t *testing.T, trial *trial, data operands) {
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

// Of three rows of tiles, one is accepted, one is inaccurate and one is out of range. Where three terms stand by, each
// goes to another kernel. No hard element meets anything but zeros, so the result is exact.
func TestResiduesLeaveEachTileToOneKernel(t *testing.T) {
	a := func(s source, line, k int64) complex128 {
		if hard := []complex128{1, 0x1p50, 0x1p100}; k == 1 {
			return hard[line/kernels.FlagM%3]
		}
		return integers(3, 3)(s, line, k)
	}
	b := times(integers(3, 3), func(_ source, _, k int64) float64 { return math.Abs(float64(min(k, 2) - 1)) })
	eachType(t, map[string]operands{"three verdicts": {a, b}}, func(_ *testing.T, trial *trial, data operands) {
		p := trial.productOf(data, byForm[int64](2*kernels.FlagM+4, 1500), byForm[int64](4, 1400), byForm[int64](40, 700))
		p.Alpha, p.Beta = 3, -2
		trial.expectGemm(p)
		trial.run(func(s *stream.Stream) { gemm.Multiply(s, p) })
	})
}

// Small integers need no rounding, so the guard lets them all through.
func TestResiduesOnAnyView(t *testing.T) {
	const order = kernels.FlagN + 10
	eachType(t, map[string]func(*trial, *gemm.Product){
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

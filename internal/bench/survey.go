package bench

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"gonum.org/v1/gonum/mathext/prng"
)

// survey draws cases from the shapes that programs use, so that a figure over them cannot come from
// tuning for a list. Published figures name their seeds, so the order of the draws must not change.
func survey(seed uint32) (cases []string) {
	d := newDice(seed)
	// Each kind has its cases in every round of eleven. A precision that is listed twice is twice as likely.
	kinds := []struct {
		draw       func(precision string) string
		count      int
		precisions string
	}{
		{d.gemm, 5, "s s s d d d h h c z"},
		{d.level3, 2, "s s d d c z"},
		{d.level2, 2, "s s d d c z"},
		{d.level1, 1, "s s d d c z"},
		{d.batch, 1, "s s d d h z"},
	}
	const rounds = 20
	for range rounds {
		for _, kind := range kinds {
			for range kind.count {
				cases = append(cases, kind.draw(d.pick(kind.precisions)))
			}
		}
	}
	return cases
}

// dice make the same draws from a seed as Python's random module, which anyone can compare with.
type dice struct{ *prng.MT19937 }

func newDice(seed uint32) dice {
	d := dice{prng.NewMT19937()}
	d.SeedFromKeys([]uint32{seed})
	return d
}

func (d dice) below(n int) int {
	for {
		if value := int(d.Uint32() >> (32 - bits.Len(uint(n)))); value < n {
			return value
		}
	}
}

func (d dice) fraction() float64 {
	high, low := d.Uint32()>>5, d.Uint32()>>6
	return (float64(high)*0x1p26 + float64(low)) * 0x1p-53
}

func (d dice) pick(words string) string {
	choices := strings.Fields(words)
	return choices[d.below(len(choices))]
}

// size is uniform in its logarithm. Half of the time it is rounded, as programs often pad theirs.
func (d dice) size(low, high float64) int {
	n := math.RoundToEven(math.Exp(math.Log(low) + (math.Log(high)-math.Log(low))*d.fraction()))
	if d.fraction() < 0.5 {
		return int(n)
	}
	multiple := 8.0
	if n > 64 {
		multiple = 64
	}
	return int(max(low, math.RoundToEven(n/multiple)*multiple))
}

func (d dice) gemm(precision string) string {
	var m, n, k int
	switch d.below(6) {
	case 0: // square
		m = d.size(64, 6000)
		n, k = m, m
	case 1: // any
		m, n, k = d.size(128, 8000), d.size(128, 8000), d.size(128, 8000)
	case 2: // the update of a factorization
		m, n, k = d.size(1000, 10000), d.size(1000, 10000), d.size(16, 512)
	case 3: // a matrix times a few vectors
		m, n, k = d.size(1000, 12000), d.size(2, 128), d.size(1000, 12000)
	case 4: // the inner products of a few long vectors
		m, n, k = d.size(8, 256), d.size(8, 256), d.size(5000, 200000)
	default: // tall and thin
		m, n, k = d.size(20000, 400000), d.size(8, 128), d.size(8, 128)
	}
	return fmt.Sprintf("%sgemm:%dx%dx%d:%s:beta=%d", precision, m, n, k, d.pick("NN NT TN"), d.below(2))
}

// family picks among the real families or their complex counterparts.
func (d dice) family(precision, reals, complexes string) string {
	if precision == "c" || precision == "z" {
		return d.pick(complexes)
	}
	return d.pick(reals)
}

func (d dice) level3(precision string) string {
	name := d.family(precision, "syrk syr2k symm trmm trsm trsm", "herk her2k hemm trmm trsm trsm")
	n, side := d.size(100, 6000), ""
	if strings.HasSuffix(name, "m") {
		side = ":side=" + d.pick("left right")
	}
	other := []int{n, d.size(16, 6000)}
	return fmt.Sprintf("%s%s:%dx%d%s:uplo=%s", precision, name, n, other[d.below(2)], side, d.pick("lower upper"))
}

func (d dice) level2(precision string) string {
	name := d.family(precision, "gemv gemv gemv symv ger trsv trmv", "gemv gemv gemv hemv gerc trsv trmv")
	text := fmt.Sprintf("%s%s:%d", precision, name, d.size(200, 12000))
	if strings.HasPrefix(name, "ge") {
		text += fmt.Sprint("x", d.size(200, 12000))
	}
	if name == "gemv" {
		text += ":" + d.pick("N T")
	}
	return text
}

func (d dice) level1(precision string) string {
	names := map[string]string{
		"s": "saxpy sdot snrm2 isamax sscal", "d": "daxpy ddot dnrm2 idamax dasum",
		"c": "caxpy cdotc scnrm2", "z": "zaxpy zdotc dznrm2 izamax",
	}
	return fmt.Sprintf("%s:%d", d.pick(names[precision]), d.size(1e5, 3e7))
}

func (d dice) batch(precision string) string {
	n, name := d.size(4, 256), "gemm"
	elements := 1 << (20 + d.below(5))
	if precision != "h" && d.fraction() < 0.3 {
		name = "gemv"
	}
	return fmt.Sprintf("%s%s:%d:batch=%d", precision, name, n, max(8, min(20000, elements/(n*n))))
}

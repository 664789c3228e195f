package main

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"clblas/core/view"
	"clblas/kernels"
)

// residueSystem holds the constants of the product by residues in one type, for kernels/residues/planes.cl.
type residueSystem struct {
	Bits    int64
	Complex bool
	Planes  []plane
	Product [3]uint64 // of the moduli, in limbs
	Room    string    // a little under half of that

	NormExponent int
}

// plane is one byte product. The comments in the template say what the fields are.
type plane struct {
	Modulus, Reciprocal, Shift int64
	Fractions, Weights         string
}

const integerBits, weightBits = 20, 40 // in a limb

func residueSystems() (systems []residueSystem) {
	for _, t := range slices.Sorted(maps.Keys(kernels.Moduli)) {
		systems = append(systems, residueSystemOf(t))
	}
	return systems
}

func residueSystemOf(t view.Type) residueSystem {
	product := big.NewInt(1)
	for _, modulus := range kernels.Moduli[t] {
		product.Mul(product, big.NewInt(modulus))
	}
	rounded, _ := product.Float64()
	room := 0.49 * rounded
	system := residueSystem{
		Bits: 8 * t.Real().Size(), Complex: t.IsComplex(),
		Product: limbsOf(product), Room: fmt.Sprintf("%.3e", room), NormExponent: math.Ilogb(math.Sqrt(room)),
	}
	for _, modulus := range kernels.Moduli[t] {
		if !t.IsComplex() {
			system.Planes = append(system.Planes, planeOf(modulus, product, 1))
			continue
		}
		root := int64(1)
		for (root*root+1)%modulus != 0 {
			root++
		}
		system.Planes = append(system.Planes, planeOf(modulus, product, 1, root), planeOf(modulus, product, 1, modulus-root))
	}
	return system
}

// planeOf describes the plane that holds the sum of a number's parts times some coefficients. In a complex pair
// those are 1 and ±r, so each part is the sum over the pair of the residue divided by twice its coefficient.
func planeOf(modulus int64, product *big.Int, coefficients ...int64) plane {
	shift := int64(bits.Len64(uint64(modulus-1)) - 1)
	p := plane{Modulus: modulus, Shift: shift, Reciprocal: (1<<(32+shift) + modulus - 1) / modulus}
	others := new(big.Int).Div(product, big.NewInt(modulus))
	var fractions, weights []string
	for _, c := range coefficients {
		fraction := func(limb int) int64 { return (c<<(limb*integerBits)%modulus<<32 + modulus/2) / modulus }
		fractions = append(fractions, fmt.Sprintf("{%du, %du, %du}", fraction(0), fraction(1), fraction(2)))
		divisor := new(big.Int).Mul(others, big.NewInt(c*int64(len(coefficients))))
		weight := limbsOf(divisor.Mul(others, divisor.ModInverse(divisor, big.NewInt(modulus))))
		weights = append(weights, fmt.Sprintf("{%d, %d, %d}", weight[0], weight[1], weight[2]))
	}
	p.Fractions, p.Weights = strings.Join(fractions, ", "), strings.Join(weights, ", ")
	return p
}

func limbsOf(v *big.Int) (limbs [3]uint64) {
	for i := range limbs {
		shifted := new(big.Int).Rsh(v, uint(i*weightBits))
		limbs[i] = shifted.And(shifted, big.NewInt(1<<weightBits-1)).Uint64()
	}
	return limbs
}

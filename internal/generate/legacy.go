package main

import (
	"slices"
	"strings"
)

// Forwarder is a function of clAmdBlas.h, and the call that is its body.
type Forwarder struct {
	Function
	Call string
}

// In these families the plain legacy name has no matrix offsets, and the one ending in Ex has them.
var familiesWithEx = []string{"Gemv", "Symv", "Gemm", "Trmm", "Trsm", "Syrk", "Syr2k"}

var legacyHousekeeping = []string{
	"clblasGetVersion", "clblasSetup", "clblasTeardown", "clblasAddScratchImage", "clblasRemoveScratchImage",
}

// Legacy returns the functions of clAmdBlas.h.
func (a *API) Legacy() (list []Forwarder) {
	for _, f := range a.Functions {
		switch {
		case f.Extension:
		case f.BLAS() && slices.Contains(familiesWithEx, f.Method()):
			list = append(list, forward(f, "", "offA", "offB", "offC"), forward(f, "Ex"))
		case f.BLAS() || slices.Contains(legacyHousekeeping, f.Name):
			list = append(list, forward(f, ""))
		}
	}
	return list
}

// forward makes the legacy form of f, which lacks the given parameters and passes 0 for them.
func forward(f Function, suffix string, lacking ...string) Forwarder {
	lacks := func(p Param) bool { return slices.Contains(lacking, p.Name) }
	call := f.Name + "(" + f.list(func(p Param) string {
		if lacks(p) {
			return "0"
		}
		return p.Name
	}) + ")"
	f.Name = strings.Replace(f.Name, "clblas", "clAmdBlas", 1) + suffix
	f.Params = slices.DeleteFunc(slices.Clone(f.Params), lacks)
	return Forwarder{f, call}
}

package bench

import (
	"cmp"
	"fmt"
	"slices"

	"clblas/internal/spec"
)

// Family names the case's routine together with those that share its kernels. Hgemm has kernels and
// a peer of its own.
func (c *Case) Family() string {
	switch {
	case c.Takes("batch"):
		return "batch"
	case c.Level == spec.Factorizations:
		return "lapack"
	case c.Level == 1:
		return "level1"
	case c.Storage() != spec.Full:
		return "band"
	case c.Elementwise():
		return "elementwise"
	case c.Operation == "gemm" && c.Precision == spec.Half:
		return "hgemm"
	case c.Operation == "gemv" && c.Structure() != spec.General:
		return "symv"
	}
	return c.Operation
}

// Families lists what Family may return.
func Families() (names []string) {
	for _, r := range spec.Routines {
		names = append(names, newCase(r).Family())
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// FamilyOf returns the family of a case's text. A saved report may come from a later version, whose
// new routines are in no family.
func FamilyOf(text string) string {
	c, err := Parse(text)
	if err != nil {
		return ""
	}
	return c.Family()
}

// familyTitles head the families whose names do not say what is in them.
var familyTitles = map[string]string{
	"lapack": "factorizations", "batch": "batches", "level1": "level 1", "band": "band and packed", "hgemm": "Hgemm",
	"symm": "symm, hemm", "syrk": "rank-K updates", "ger": "rank updates",
}

// Below this order, the time of symv and hemv is that of a launch, and not that of reading the matrix.
const largeSymv = 1000

// A group is the cases that a report sums up in one row, and marks alike in a plot.
type group struct {
	title  string
	level  int // 0 for what comes after level 1
	ratios []Ratio
}

func groupOf(text string) *group {
	c, err := Parse(text)
	if err != nil {
		return &group{title: "other"}
	}
	family := c.Family()
	g := &group{title: cmp.Or(familyTitles[family], family), level: c.Level}
	switch {
	case family == "batch":
		g.level = 0
	case family == "symv" && c.N < largeSymv:
		g.title = fmt.Sprint("symv, hemv below ", largeSymv)
	case family == "symv":
		g.title = fmt.Sprint("symv, hemv from ", largeSymv)
	}
	return g
}

// byFamily groups the cases, level 3 first, and keeps their order within a group.
func byFamily(ratios []Ratio) (groups []*group) {
	for _, r := range ratios {
		g := groupOf(r.Case)
		if i := slices.IndexFunc(groups, func(known *group) bool { return known.title == g.title }); i >= 0 {
			g = groups[i]
		} else {
			groups = append(groups, g)
		}
		g.ratios = append(g.ratios, r)
	}
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Or(b.level-a.level, cmp.Compare(a.title, b.title)) })
	return groups
}

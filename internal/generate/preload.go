package main

import (
	"fmt"
	"strings"

	"clblas/internal/spec"
)

// The preloaded library has an entry point for each routine on host memory, under each name that a BLAS gives it.

// A convention is one way in which programs name and call a BLAS.
type convention struct {
	name    string // with %s for netlib's name
	fortran bool
	integer string
}

var conventions = []convention{
	{name: "%s_", fortran: true, integer: "int32_t"},
	{name: "%s_64_", fortran: true, integer: "int64_t"},
	{name: "scipy_%s_", fortran: true, integer: "int32_t"},
	{name: "scipy_%s_64_", fortran: true, integer: "int64_t"},
	{name: "cblas_%s", integer: "int32_t"},
	{name: "cblas_%s64_", integer: "int64_t"},
	{name: "scipy_cblas_%s", integer: "int32_t"},
	{name: "scipy_cblas_%s64_", integer: "int64_t"},
}

// HostRoutines returns the routines on host memory.
func (a *API) HostRoutines() (list []Function) {
	for _, f := range a.Functions {
		if f.OnHost() {
			list = append(list, f)
		}
	}
	return list
}

// NetlibName returns a name such as dgemm.
func (f Function) NetlibName() string { return strings.ToLower(f.row.Title()) }

// PreloadPrecision returns the routine's enum precision.
func (f Function) PreloadPrecision() string {
	return map[spec.Precision]string{
		spec.Single: "SINGLE", spec.Double: "DOUBLE", spec.Complex: "COMPLEX", spec.DoubleComplex: "DOUBLE_COMPLEX",
	}[f.row.Precision]
}

// Form returns the routine's enum form.
func (f Function) Form() string {
	switch {
	case f.has("diag"):
		return "TRIANGULAR"
	case f.has("side"):
		return "SYMMETRIC"
	case f.has("M"):
		return "PRODUCT"
	case f.has("B"):
		return "RANK_2K"
	}
	return "RANK_K"
}

// callField returns the field of a call that holds a parameter.
func (p Param) callField() string { return strings.Replace(p.Name, "transAB", "transA", 1) }

// scalarType returns the C type of a scalar's parts, or "" for any other parameter.
func (p Param) scalarType() string {
	return map[string]string{"Float": "float", "Float2": "float", "Double": "double", "Double2": "double"}[p.Kind]
}

// SentArguments returns the arguments for the routine's twin, from the call c.
func (f Function) SentArguments() string {
	return Function{Params: f.Arguments()}.list(func(p Param) string {
		switch field := "c->" + p.callField(); {
		case p.Complex():
			return fmt.Sprintf("(%s[]){%s[0], %[2]s[1]}", p.scalarType(), field)
		case p.scalarType() != "":
			return field + "[0]"
		case p.C == "void *":
			return "(void *)" + field
		default:
			return field
		}
	})
}

// An Entry is a function of the preloaded library. Its lists are pieces of C.
type Entry struct {
	Name    string
	Routine int      // its index in HostRoutines
	Params  []string // its declarations
	Lengths int      // of the strings, which Fortran passes after the other arguments
	Args    []string
	Fields  []string // of the call that describes it
	Sizes   string   // whose product is no less than the call's volume
}

// Entries returns every function of the preloaded library.
func (a *API) Entries() (list []Entry) {
	for index, f := range a.HostRoutines() {
		for _, c := range conventions {
			list = append(list, c.entry(f, index))
		}
	}
	return list
}

func (c convention) entry(f Function, index int) Entry {
	e := Entry{Name: fmt.Sprintf(c.name, f.NetlibName()), Routine: index}
	for _, p := range f.Arguments() {
		declaration, value := c.spell(p)
		if e.Fields = append(e.Fields, fmt.Sprintf(".%s = %s", p.callField(), value)); declaration == "" {
			continue
		}
		e.Params, e.Args = append(e.Params, declaration), append(e.Args, p.Name)
		if c.fortran && p.Kind == "Enum" {
			e.Lengths++
		}
	}
	m, n, k := c.size("M"), c.size("N"), c.size("K")
	switch {
	case f.has("side"):
		k = "(double)" + m + " + " + n
	case !f.has("M"):
		m = n
	}
	e.Sizes = m + ", " + n + ", " + k
	return e
}

// spell returns a parameter's declaration, which is "" if the convention lacks it, and its value.
func (c convention) spell(p Param) (declaration, value string) {
	flag := "&" + strings.TrimPrefix(p.C, "clblas")
	switch {
	case c.fortran && p.Name == "order":
		return "", "clblasColumnMajor"
	case c.fortran && p.Kind == "Enum":
		return "const char *" + p.Name, fmt.Sprintf("from_fortran(%s, %s)", flag, p.Name)
	case p.Kind == "Enum":
		return "int " + p.Name, fmt.Sprintf("from_cblas(%s, %s)", flag, p.Name)
	case c.fortran && p.Kind == "Size":
		return "const " + c.integer + " *" + p.Name, c.size(p.Name)
	case p.Kind == "Size" && c.integer == "int32_t": // The whole register goes on, in case the program's BLAS has longer integers.
		return "long " + p.Name, c.size(p.Name)
	case p.Kind == "Size":
		return c.integer + " " + p.Name, c.size(p.Name)
	case p.Complex():
		return "const " + p.scalarType() + " *" + p.Name, fmt.Sprintf("{%s[0], %[1]s[1]}", p.Name)
	case c.fortran && p.scalarType() != "":
		return "const " + p.scalarType() + " *" + p.Name, "{*" + p.Name + "}"
	case p.scalarType() != "":
		return p.scalarType() + " " + p.Name, "{" + p.Name + "}"
	}
	return p.Declare(p.Name), p.Name
}

func (c convention) size(name string) string {
	if c.fortran {
		return "*" + name
	}
	return "(" + c.integer + ")" + name
}

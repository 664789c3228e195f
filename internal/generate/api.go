package main

import (
	"slices"
	"strings"

	"clblas/internal/spec"
)

// API is what the headers declare, in their order. It is the data of every template.
type API struct {
	Enums     []Enum
	Functions []Function
}

// Enum is a typedef of an enumeration.
type Enum struct {
	Name      string
	Extension bool // from clBLAS-ext.h
	Constants []Constant
}

// Constant is an enumerator.
type Constant struct{ Name, Value string }

// Function is a declaration, or the twin of one.
type Function struct {
	Name      string
	Extension bool // from clBLAS-ext.h
	Result    Type
	Params    []Param
	row       spec.Routine // of a BLAS routine
}

// Param is a function's parameter.
type Param struct {
	Name string
	Type
}

// Symbols returns every function that the library exports: each declaration, then its twin.
func (a *API) Symbols() (list []Function) {
	for _, f := range a.Functions {
		list = append(list, f)
		if f.ByValue() {
			list = append(list, f.Twin())
		}
	}
	return list
}

// ByValue says whether the function takes a complex scalar by value, and so has a twin.
func (f Function) ByValue() bool {
	return slices.ContainsFunc(f.Params, func(p Param) bool { return p.Complex() })
}

// Twin returns the function with complex scalars passed by pointer: itself, if it has none.
func (f Function) Twin() Function {
	if !f.ByValue() {
		return f
	}
	f.Name += "_ptr"
	f.Params = slices.Clone(f.Params)
	for i, p := range f.Params {
		f.Params[i].Type = p.byPointer()
	}
	return f
}

// BLAS says whether the function is a BLAS routine.
func (f Function) BLAS() bool { return f.has("commandQueues") }

// OnHost says whether the function is the form of a routine that takes arrays in host memory.
func (f Function) OnHost() bool { return f.BLAS() && strings.HasSuffix(f.Routine(), hostSuffix) }

const hostSuffix = "Host"

func (f Function) has(name string) bool {
	return slices.ContainsFunc(f.Params, func(p Param) bool { return p.Name == name })
}

// Prototype returns the C declaration, with no semicolon.
func (f Function) Prototype() string {
	params := f.list(func(p Param) string { return p.Declare(p.Name) })
	if params == "" {
		params = "void"
	}
	return f.Result.Declare(f.Name) + "(" + params + ")"
}

// Args returns the parameters as the C arguments of a call to the twin.
func (f Function) Args() string {
	return f.list(func(p Param) string {
		if p.Complex() {
			return p.Name + ".s"
		}
		return p.Name
	})
}

func (f Function) list(spell func(Param) string) string {
	var words []string
	for _, p := range f.Params {
		words = append(words, spell(p))
	}
	return strings.Join(words, ", ")
}

package main

import (
	"cmp"
	"fmt"
	"strings"
)

// Type is a C type of the interface, and its counterpart in each language.
type Type struct {
	C      string // as the header spells it
	Kind   string // the constant of internal/client
	Go     string // how it crosses into Go
	Core   string // what api takes it as
	Ctypes string
	Python string // the annotation
	Julia  string
}

func integer(kind, goType, core, ctypes, julia string) Type {
	return Type{"", kind, goType, core, ctypes, "int", julia}
}

func enum(core string) Type { return integer("Enum", "int32", core, "c_int", "Cint") }

func handle(kind string) Type {
	return Type{"", kind, "uintptr", "cl." + kind, "c_void_p", "Handle", "Ptr{Cvoid}"}
}

func pointer(core, ctypes, julia string) Type {
	return Type{"", "Pointer", "unsafe.Pointer", "(*" + core + ")", "POINTER(" + ctypes + ")", "Pointer", "Ptr{" + julia + "}"}
}

// types is keyed by spelling, less any const.
var types = map[string]Type{
	"clblasOrder":     enum("api.Order"),
	"clblasTranspose": enum("api.Transpose"),
	"clblasUplo":      enum("api.Uplo"),
	"clblasDiag":      enum("api.Diag"),
	"clblasSide":      enum("api.Side"),
	"clblasMathMode":  enum("api.MathMode"),
	"clblasStatus":    enum("cl.Status"),

	"size_t":   integer("Size", "uintptr", "uint64", "c_size_t", "Csize_t"),
	"int":      integer("Int", "int32", "", "c_int", "Cint"),
	"cl_uint":  integer("Uint", "uint32", "", "c_uint32", "UInt32"),
	"cl_ulong": integer("Ulong", "uint64", "", "c_uint64", "UInt64"),

	"cl_float":   {"", "Float", "float32", "realScalar", "c_float", "float", "Float32"},
	"cl_double":  {"", "Double", "float64", "realScalar", "c_double", "float", "Float64"},
	"cl_float2":  {"", "Float2", "", "", "Float2", "complex", "ComplexF32"},
	"cl_double2": {"", "Double2", "", "", "Double2", "complex", "ComplexF64"},
	// The complex scalars of a by-pointer twin.
	"cl_float *":  {"", "Float2Ptr", "unsafe.Pointer", "complexScalar[complex64]", "POINTER(Float2)", "complex", "Ref{ComplexF32}"},
	"cl_double *": {"", "Double2Ptr", "unsafe.Pointer", "complexScalar[complex128]", "POINTER(Double2)", "complex", "Ref{ComplexF64}"},

	"cl_mem":           handle("Mem"),
	"cl_context":       handle("Context"),
	"cl_command_queue": handle("Queue"),

	"cl_command_queue *": pointer("cl.Queue", "c_void_p", "Ptr{Cvoid}"),
	"cl_event *":         pointer("cl.Event", "c_void_p", "Ptr{Cvoid}"),
	"size_t *":           pointer("uintptr", "c_size_t", "Csize_t"),
	"cl_uint *":          pointer("uint32", "c_uint32", "UInt32"),
	"cl_int *":           pointer("int32", "c_int32", "Int32"),
	"clblasStatus *":     pointer("int32", "c_int", "Cint"),
	"void *":             {"", "Pointer", "unsafe.Pointer", "", "c_void_p", "Pointer", "Ptr{Cvoid}"},

	"char *": {"", "String", "", "", "c_char_p", "bytes", "Cstring"},
	"void":   {"", "Void", "", "", "None", "None", "Cvoid"},
}

var synonyms = map[string]string{
	"float": "cl_float", "double": "cl_double", "FloatComplex": "cl_float2", "DoubleComplex": "cl_double2",
}

// key returns the type's entry in types.
func (t Type) key() string {
	key := strings.TrimPrefix(t.C, "const ")
	return cmp.Or(synonyms[key], key)
}

func lookUp(spelling string) (Type, error) {
	t, known := types[Type{C: spelling}.key()]
	if !known {
		return t, fmt.Errorf("unknown type %q", spelling)
	}
	t.C = spelling
	return t, nil
}

// Complex says whether the type is a complex scalar passed by value.
func (t Type) Complex() bool { return t.Kind == "Float2" || t.Kind == "Double2" }

// ComplexPointer says whether the type stands for a complex scalar in a twin.
func (t Type) ComplexPointer() bool { return t.Kind == "Float2Ptr" || t.Kind == "Double2Ptr" }

// byPointer returns the type that a twin has in place of t.
func (t Type) byPointer() Type {
	spelling, ok := map[string]string{"Float2": "cl_float *", "Double2": "cl_double *"}[t.Kind]
	if !ok {
		return t
	}
	t = types[spelling]
	t.C = "const " + spelling
	return t
}

// Declare returns the C declaration of a name of this type.
func (t Type) Declare(name string) string {
	if strings.HasSuffix(t.C, "*") {
		return t.C + name
	}
	return t.C + " " + name
}

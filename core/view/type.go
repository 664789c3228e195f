package view

// Type is the type of a view's elements.
type Type uint8

// The types. Half is stored in 16 bits and computed as Single.
const (
	Single Type = iota
	Double
	Complex
	DoubleComplex
	Half
	Types // how many types there are, for use in a range loop
)

// String returns the letter that BLAS gives the type.
func (t Type) String() string { return "sdczh"[t : t+1] }

// IsComplex says whether an element has two parts.
func (t Type) IsComplex() bool { return t == Complex || t == DoubleComplex }

// IsDouble says whether the type needs a device with double precision.
func (t Type) IsDouble() bool { return t == Double || t == DoubleComplex }

var sizes = [Types]int64{Single: 4, Double: 8, Complex: 8, DoubleComplex: 16, Half: 2}

// Size returns the bytes of an element in a buffer.
func (t Type) Size() int64 { return sizes[t] }

// Scalar returns the type of alpha, beta and sums.
func (t Type) Scalar() Type {
	if t == Half {
		return Single
	}
	return t
}

// Real returns the type of one part of a scalar, and so of a norm.
func (t Type) Real() Type {
	if t.IsDouble() {
		return Double
	}
	return Single
}

// Parts returns the reals in an element.
func (t Type) Parts() int64 {
	if t.IsComplex() {
		return 2
	}
	return 1
}

package stream

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"clblas/core/view"
)

// encodeIntegers returns the bytes of some elements whose parts are integers that the type holds exactly.
func encodeIntegers(element view.Type, count int64, part func(index int64) int) (data []byte) {
	for i := range count * element.Parts() {
		switch value := part(i / element.Parts()); {
		case element.IsDouble():
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(float64(value)))
		case element == view.Half: // Scaled so, a float has the exponent and the fraction of a half.
			bits := math.Float32bits(float32(value) * 0x1p-112)
			data = binary.LittleEndian.AppendUint16(data, uint16(bits>>16&0x8000|bits>>13&0x7FFF))
		default:
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(value)))
		}
	}
	return data
}

// areEqual compares the bits of two arrays, but for the signs of zeros, which depend on the order of a sum.
func areEqual(element view.Type, a, b []byte) bool {
	size := int(element.Size() / element.Parts())
	isZero := func(part []byte) bool {
		return part[size-1]&0x7F == 0 && !slices.ContainsFunc(part[:size-1], func(b byte) bool { return b != 0 })
	}
	for at := 0; at < len(a); at += size {
		if x, y := a[at:at+size], b[at:at+size]; !bytes.Equal(x, y) && (!isZero(x) || !isZero(y)) {
			return false
		}
	}
	return true
}

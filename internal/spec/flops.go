package spec

import (
	"fmt"
	"math/big"
	"strings"
)

// Operations returns the number of real operations in the call, and the formula for one member of
// a batch, such as 8.0*M*N*K.
func (c *Call) Operations() (count float64, formula string) {
	var products []string
	for product := range strings.SplitSeq(c.Flops, " + ") {
		factors := strings.Split(product, "*")
		coefficient, _ := new(big.Rat).SetString(factors[0])
		value, _ := coefficient.Float64()
		if c.Precision.IsComplex() {
			value *= choose(c.RealArithmetic, 2.0, 4.0)
		}
		factors[0] = fmt.Sprintf("%.1f", value)
		for _, letter := range factors[1:] {
			value *= float64(c.dimension(Dimension(strings.ToLower(letter))))
		}
		count += value
		products = append(products, strings.Join(factors, "*"))
	}
	letters := strings.NewReplacer("S", choose(c.Right, "N", "M"), "O", choose(c.Right, "M", "N"), "L", choose(c.M < c.N, "M", "N"), "+ -", "- ")
	formula = letters.Replace(strings.Join(products, " + "))
	return count * float64(c.Batch), formula
}

// Traffic returns the bytes that the call must read and write.
func (c *Call) Traffic() (bytes float64) {
	for _, s := range c.Shapes() {
		elements := float64(s.Lines()) * float64(s.LineLength())
		if s.Structure != General && s.Storage != Band {
			elements = float64(s.Rows) * float64(s.Rows+1) / 2
		}
		if s.Role != Source && c.Reads(&s) {
			elements *= 2
		} else if s.WithBeta && !c.Reads(&s) {
			elements = 0
		}
		bytes += elements * float64(s.Elem.Size())
	}
	return bytes * float64(c.Batch)
}

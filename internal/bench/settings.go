package bench

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"strings"

	"clblas/internal/spec"
)

// A setting is one KEY=VALUE that a case's text may have.
type setting struct {
	key     string
	applies bool
	set     func(value string) error
}

func (c *Case) keys() (keys []string) {
	for _, s := range c.settings() {
		keys = append(keys, s.key)
	}
	return keys
}

func (c *Case) settings() []setting {
	_, batches := c.Batched()
	return slices.DeleteFunc(append([]setting{
		{"order", c.Takes("order"), choice(&c.RowMajor, "row", "column")},
		{"side", c.Takes("side"), choice(&c.Right, "right", "left")},
		{"uplo", c.Takes("uplo"), choice(&c.Lower, "lower", "upper")},
		{"diag", c.Takes("diag"), choice(&c.Unit, "unit", "nonunit")},
		{"alpha", c.Takes("alpha"), c.scalar("alpha")},
		{"beta", c.Takes("beta"), c.scalar("beta")},
		{"batch", batches || c.Takes("batch"), c.setBatch},
		{"data", c.Level == 3 && c.Precision != spec.Half, c.setData},
		{"band", c.Storage() == spec.Band, number(0, &c.K, &c.KL, &c.KU)},
		{"kl", c.Takes("kl"), number(0, &c.KL)},
		{"ku", c.Takes("ku"), number(0, &c.KU)},
	}, c.positionSettings()...), func(s setting) bool { return !s.applies })
}

// positionSettings has off, ld and inc for all the operands, and then for each: offa, lda, incx.
func (c *Case) positionSettings() []setting {
	var offs, lds, incs []*int
	var each []setting
	for i, shape := range c.Shapes() {
		if shape.Storage == spec.Cells {
			continue
		}
		at, letter := &c.Positions[i], strings.ToLower(shape.Name)
		offs, each = append(offs, &at.Off), append(each, setting{"off" + letter, true, number(0, &at.Off)})
		switch shape.Storage {
		case spec.Full, spec.Band:
			lds, each = append(lds, &at.LD), append(each, setting{"ld" + letter, true, number(0, &at.LD)})
		case spec.Vector:
			incs, each = append(incs, &at.Inc), append(each, setting{"inc" + letter, true, number(-math.MaxInt32, &at.Inc)})
		}
	}
	return append([]setting{
		{"off", offs != nil, number(0, offs...)},
		{"ld", lds != nil, number(0, lds...)},
		{"inc", incs != nil, number(-math.MaxInt32, incs...)},
	}, each...)
}

func (c *Case) setBatch(value string) error {
	if batched, ok := c.Batched(); ok {
		c.Routine = batched
	}
	return number(1, &c.Batch)(value)
}

func (c *Case) setData(value string) error {
	if c.data = value; distributions[value] == nil {
		return fmt.Errorf("%q is not uniform, normal or spread", value)
	}
	return nil
}

func choice(flag *bool, yes, no string) func(string) error {
	return func(value string) error {
		if value != yes && value != no {
			return fmt.Errorf("%q is not %s or %s", value, yes, no)
		}
		*flag = value == yes
		return nil
	}
}

// scalar refuses a value that the routine's type would change by more than rounding, since another
// call would then be timed than the one that was asked for.
func (c *Case) scalar(name string) func(string) error {
	return func(text string) error {
		precision := c.Param(name).Type(c.Precision)
		value, err := strconv.ParseComplex(text, 128)
		switch rounded := precision.Round(value); {
		case err != nil:
			return fmt.Errorf("%q is not a number such as 0.5 or 2-3i", text)
		case imag(value) != 0 && !precision.IsComplex():
			return fmt.Errorf("%q is complex, and %s takes a real number here", text, c.netlibName())
		case cmplx.IsNaN(rounded) || cmplx.IsInf(rounded):
			return fmt.Errorf("%q is not finite in the precision of %s", text, c.netlibName())
		case rounded == 0 && value != 0:
			return fmt.Errorf("%q would be 0 in the precision of %s", text, c.netlibName())
		}
		*c.Scalar(name) = value
		return nil
	}
}

// number reads 4096 or 2^12. The limit is that of the other libraries' int.
func number(least int64, to ...*int) func(string) error {
	return func(text string) error {
		exponent, isPower := strings.CutPrefix(text, "2^")
		value, err := strconv.ParseInt(exponent, 10, 64)
		if isPower && value < 0 {
			err = strconv.ErrRange
		} else if isPower {
			value = 1 << min(value, 32)
		}
		if err != nil || value < least || value > math.MaxInt32 {
			return fmt.Errorf("%q is not a whole number from %d to %d", text, least, math.MaxInt32)
		}
		for _, p := range to {
			*p = int(value)
		}
		return nil
	}
}

package bench

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Parse reads a case such as sgemm:4096x64x512:NT:order=row. After the
// routine come its sizes, where one number stands for all, then in any order
// its transpositions and settings.
func Parse(text string) (*Case, error) {
	c, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text, err)
	}
	return c, nil
}

// Values describe a case without regard to what its routine takes.
type Values struct {
	Family         string // such as gemm
	Precision      byte   // h, s, d, c or z
	M, N, K        uint64
	Transpositions string            // one letter for A and one for B
	Settings       map[string]string // by key
}

// Compose makes a case from those of the values that apply to its routine.
func Compose(v Values) (*Case, error) {
	name, err := netlibName(v.Family, precision(v.Precision))
	if err != nil {
		return nil, err
	}
	c := &Case{name: name}
	c.routine, c.precision, _ = findRoutine(name)
	var given []string
	for _, size := range sizes[c.form] {
		given = append(given, fmt.Sprint(map[rune]uint64{'m': v.M, 'n': v.N, 'k': v.K}[size]))
	}
	fields := []string{name, strings.Join(given, "x"), v.Transpositions[:c.transpositions()]}
	for _, key := range c.keys() {
		if value, ok := v.Settings[key]; ok {
			fields = append(fields, key+"="+value)
		}
	}
	return parse(strings.Join(slices.DeleteFunc(fields, func(f string) bool { return f == "" }), ":"))
}

func parse(text string) (*Case, error) {
	fields := strings.Split(text, ":")
	c := &Case{Text: text, name: strings.ToLower(fields[0]), order: columnMajor, uplo: lower, diag: nonUnit, alpha: 1}
	var known bool
	if c.routine, c.precision, known = findRoutine(c.name); !known {
		return nil, fmt.Errorf("no routine or suite is called %q", fields[0])
	}
	c.setDefaults()
	if fields = fields[1:]; c.form != scalars {
		if err := c.setSizes(append(fields, "")[0]); err != nil {
			return nil, err
		}
		fields = fields[1:]
	}
	for _, field := range fields {
		if err := c.set(field); err != nil {
			return nil, err
		}
	}
	return c, c.validate()
}

func (c *Case) setDefaults() {
	if c.banded() {
		c.k, c.kl, c.ku = 16, 16, 16
	}
	// Of modulus 1, so that x stays as large as it was, but not 1, which is no work.
	if c.family == "scal" {
		c.alpha = -1
		if len(c.name) == len("cscal") && c.precision.complex() {
			c.alpha = complex(cosine, sine)
		}
	}
}

func (c *Case) setSizes(field string) error {
	names, given := sizes[c.form], strings.Split(field, "x")
	if field == "" || len(given) != 1 && len(given) != len(names) {
		form := strings.Join(strings.Split(strings.ToUpper(names), ""), "x")
		return fmt.Errorf("the routine must be followed by its sizes, as in %s:%s", c.name, form)
	}
	for i, name := range names {
		if err := setNumber(given[i%len(given)], 1, c.size(name)); err != nil {
			return fmt.Errorf("size %c: %w", name, err)
		}
	}
	return nil
}

func (c *Case) set(field string) error {
	key, value, isSetting := strings.Cut(strings.ToLower(field), "=")
	if !isSetting {
		return c.setTranspositions(field)
	}
	all := c.settings()
	if i := slices.IndexFunc(all, func(s setting) bool { return s.key == key }); i >= 0 {
		if err := all[i].set(value); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		return nil
	}
	return fmt.Errorf("%s has no setting %q; it has: %s", c.name, key, strings.Join(c.keys(), ", "))
}

func (c *Case) setTranspositions(letters string) error {
	flags := []*transpose{&c.transA, &c.transB}[:c.transpositions()]
	if len(letters) != len(flags) || strings.Trim(letters, "NTCntc") != "" {
		return fmt.Errorf("%q is not KEY=VALUE, and %s takes %d of the letters N, T and C", letters, c.name, len(flags))
	}
	for i, letter := range strings.ToUpper(letters) {
		*flags[i] = transpose(strings.IndexRune("NTC", letter))
	}
	return nil
}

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
	all := []setting{
		{"order", c.has("order"), choice(&c.order, "row", "column")},
		{"side", c.has("side"), choice(&c.side, "left", "right")},
		{"uplo", c.has("uplo"), choice(&c.uplo, "upper", "lower")},
		{"diag", c.has("diag"), choice(&c.diag, "unit", "nonunit")},
		{"alpha", c.has("alpha"), scalarSetter(&c.alpha)},
		{"beta", c.has("beta"), scalarSetter(&c.beta)},
		{"batch", c.family == "gemm" || c.family == "gemv" && c.precision != 'h', number(1, &c.batch)},
		{"band", c.banded(), number(0, &c.k, &c.kl, &c.ku)},
		{"kl", c.has("kl"), number(0, &c.kl)},
		{"ku", c.has("ku"), number(0, &c.ku)},
		{"off", c.form != scalars, number(0, &c.a.offset, &c.b.offset, &c.c.offset, &c.x.offset, &c.y.offset)},
		{"ld", c.has("A") && !c.packed(), number(0, &c.a.step, &c.b.step, &c.c.step)},
		{"inc", c.has("x"), number(-math.MaxInt32, &c.x.step, &c.y.step)},
	}
	for _, name := range []string{"A", "B", "C", "x", "y"} {
		at, letter := c.placement(name), strings.ToLower(name)
		step := setting{"ld" + letter, c.has(name) && !c.packed(), number(0, &at.step)}
		if name == letter {
			step = setting{"inc" + letter, c.has(name), number(-math.MaxInt32, &at.step)}
		}
		all = append(all, setting{"off" + letter, c.has(name), number(0, &at.offset)}, step)
	}
	return slices.DeleteFunc(all, func(s setting) bool { return !s.applies })
}

func choice[T ~int](flag *T, names ...string) func(string) error {
	return func(value string) error {
		i := slices.Index(names, value)
		if i < 0 {
			return fmt.Errorf("%q is not %s", value, strings.Join(names, " or "))
		}
		*flag = T(i)
		return nil
	}
}

func scalarSetter(to *complex128) func(string) error {
	return func(value string) (err error) {
		if *to, err = strconv.ParseComplex(value, 128); err != nil {
			return fmt.Errorf("%q is not a number such as 0.5 or 2-3i", value)
		}
		return nil
	}
}

func number(least int64, to ...*int64) func(string) error {
	return func(value string) error { return setNumber(value, least, to...) }
}

// setNumber reads 4096 or 2^12. The limit is that of the other libraries' int.
func setNumber(text string, least int64, to ...*int64) error {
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
		*p = value
	}
	return nil
}

// validate refuses what a peer might not: some print, or exit, on bad arguments.
func (c *Case) validate() error {
	if c.form == rank && c.precision.complex() && c.transA != noTrans && (c.transA == conjTrans) != c.hermitian() {
		return fmt.Errorf("%s does not take the transposition %c", c.name, "NTC"[c.transA])
	}
	for _, o := range c.operands() {
		if o.step != 0 && o.step < o.line && o.matrix() {
			return fmt.Errorf("ld%s is %d, but must be at least %d", strings.ToLower(o.name), o.step, o.line)
		}
		if float64(o.stride)*float64(max(c.batch, 1)) > 1<<50 {
			return errors.New("the operands are larger than any device")
		}
	}
	return nil
}

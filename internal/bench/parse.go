package bench

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"clblas/internal/spec"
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

func parse(text string) (*Case, error) {
	fields := strings.Split(text, ":")
	routine, known := spec.Find(fields[0])
	if !known {
		return nil, fmt.Errorf("no routine or suite is called %q", fields[0])
	}
	c := newCase(routine)
	c.Text = text
	if fields = fields[1:]; len(c.sizes()) > 0 {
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
	// A peer might not refuse what is refused here: some print, or exit, on bad arguments.
	if !slices.Contains(c.Transposes(), c.TransA) {
		return nil, fmt.Errorf("%s does not take the transposition %v", c.netlibName(), c.TransA)
	}
	if c.Level == spec.Factorizations && (c.Takes("k") || c.Name == "gels") {
		if a := c.Shapes()[0]; a.Rows < a.Cols || c.Takes("k") && c.K > a.Cols {
			return nil, fmt.Errorf("the A of %s is %d by %d, but must not be wide, and K must not exceed its columns", c.netlibName(), a.Rows, a.Cols)
		}
	}
	return c, c.layOut()
}

// newCase has the defaults. A leading dimension or increment of 0 stands for the smallest.
func newCase(r spec.Routine) *Case {
	c := &Case{Call: spec.NewCall(r)}
	c.Lower, c.Cos, c.Sin = true, cosine, sine
	if c.Takes("beta") {
		c.Beta = 0
	}
	if c.Storage() == spec.Band {
		c.K, c.KL, c.KU = 16, 16, 16
	}
	// This alpha has modulus 1, so that x keeps its size. With alpha = 1 there would be no work.
	if c.Operation == "scal" {
		c.Alpha = -1
		if c.Param("alpha").Type(c.Precision).IsComplex() {
			c.Alpha = complex(cosine, sine)
		}
	}
	for i := range c.Names(spec.Operand) {
		c.Positions = append(c.Positions, spec.Position{Buffer: i})
	}
	return c
}

func (c *Case) setSizes(field string) error {
	names, given := c.sizes(), strings.Split(field, "x")
	if field == "" || len(given) != 1 && len(given) != len(names) {
		form := strings.ToUpper(strings.Join(names, " "))
		return fmt.Errorf("the routine must be followed by its sizes, as in %s:%s", c.netlibName(), strings.ReplaceAll(form, " ", "x"))
	}
	for i, name := range names {
		if err := number(1, c.Size(name))(given[i%len(given)]); err != nil {
			return fmt.Errorf("size %s: %w", name, err)
		}
	}
	return nil
}

func (c *Case) set(field string) error {
	key, value, isSetting := strings.Cut(strings.ToLower(field), "=")
	if !isSetting {
		return c.setTranspositions(field)
	}
	for _, s := range c.settings() {
		if s.key != key {
			continue
		}
		if err := s.set(value); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		return nil
	}
	return fmt.Errorf("%s has no setting %q; it has: %s", c.netlibName(), key, strings.Join(c.keys(), ", "))
}

func (c *Case) setTranspositions(letters string) error {
	flags := c.Names(spec.TransposeFlag)
	if len(letters) != len(flags) || strings.Trim(letters, "NTCntc") != "" {
		return fmt.Errorf("%q is not KEY=VALUE, and %s takes %d of the letters N, T and C", letters, c.netlibName(), len(flags))
	}
	for i, letter := range strings.ToUpper(letters) {
		*c.Transpose(flags[i]) = spec.Transpose(strings.IndexRune("NTC", letter))
	}
	return nil
}

// layOut completes the positions. The members of a batch follow one another.
func (c *Case) layOut() error {
	for i, l := range c.Layouts() {
		l.LD, l.Inc = cmp.Or(l.LD, l.LineLength()), cmp.Or(l.Inc, 1)
		lines, step := l.Lines(), l.LD
		if l.Storage == spec.Vector {
			lines, step = l.Rows, max(l.Inc, -l.Inc)
		} else if l.LD < l.LineLength() {
			return fmt.Errorf("ld%s is %d, but must be at least %d", strings.ToLower(l.Name), l.LD, l.LineLength())
		}
		if float64(lines)*float64(step)*float64(c.Batch) > min(1<<50, math.MaxInt/32) {
			return errors.New("the operands are larger than any device")
		}
		l.Stride = lines * step
		c.Positions[i] = l.Position
	}
	return nil
}

// Values describe a case without regard to what its routine takes.
type Values struct {
	Family         string // such as gemm
	Precision      string // h, s, d, c or z
	M, N, K        uint64
	Transpositions string            // one letter for A and one for B
	Settings       map[string]string // by key
}

// Compose makes a case from those of the values that apply to its routine.
func Compose(v Values) (*Case, error) {
	if !slices.ContainsFunc(spec.Families, func(f *spec.Family) bool { return f.Name == v.Family }) {
		return nil, fmt.Errorf("there is no routine %q", v.Family)
	}
	i := slices.IndexFunc(spec.Routines, func(r spec.Routine) bool {
		return r.Name == v.Family && strings.EqualFold(string(r.Precision), v.Precision)
	})
	if i < 0 {
		return nil, fmt.Errorf("there is no %s in precision %s", v.Family, v.Precision)
	}
	c := newCase(spec.Routines[i])
	var given []string
	for _, size := range c.sizes() {
		given = append(given, fmt.Sprint(map[string]uint64{"m": v.M, "n": v.N, "k": v.K, "nrhs": v.K}[size]))
	}
	fields := []string{c.netlibName(), strings.Join(given, "x"), v.Transpositions[:len(c.Names(spec.TransposeFlag))]}
	for _, key := range c.keys() {
		if value, ok := v.Settings[key]; ok {
			fields = append(fields, key+"="+value)
		}
	}
	return parse(strings.Join(slices.DeleteFunc(fields, func(f string) bool { return f == "" }), ":"))
}

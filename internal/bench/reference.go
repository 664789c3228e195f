package bench

import (
	"reflect"
	"unsafe"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// newReference returns gonum's BLAS as a contender. It is never timed: it
// gives the right result where there is no peer to compare with.
func newReference() *contender {
	host := &store{memory: hostMemory{}}
	bind := func(given *Case) (job, error) {
		c, conjugated := given.inOrder(rowMajor)
		method := reflect.ValueOf(gonum.Implementation{}).MethodByName(capitalised(c.name))
		if !method.IsValid() || !gonumCanCheck(c) {
			return job{}, errNotOffered
		}
		return job{start: func(int) error {
			if conjugated {
				conjugateVectors(c, host)
				defer conjugateVectors(c, host)
			}
			for member := range max(c.batch, 1) {
				method.Call(gonumArguments(c, host, member, method.Type()))
			}
			return nil
		}}, nil
	}
	return &contender{Library{Name: "gonum"}, host, bind}
}

func gonumCanCheck(c *Case) bool {
	if c.family == "ger" { // its x86-64 kernel is wrong for negative increments
		return c.x.step >= 0 && c.y.step >= 0
	}
	return !c.has("result") && !c.has("rotation") && c.form != scalars
}

func gonumArguments(c *Case, host *store, member int64, signature reflect.Type) (args []reflect.Value) {
	next := func() reflect.Type { return signature.In(len(args)) }
	add := func(value any) { args = append(args, reflect.ValueOf(value).Convert(next())) }
	for _, arg := range c.arguments() {
		switch v := arg.(type) {
		case order, scratch:
		case transpose:
			add([]blas.Transpose{blas.NoTrans, blas.Trans, blas.ConjTrans}[v])
		case uplo:
			add([]blas.Uplo{blas.Upper, blas.Lower}[v])
		case diag:
			add([]blas.Diag{blas.Unit, blas.NonUnit}[v])
		case side:
			add([]blas.Side{blas.Left, blas.Right}[v])
		case scalar:
			add(c.byValue(v))
		case *operand:
			skipped := member * v.stride
			first := &hostMemory{}.view(host.address(v), skipped*v.precision.size(), 1)[0]
			args = append(args, reflect.SliceAt(next().Elem(), unsafe.Pointer(first), int(v.extent-skipped)))
			if v.step != 0 {
				add(v.step)
			}
		default:
			add(v)
		}
	}
	return args
}

// conjugateVectors flips the sign of each imaginary part in x and y.
func conjugateVectors(c *Case, host *store) {
	for _, o := range c.operands() {
		if o.name == "A" {
			continue
		}
		data := hostMemory{}.view(host.buffer(o), 0, o.bytes())
		values := decode(o.precision, data)
		for i := 1; i < len(values); i += 2 {
			values[i] = -values[i]
		}
		copy(data, encode(o.precision, values))
	}
}

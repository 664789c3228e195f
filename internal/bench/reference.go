package bench

import (
	"math/cmplx"
	"reflect"
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"clblas/internal/spec"
)

// newReference returns gonum's BLAS as a contender. It is never timed: it
// gives the right result where there is no peer to compare with.
func newReference() *contender {
	host := &store{memory: hostMemory{}}
	bind := func(given *Case) (job, error) {
		c, conjugated := given.inOrder(true)
		method := reflect.ValueOf(gonum.Implementation{}).MethodByName(capitalised(c.netlibName()))
		if !method.IsValid() || !gonumCanCheck(c) {
			return job{}, errNotOffered
		}
		return job{start: func(int) error {
			if conjugated {
				conjugateVectors(c, host)
				defer conjugateVectors(c, host)
			}
			for member := range c.Batch {
				method.Call(gonumArguments(c, host, member, method.Type()))
			}
			return nil
		}}, nil
	}
	return &contender{Library: Library{Name: "gonum"}, store: host, bind: bind}
}

func gonumCanCheck(c *Case) bool {
	if c.Name == "ger" { // its x86-64 kernel is wrong for negative increments
		return !slices.ContainsFunc(c.Positions, func(p spec.Position) bool { return p.Inc < 0 })
	}
	return !slices.ContainsFunc(c.Params, func(p spec.Param) bool { return p.Storage == spec.Cells })
}

// gonumFlags translates clBLAS's flags.
var gonumFlags = map[spec.Kind][]any{
	spec.TransposeFlag: {blas.NoTrans, blas.Trans, blas.ConjTrans}, spec.UploFlag: {blas.Upper, blas.Lower},
	spec.DiagFlag: {blas.Unit, blas.NonUnit}, spec.SideFlag: {blas.Left, blas.Right},
}

func gonumArguments(c *Case, host *store, member int, signature reflect.Type) (args []reflect.Value) {
	add := func(value any) { args = append(args, reflect.ValueOf(value)) }
	for _, a := range c.Arguments() {
		switch l := a.Layout; {
		case a.Kind == spec.OrderFlag, a.Kind == spec.Scratch, a.Name == "batch":
		case a.Kind == spec.Size:
			add(a.Int)
		case a.Kind == spec.Scalar:
			add(byValue(a))
		case a.Kind == spec.Operand:
			first := &hostMemory{}.view(host.address(l), member*l.Stride*l.Elem.Size(), 1)[0]
			args = append(args, reflect.SliceAt(signature.In(len(args)).Elem(), unsafe.Pointer(first), l.Extent()))
			if step, has := l.Step(); has {
				add(step)
			}
		default:
			add(gonumFlags[a.Kind][a.Int])
		}
	}
	return args
}

func conjugateVectors(c *Case, host *store) {
	for _, l := range c.Layouts() {
		if l.Storage != spec.Vector {
			continue
		}
		data := hostMemory{}.view(host.buffer(&l), 0, c.bytes(&l))
		for at := 0; at < len(data); at += l.Elem.Size() {
			l.Elem.Store(data[at:], cmplx.Conj(l.Elem.Load(data[at:])))
		}
	}
}

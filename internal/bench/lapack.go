package bench

import (
	"encoding/binary"
	"slices"
	"strings"

	"clblas/internal/spec"
)

// spell returns another library's arguments, given their names in its order. A name that is not one of
// the case's own is looked up in extras.
func (c *Case) spell(names string, extras map[string]any, own func(spec.Argument) []any) (args []any) {
	all := c.Arguments()
	for name := range strings.FieldsSeq(names) {
		if i := slices.IndexFunc(all, func(a spec.Argument) bool { return a.Name == name }); i >= 0 {
			args = append(args, own(all[i])...)
		} else {
			args = append(args, extras[name])
		}
	}
	return args
}

// forLAPACK restates a factorization for the libraries that keep to LAPACK's own rules, if that can be done.
// They have only the column-major order, and apply only a unitary matrix or its inverse.
func (c *Case) forLAPACK() (restated *Case, ok bool) {
	t := *c
	if c.Operation == "ormqr" && c.TransA == spec.ConjTrans && !c.Precision.IsComplex() {
		t.TransA = spec.Trans
	}
	return &t, !c.RowMajor && (c.Name != "unmqr" || c.TransA != spec.Trans)
}

// lapackCalls has the parameters of LAPACK's Fortran interface.
var lapackCalls = map[string]string{
	"potrf": "uplo n A Info",
	"potrs": "uplo n nrhs A B Info",
	"getrf": "m n A Pivots Info",
	"getrs": "transA n nrhs A Pivots B Info",
	"geqrf": "m n A Tau work lwork Info",
	"ormqr": "side transA m n k A Tau C work lwork Info",
	"orgqr": "m n k A Tau work lwork Info",
	"gels":  "N m n nrhs A B work lwork Info",
}

var lapackLetters = map[spec.Kind]string{spec.TransposeFlag: "NTC", spec.UploFlag: "UL", spec.SideFlag: "LR"}

func bindLAPACK(lib *sharedLibrary, host *store, given *Case) (job, error) {
	c, ok := given.forLAPACK()
	if !ok {
		return job{}, errNotOffered
	}
	integer := func(v int) []byte { return binary.NativeEndian.AppendUint32(nil, uint32(v)) }
	length := 128 * (max(c.M, c.N, c.K) + 128) // more than its largest blocks need
	extras := map[string]any{"N": []byte("N"), "work": make([]byte, length*c.Precision.Size()), "lwork": integer(length), "Info": integer(0)}
	args := c.spell(lapackCalls[c.Operation], extras, func(a spec.Argument) []any {
		switch {
		case a.Kind == spec.Size:
			return []any{integer(a.Int)}
		case a.Kind != spec.Operand:
			return []any{[]byte{lapackLetters[a.Kind][a.Int]}}
		case a.Layout.Storage == spec.Cells:
			return []any{host.address(a.Layout)}
		}
		return []any{host.address(a.Layout), integer(a.Layout.LD)}
	})
	call, err := lib.bind(c.netlibName()+"_", append(args, 1, 1)...) // Fortran takes the length of each string last.
	return job{start: func(times int) error {
		call.repeat(times, false)
		return nil
	}}, err
}

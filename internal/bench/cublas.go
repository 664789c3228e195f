package bench

import (
	"encoding/binary"
	"fmt"
	"slices"

	"clblas/internal/spec"
)

// Constants of CUDA and cuBLAS.
const (
	cudaFloat, cudaHalf                        = 0, 2
	cublasHostPointers, cublasDevicePointers   = 0, 1
	cublasComputeFloat, cublasDefaultAlgorithm = 68, -1
)

var cudaTypes = map[spec.Precision]int{spec.Single: cudaFloat, spec.Half: cudaHalf}

// cuBLAS runs on CUDA's device 0, in the library's default math mode.
type cuBLAS struct{ cudaInstance }

func openCuBLAS(path string) (*contender, error) {
	instance, device, err := openCUDA(path, "libcublas", "cublasGetStatusString", "cublasCreate_v2")
	if err != nil {
		return nil, err
	}
	b, version := &cuBLAS{instance}, make([]byte, 4)
	_ = b.call("cublasGetVersion_v2", b.handle, version) // It only labels the results.
	v := binary.NativeEndian.Uint32(version)
	about := fmt.Sprintf("%d.%d.%d on %s", v/10000, v/100%100, v%100, device)
	return &contender{Library: Library{Name: "cuBLAS", About: about}, store: b.store, bind: b.bindCase}, nil
}

// cublasBatches has the parameters of the batches that take arrays of pointers.
var cublasBatches = map[string]string{
	"gemm":  "transA transB m n k alpha A B beta C batch",
	"trsm":  "side uplo transA diag m n alpha A B batch",
	"getrf": "n A Pivots Info batch",
	"getrs": "transA n nrhs A Pivots B Info batch",
}

// cublasOffers says whether cuBLAS has a function that takes the case as it is.
func cublasOffers(c *Case) bool {
	if c.Level == spec.Factorizations {
		return c.Takes("batch") && !c.RowMajor && (c.Operation == "getrs" || c.Operation == "getrf" && c.M == c.N)
	}
	return !c.Listed || c.Precision != spec.Half // Its batch of that name has sums in half.
}

func (b *cuBLAS) bindCase(given *Case) (job, error) {
	c, conjugated := given.inOrder(false)
	if conjugated || !cublasOffers(given) {
		return job{}, errNotOffered
	}
	if err := b.listMembers(c); err != nil {
		return job{}, err
	}
	symbol, types := cublasSymbol(c)
	call, err := b.bind(symbol, slices.Concat([]any{b.handle}, b.arguments(c), types)...)
	// Results stay on the device, as ours do, so that no call waits for the last.
	pointers := cublasHostPointers
	if c.Level == 1 && slices.ContainsFunc(c.Params, func(p spec.Param) bool { return p.Storage == spec.Cells }) {
		pointers = cublasDevicePointers
	}
	start := func(times int) error {
		if err := b.call("cublasSetPointerMode_v2", b.handle, pointers); err != nil {
			return err
		}
		return b.check(symbol, call.repeat(times, true))
	}
	return job{start: start}, err
}

// cublasSymbol returns the function for a case, and the arguments that end
// the list. Half precision with float sums needs the functions that take types.
func cublasSymbol(c *Case) (symbol string, types []any) {
	switch name := capitalised(c.netlibName()); {
	case c.byPointers(&c.Layouts()[0]):
		return "cublas" + c.Prefix + c.Operation + "Batched", nil
	case name == "Hgemm" || name == "Shgemm":
		return "cublas" + capitalised(c.Name) + "Ex", []any{cublasComputeFloat, cublasDefaultAlgorithm}
	case name == "Haxpy" || name == "Hscal":
		return "cublas" + capitalised(c.Name) + "Ex", []any{cudaFloat}
	case c.Takes("batch") || c.Elementwise():
		return "cublas" + c.Title(), nil
	default:
		return "cublas" + name + "_v2", nil
	}
}

func (b *cuBLAS) arguments(c *Case) []any {
	if c.byPointers(&c.Layouts()[0]) { // The info of a batch of solves is one int on the host.
		return c.spell(cublasBatches[c.Operation], map[string]any{"Info": make([]byte, 4)}, func(a spec.Argument) []any { return b.spellOwn(c, a) })
	}
	var args, last []any
	for _, a := range c.Arguments() {
		switch a.Kind {
		case spec.OrderFlag, spec.Scratch:
		case spec.Scalar:
			args = append(args, a.Type.Encode(a.Scalar))
			if c.Precision == spec.Half && c.Level < 3 {
				args = append(args, cudaFloat)
			}
		case spec.Operand:
			group := []any{b.store.address(a.Layout)}
			if c.Precision == spec.Half {
				group = append(group, cudaTypes[a.Layout.Elem])
			}
			group = append(group, c.Steps(a.Layout)...)
			if a.Name != reduced {
				args = append(args, group...)
			}
			// trmm names its output apart, and works in place if that is B.
			if a.Name == reduced || c.Name == "trmm" && a.Name == "B" {
				last = group
			}
		default:
			args = append(args, b.spellOwn(c, a)...)
		}
	}
	return append(args, last...)
}

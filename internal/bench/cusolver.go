package bench

import (
	"encoding/binary"
	"fmt"

	"clblas/internal/spec"
)

// cuSOLVER runs on CUDA's device 0, in the library's default mode.
type cuSOLVER struct{ cudaInstance }

func openCuSOLVER(path string) (*contender, error) {
	instance, device, err := openCUDA(path, "libcusolver", "", "cusolverDnCreate")
	if err != nil {
		return nil, err
	}
	s, version := &cuSOLVER{instance}, make([]byte, 4)
	_ = s.call("cusolverGetVersion", version) // It only labels the results.
	about := fmt.Sprintf("%d on %s", binary.NativeEndian.Uint32(version), device)
	return &contender{Library: Library{Name: "cuSOLVER", About: about}, store: s.store, bind: s.bindCase}, nil
}

// cusolverCalls has the parameters of each function, and of the one that says how much workspace it needs.
var cusolverCalls = map[string]struct{ call, query string }{
	"potrf":        {"handle uplo n A work lwork Info", "handle uplo n A lwork"},
	"potrs":        {"handle uplo n nrhs A B Info", ""},
	"getrf":        {"handle m n A work Pivots Info", "handle m n A lwork"},
	"getrs":        {"handle transA n nrhs A Pivots B Info", ""},
	"geqrf":        {"handle m n A Tau work lwork Info", "handle m n A lwork"},
	"ormqr":        {"handle side transA m n k A Tau C work lwork Info", "handle side transA m n k A Tau C lwork"},
	"orgqr":        {"handle m n k A Tau work lwork Info", "handle m n k A Tau lwork"},
	"potrfBatched": {"handle uplo n A Info batch", ""},
	"potrsBatched": {"handle uplo n nrhs A B Info batch", ""},
}

func (s *cuSOLVER) bindCase(given *Case) (job, error) {
	c, ok := given.forLAPACK()
	if !ok {
		return job{}, errNotOffered
	}
	symbol, args, err := s.describe(c, s.call)
	if err != nil {
		return job{}, err
	}
	call, err := s.bind(symbol, args...)
	return job{start: func(times int) error { return s.check(symbol, call.repeat(times, true)) }}, err
}

// describe returns the function for a case and its arguments. It makes the workspace, whose size it asks for.
func (s *cuSOLVER) describe(c *Case, ask func(symbol string, args ...any) error) (symbol string, args []any, err error) {
	suffix := ""
	if c.Takes("batch") {
		suffix = "Batched"
	}
	names, known := cusolverCalls[c.Operation+suffix]
	if !known || c.Takes("batch") && c.K > 1 { // A batch of solves takes only one side.
		return "", nil, errNotOffered
	}
	if err := s.listMembers(c); err != nil {
		return "", nil, err
	}
	own := func(a spec.Argument) []any { return s.spellOwn(c, a) }
	symbol = "cusolverDn" + capitalised(c.netlibName()) + suffix
	length := make([]byte, 4)
	extras := map[string]any{"handle": s.handle, "lwork": length}
	if names.query != "" {
		if err := ask(symbol+"_bufferSize", c.spell(names.query, extras, own)...); err != nil {
			return "", nil, err
		}
	}
	// The workspace follows room for the info of a routine that has none in clBLAS.
	const infoBytes = 256
	elements := int(binary.NativeEndian.Uint32(length))
	spare, err := s.store.ensure(workSlot, infoBytes+elements*c.Precision.Size())
	extras["Info"], extras["work"], extras["lwork"] = spare, spare+infoBytes, elements
	return symbol, c.spell(names.call, extras, own), err
}

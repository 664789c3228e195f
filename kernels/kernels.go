// Package kernels holds the OpenCL C sources, and the list of what each needs to be built.
package kernels

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.cl
var files embed.FS

// Kernel describes one kernel, which lies in the file of its name.
type Kernel struct {
	Name   string
	Needs  []string // files that go before it, after scalar.cl and view.cl
	Params []string // macros that the host defines, besides those that scalar.cl lists
	Coarse bool     // it runs as a few large groups on a CPU, and skips spacers
	Vendor bool     // it holds PTX, so a portable kernel must be able to stand in for it
	Late   bool     // its PTX must be retargeted to sm_90a and built again
}

func words(list string) []string { return strings.Fields(list) }

// The kernels.
var (
	Elementwise = &Kernel{Name: "elementwise", Needs: words("wide"), Params: words("OP")}
	Reduce      = &Kernel{Name: "reduce", Needs: words("wide"), Params: words("OP FUSED")}
	ReduceFused = &Kernel{Name: "reduce", Needs: Reduce.Needs, Params: Reduce.Params, Vendor: true}
	Rotg        = &Kernel{Name: "rotg", Needs: words("divide")}
	Rotmg       = &Kernel{Name: "rotmg"}
	Combine     = &Kernel{Name: "combine"}
	Expand      = &Kernel{Name: "expand"}

	GemvColumns = &Kernel{Name: "gemv_columns", Needs: words("wide gemv"), Params: words("ALIGNED ROWS")}
	GemvRows    = &Kernel{Name: "gemv_rows", Needs: words("wide gemv"), Params: words("ALIGNED")}
	GemvCPU     = &Kernel{Name: "gemv_cpu", Needs: words("wide line_cpu gemv"), Params: words("LOCAL_SUMS HEIGHT"), Coarse: true}
	Symv        = &Kernel{Name: "symv", Params: words("EACH")}
	SymvCPU     = &Kernel{Name: "symv_cpu", Needs: words("wide line_cpu"), Params: words("LOCAL_SUMS"), Coarse: true}
	Rank        = &Kernel{Name: "rank", Needs: words("wide"), Params: words("TWO")}
	Trsv        = &Kernel{Name: "trsv", Needs: words("divide"), Params: words("LARGEST_BLOCK CHAINED")}
	TrsvChained = &Kernel{Name: "trsv", Needs: Trsv.Needs, Params: Trsv.Params, Vendor: true}
	TrsvCPU     = &Kernel{Name: "trsv_cpu", Needs: words("divide")}

	Triangle    = &Kernel{Name: "triangle", Needs: words("wide divide"), Params: words("SOLVE ROWS BANDED")}
	TriangleCPU = &Kernel{Name: "triangle_cpu", Needs: words("wide divide"), Params: words("SOLVE ORDER"), Coarse: true}

	Gemm = &Kernel{Name: "gemm", Needs: words("wide product"),
		Params: words("TILE_M TILE_N TILE_K ITEM_M ITEM_N A_MODE B_MODE ALIGNED")}
	GemmMMA = &Kernel{Name: "gemm_mma", Needs: words("product mma"), Vendor: true,
		Params: words("TILE_M TILE_N TILE_K ITEM_M ITEM_N A_MODE B_MODE ALIGNED STAGES CONJUGATED")}
	GemmCPU = &Kernel{Name: "gemm_cpu", Needs: words("wide product"), Coarse: true,
		Params: words("TILE_M TILE_N TILE_K VECTORS ITEM_N")}
	PackTerms = &Kernel{Name: "pack_terms", Needs: words("wide product"), Params: words("LINES TILE_K"), Vendor: true}
	GemmWGMMA = &Kernel{Name: "gemm_wgmma", Needs: words("product"), Vendor: true, Late: true,
		Params: words("TILE_M TILE_N TILE_K STAGES")}
)

// Define is one macro of a build.
type Define struct {
	Name  string
	Value int
}

func (d Define) String() string { return fmt.Sprintf("%s=%d", d.Name, d.Value) }

// Source returns the whole program: the macros, the files that the kernel needs, and its own.
func (k *Kernel) Source(defines []Define) string {
	var text strings.Builder
	for _, d := range defines {
		fmt.Fprintf(&text, "#define %s %d\n", d.Name, d.Value)
	}
	for _, name := range append(append(words("scalar view"), k.Needs...), k.Name) {
		content, err := files.ReadFile(name + ".cl")
		if err != nil {
			panic(err) // the list above names a file that is not embedded
		}
		fmt.Fprintf(&text, "#line 1 \"%s.cl\"\n%s", name, content)
	}
	return text.String()
}

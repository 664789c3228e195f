//go:build assembler

// The test with this tag takes minutes. tests/assembler/run.sh runs it.

package kernels_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clblas/core/arch"
	"clblas/core/device"
)

// builtins is libclc's definitions of OpenCL's functions, which the driver would otherwise supply.
const builtins = "/usr/lib/clc/nvptx64--nvidiacl.bc"

// Without the card, the most that can be known of a vendor kernel is that NVIDIA's assembler accepts
// it. Each is tried in each type, with each value of each option.
func TestVendorKernelsAssemble(t *testing.T) {
	volta := arch.H100
	volta.Capability = 75
	programs := slices.Concat(programsOf(arch.H100, ""), programsOf(volta, ""))
	programs = slices.DeleteFunc(programs, func(p program) bool { return !p.Vendor })
	for _, p := range covering(programs, optionValues) {
		t.Run(fmt.Sprint(p.device.Info.Capability, " ", p.Variant), func(t *testing.T) {
			t.Parallel()
			t.Log(assemble(t, p))
		})
	}
}

func optionValues(p program) (features []string) {
	for _, option := range p.Defines {
		features = append(features, fmt.Sprint(p.device.Family.Name, p.Name, p.Type, option))
	}
	return features
}

// assemble returns what the assembler says of the kernel's registers and memory.
func assemble(t *testing.T, p program) string {
	const missingBuiltin = "#define get_global_offset(dimension) 0\n"
	ptx := pipe(t, missingBuiltin+p.source(), clang+"-march=sm_70 -O2 -w -Xclang -mlink-builtin-bitcode -Xclang "+builtins+" -S -o - -")
	// This clang may know no target as new as the driver's, which matters only to the inline PTX.
	target := fmt.Sprint("sm_", p.device.Info.Capability)
	ptx = regexp.MustCompile(`\.version .*\n\.target .*`).ReplaceAllString(ptx, ".version 8.3\n.target "+target)
	compiler := &p.device.Family.Compiler
	if p.Retarget {
		retargeted, err := device.Retarget(compiler, []byte(ptx))
		if err != nil {
			t.Fatal(err)
		}
		ptx = string(retargeted)
	}
	// The driver always allows more than 48 KB of local memory, and ptxas only for the special target.
	target = cmp.Or(compiler.SpecialTarget, target)
	folder := t.TempDir()
	file := filepath.Join(folder, "kernel.ptx")
	if err := os.WriteFile(file, []byte(ptx), 0o600); err != nil {
		t.Fatal(err)
	}
	report := pipe(t, "", fmt.Sprintf("ptxas -v -arch=%s -maxntid=%d -o %s/kernel.cubin %s", target, p.Group, folder, file))
	return strings.Join(regexp.MustCompile(`\d+ bytes (stack|spill|smem)|Used \d+ registers|Potential.*`).FindAllString(report, -1), ", ")
}

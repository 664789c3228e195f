//go:build assembler

// The test with this tag takes minutes. tests/assembler/run.sh runs it.

package kernels_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"clblas/core/arch"
	"clblas/core/device"
)

var everyProgram = flag.Bool("long", false, "assemble every program, and not a sample")

// builtins is libclc's definitions of OpenCL's functions, which the driver would otherwise supply.
const builtins = "/usr/lib/clc/nvptx64--nvidiacl.bc"

// Without the card, the most that can be known of a vendor kernel is what NVIDIA's assembler says of it.
func TestVendorKernelsAssemble(t *testing.T) {
	for _, capability := range []int{90, 75, 80, 86, 89, 100, 120} {
		programs := slices.DeleteFunc(programsOf(arch.NVIDIA(capability), ""), func(p program) bool { return !p.Vendor })
		for _, p := range covering(programs, sampledFeatures) {
			t.Run(fmt.Sprint(capability, " ", p.Variant), func(t *testing.T) {
				t.Parallel()
				report := assemble(t, p)
				t.Log(strings.Join(regexp.MustCompile(`\d+ bytes (stack|spill|smem)|Used \d+ registers|Potential.*`).FindAllString(report, -1), ", "))
				// The H100's kernels are judged by their speed on the card.
				if capability >= 80 && capability != 90 && usesMatrixUnits(p) {
					checkResources(t, p, report)
				}
			})
		}
	}
}

func usesMatrixUnits(p program) bool { return strings.HasPrefix(p.File, "nvidia/") }

// sampledFeatures has each kernel in each type, with each value of each option, on the first target that has
// the kernel's tiles. The other targets get each kernel, and on the matrix units each type too.
func sampledFeatures(p program) (features []string) {
	capability := p.device.Info.Capability
	switch {
	case *everyProgram:
		return []string{p.String()}
	case capability == 90 || capability == 75 || capability == 80 && usesMatrixUnits(p):
		features = []string{p.Name + p.Type.String()}
		for _, option := range p.Defines {
			features = append(features, fmt.Sprint(p.Name, p.Type, option))
		}
		return features
	case usesMatrixUnits(p):
		return []string{p.Name + p.Type.String()}
	}
	return []string{p.Name}
}

func checkResources(t *testing.T, p program, report string) {
	bytes := func(kind string) (count int) {
		if match := regexp.MustCompile(`(\d+) bytes ` + kind).FindStringSubmatch(report); match != nil {
			count, _ = strconv.Atoi(match[1])
		}
		return count
	}
	if bytes("spill") > 0 || bytes("stack") > 0 {
		t.Error("it must keep its work in registers")
	}
	if limit := int(p.device.LocalMemory()); bytes("smem") >= limit {
		t.Errorf("it must take less than %d bytes of local memory", limit)
	}
}

// assemble returns the assembler's report.
func assemble(t *testing.T, p program) string {
	const missingBuiltin = "#define get_global_offset(dimension) 0\n"
	ptx := pipe(t, missingBuiltin+p.source(), clang+"-march=sm_70 -O2 -w -Xclang -mlink-builtin-bitcode -Xclang "+builtins+" -S -o - -")
	// This clang may know no target as new as the driver's, which matters only to the inline PTX.
	version, target := "8.3", fmt.Sprint("sm_", p.device.Info.Capability)
	if p.device.Info.Capability >= 100 {
		version = "8.7"
	}
	ptx = regexp.MustCompile(`\.version .*\n\.target .*`).ReplaceAllString(ptx, ".version "+version+"\n.target "+target)
	compiler := &p.device.Family.Compiler
	if p.Retarget {
		retargeted, err := device.Retarget(compiler, []byte(ptx))
		if err != nil {
			t.Fatal(err)
		}
		ptx = string(retargeted)
	}
	// The H100's driver always allows more than 48 KB of local memory, and ptxas only for the special target.
	target = cmp.Or(compiler.SpecialTarget, target)
	limit := fmt.Sprint("-maxntid=", p.Group)
	if p.Registers > 0 {
		limit = fmt.Sprint("-maxrregcount=", p.Registers)
	}
	folder := t.TempDir()
	file := filepath.Join(folder, "kernel.ptx")
	if err := os.WriteFile(file, []byte(ptx), 0o600); err != nil {
		t.Fatal(err)
	}
	return pipe(t, "", fmt.Sprintf("ptxas -v -arch=%s %s -o %s/kernel.cubin %s", target, limit, folder, file))
}

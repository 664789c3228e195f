//go:build hardware

package kernels_test

import (
	"debug/elf"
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
	"clblas/core/cl"
	"clblas/core/device"
)

var rocmLibraries = flag.String("rocm", "", "the `folder` of ROCm's device libraries")

// usage is what a compiler reports of a kernel.
type usage struct {
	scratch int    // bytes
	waves   int    // that a SIMD can hold
	details string // for the log
}

// With one wave, a SIMD idles whenever that wave waits for memory or at a barrier.
const leastWaves = 2

func TestAMD(t *testing.T) {
	for _, target := range []string{"gfx906", "gfx90a", "gfx1030", "gfx1100"} {
		checkUsage(t, target, arch.Radeon(target), compileForAMD)
	}
}

// The targets are Gen9, Xe-LP and DG2.
func TestIntel(t *testing.T) {
	for _, target := range []string{"skl", "tgllp", "acm-g10"} {
		checkUsage(t, target, arch.IntelGraphics(target == "skl"), compileForIntel)
	}
}

// checkUsage compiles the programs that a GPU would use. The sample has each minor kernel in one variant.
func checkUsage(t *testing.T, target string, info cl.DeviceInfo, compile func(*testing.T, string, program) usage) {
	programs := slices.DeleteFunc(programsOf(info, ""), isLeftOut)
	for _, p := range covering(programs, func(p program) []string {
		switch {
		case *long || p.Name == "gemm":
			return []string{p.String()}
		case p.Name == "gemv": // Its ways to read A take most registers in these.
			if variant := p.String(); strings.Contains(variant, "ROW_VECTORS") || strings.Contains(variant, "ADDS_MIRROR=1") {
				return []string{variant}
			}
		case mustAvoidScratch(p):
			return []string{p.Name + p.Type.String()}
		}
		return []string{p.Name}
	}) {
		t.Run(target+"/"+p.String(), func(t *testing.T) {
			t.Parallel()
			u := compile(t, target, p)
			t.Logf("%d bytes of scratch, %d waves, %s", u.scratch, u.waves, u.details)
			if u.scratch > 0 && mustAvoidScratch(p) {
				t.Error("it must not use scratch memory")
			}
			if u.waves < leastWaves && p.Name == "gemm" {
				t.Errorf("a SIMD must hold %d of its waves", leastWaves)
			}
		})
	}
}

func compileForAMD(t *testing.T, target string, p program) usage {
	source, options := device.Source(p.device, p.Key)
	assembly := pipe(t, source, fmt.Sprintf("clang-19 -x cl -O3 %s -target amdgcn-amd-amdhsa -mcpu=%s --rocm-device-lib-path=%s -S -o - -",
		options, target, *rocmLibraries))
	// Any function that is out of line comes first, and has figures of its own.
	report := regexp.MustCompile(`(?s); Kernel info:.*`).FindString(assembly)
	return usage{
		scratch: figure(t, report, "ScratchSize"), waves: figure(t, report, "Occupancy"),
		details: fmt.Sprintf("%d registers, %d bytes of local memory", figure(t, report, "NumVgprs"), figure(t, report, "LDSByteSize")),
	}
}

func compileForIntel(t *testing.T, target string, p program) (u usage) {
	source, options := device.Source(p.device, p.Key)
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "kernel.cl"), []byte(source), 0o600))
	run(t, "", "ocloc", "compile", "-q", "-device", target, "-options", options, "--format", "zebin",
		"-file", filepath.Join(folder, "kernel.cl"), "-out_dir", folder, "-output_no_suffix")
	binary, err := elf.Open(filepath.Join(folder, "kernel"))
	must(t, err)
	defer binary.Close()
	text, err := binary.Section(".ze_info").Data()
	must(t, err)
	report := string(text)

	if _, buffers, found := strings.Cut(report, "per_thread_memory_buffers:"); found {
		u.scratch = figure(t, buffers, "size")
	}
	// Registers do not limit the threads of an engine, but local memory does: each 8 engines have 64 KiB.
	const engines, mostThreads, localMemory = 8, 7, 64 << 10
	lanes, local := figure(t, report, "simd_size"), 1
	if strings.Contains(report, "slm_size:") {
		local = figure(t, report, "slm_size")
	}
	u.waves = min(localMemory/local*int(p.Group)/lanes/engines, mostThreads)
	u.details = fmt.Sprintf("%d lanes, %d bytes of local memory", lanes, local)
	return u
}

// figure returns the first number that a report gives under a name.
func figure(t *testing.T, report, name string) int {
	t.Helper()
	match := regexp.MustCompile(`\b` + name + `: +(\d+)`).FindStringSubmatch(report)
	if match == nil {
		t.Fatalf("the compiler did not report %s", name)
	}
	number, _ := strconv.Atoi(match[1])
	return number
}

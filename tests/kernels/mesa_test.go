//go:build hardware

package kernels_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/device"
)

// Mesa's compiler is the same for every GPU until its last stages, so what it does for a CPU tells of
// them all. This reads its intermediate code, NIR, which RUSTICL_DEBUG=nir makes it print.
func TestMesa(t *testing.T) {
	mesa := openMesa(t)
	programs := slices.Concat(programsOf(mesa.info, "gpu"), programsOf(mesa.info, "cpu"))
	for _, gpu := range []cl.DeviceInfo{arch.Radeon("gfx906"), arch.Radeon("gfx1030"), arch.IntelGraphics(true)} {
		gpu.Platform, gpu.RoundsDivision = mesa.info.Platform, mesa.info.RoundsDivision
		programs = append(programs, programsOf(gpu, "")...)
	}
	programs = covering(slices.DeleteFunc(programs, isLeftOut), func(p program) []string {
		return []string{p.device.Shape() + p.String()}
	})
	cached := 0
	for _, p := range programs {
		t.Run(p.device.Shape()+" "+p.String(), func(t *testing.T) {
			listing := mesa.compile(t, p)
			if listing == "" { // The code is the same as that of an earlier program.
				cached++
				return
			}
			if structs := rewrittenAfterCopy(stage(t, listing, "before specialization")); len(structs) > 0 {
				t.Errorf("Mesa 25.0 may miscompile this, since it writes to these structs after copying them: %v", structs)
			}
			if accesses := strings.Count(stage(t, listing, "after driver finalization"), "_scratch ("); accesses > 0 && mustAvoidScratch(p) {
				t.Errorf("it has %d accesses to scratch memory", accesses)
			}
		})
	}
	if cached > len(programs)/4 {
		t.Errorf("Mesa printed nothing for %d programs. It needs RUSTICL_DEBUG=nir, and an empty shader cache", cached)
	}
}

type mesaDevice struct {
	id      cl.Device
	info    cl.DeviceInfo
	context cl.Context
}

func openMesa(t *testing.T) (m mesaDevice) {
	t.Helper()
	platforms, err := cl.Platforms()
	if len(platforms) != 1 {
		t.Fatalf("Rusticl must be the only platform, and there are %d (%v)", len(platforms), err)
	}
	devices, err := platforms[0].Devices(cl.AllDevices)
	if len(devices) == 0 {
		t.Fatalf("Rusticl has no device (%v)", err)
	}
	m.id = devices[0]
	m.info, err = m.id.Info()
	must(t, err)
	m.context, err = cl.NewContext(m.id)
	must(t, err)
	t.Cleanup(m.context.Release)
	return m
}

// compile returns what the driver writes to stderr as it builds a program.
func (m mesaDevice) compile(t *testing.T, p program) string {
	source, options := device.Source(p.device, p.Key)
	built, err := m.context.NewProgram(source)
	must(t, err)
	defer built.Release()

	log, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	must(t, err)
	defer log.Close()
	stderr, err := unix.Dup(unix.Stderr)
	must(t, err)
	defer unix.Close(stderr)
	must(t, unix.Dup2(int(log.Fd()), unix.Stderr))
	err = built.Build(m.id, options)
	must(t, unix.Dup2(stderr, unix.Stderr))
	if err != nil {
		t.Fatalf("%v\n%s", err, built.Log(m.id))
	}
	listing, err := os.ReadFile(log.Name())
	must(t, err)
	return string(listing)
}

// stage returns the code as it was at one stage of the compilation.
func stage(t *testing.T, listing, name string) string {
	_, rest, found := strings.Cut(listing, name+"\n")
	if !found {
		t.Fatalf("Mesa printed no code %s", name)
	}
	code, _, _ := strings.Cut(rest, "\n===")
	return code
}

var (
	nirVariable = regexp.MustCompile(`(%\d+) = deref_var &(\S+)`)
	nirPart     = regexp.MustCompile(`(%\d+) = deref_\w+ [^%]*(%\d+)`)
	nirCopy     = regexp.MustCompile(`@memcpy_deref \(%\d+, (%\d+)`)
	nirStore    = regexp.MustCompile(`@store_deref \((%\d+)`)
)

// rewrittenAfterCopy lists the variables that one basic block copies and then stores to. Mesa 25.0 does
// not count the copy as a use, and so takes any store before it to be dead.
func rewrittenAfterCopy(code string) (variables []string) {
	variableAt, copied := map[string]string{}, map[string]bool{}
	for line := range strings.Lines(code) {
		if strings.HasPrefix(strings.TrimSpace(line), "block ") {
			clear(copied)
		} else if !strings.Contains(line, "deref") {
			continue
		} else if match := nirVariable.FindStringSubmatch(line); match != nil {
			variableAt[match[1]] = match[2]
		} else if match := nirPart.FindStringSubmatch(line); match != nil {
			variableAt[match[1]] = variableAt[match[2]]
		} else if match := nirCopy.FindStringSubmatch(line); match != nil {
			copied[variableAt[match[1]]] = true
		} else if match := nirStore.FindStringSubmatch(line); match != nil {
			if variable := variableAt[match[1]]; variable != "" && copied[variable] && !slices.Contains(variables, variable) {
				variables = append(variables, variable)
			}
		}
	}
	return variables
}

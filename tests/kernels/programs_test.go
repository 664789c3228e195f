// Package kernels_test checks the OpenCL C sources with compilers that need no device.
package kernels_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"clblas/core/arch"
	"clblas/core/blas"
	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/lapack"
	"clblas/core/settings"
	"clblas/core/view"
	"clblas/kernels"
)

// program is a kernel as it would be built for a device.
type program struct {
	kernels.Key
	device *arch.Device
}

func (p program) source() string {
	source, _ := device.Source(p.device, p.Key)
	return source
}

func programsOf(info cl.DeviceInfo, shape string) (programs []program) {
	d := arch.Describe(info, &settings.Settings{Shape: shape, Residues: true, WorkspaceBytes: -1, ProfilePath: settings.Off})
	for t := range view.Types {
		for _, key := range append(blas.Programs(d, t), lapack.Programs(d, t)...) {
			programs = append(programs, program{key, d})
		}
	}
	return programs
}

// covering keeps each program that has a feature which none before it has.
func covering(programs []program, features func(program) []string) []program {
	seen := map[string]bool{}
	return slices.DeleteFunc(programs, func(p program) bool {
		before := len(seen)
		for _, feature := range features(p) {
			seen[feature] = true
		}
		return len(seen) == before
	})
}

func need(t *testing.T, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skip(tool + " is not installed")
	}
}

// pipe runs a command on some text, and returns what it prints.
func pipe(t *testing.T, input, command string) string {
	t.Helper()
	return run(t, input, strings.Fields(command)...)
}

// run is pipe for a command whose words may have spaces.
func run(t *testing.T, input string, words ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", words[0], err, &complaints, output)
	}
	return string(output) + complaints.String()
}

const clang = "clang -x cl -cl-std=CL1.2 -target nvptx64--nvidiacl -Xclang -cl-ext=+cl_khr_fp16 -Dasm=__asm__ "

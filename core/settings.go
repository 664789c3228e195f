package core

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync/atomic"

	"clblas/core/cl"
)

type logLevel uint8

const (
	logNothing logLevel = iota
	logErrors
	logEverything
)

// settings is what the environment asks for. It is read at the first call, and again after each
// Setup or Teardown.
type settings struct {
	log            logLevel
	shape          string // "gpu" or "cpu" to force a shape
	portable       bool
	strict         bool
	workspaceBytes int64 // negative for the default
	cachePath      string
	profilePath    string
}

var (
	environment atomic.Pointer[settings]
	chosenMode  atomic.Int32 // 1 + the MathMode that SetMathMode chose, or 0
)

func currentSettings() *settings {
	s := environment.Load()
	if s == nil {
		s = readSettings()
		environment.Store(s)
	}
	return s
}

func readSettings() *settings {
	s := &settings{workspaceBytes: -1, cachePath: cl.Getenv("CLBLAS_CACHE_PATH"), profilePath: cl.Getenv("CLBLAS_PROFILE_PATH")}
	s.log = map[string]logLevel{"error": logErrors, "debug": logEverything}[s.oneOf("CLBLAS_LOG", "error", "debug")]
	s.shape = s.oneOf("CLBLAS_SHAPE", "gpu", "cpu")
	s.portable = s.oneOf("CLBLAS_PORTABLE", "0", "1") == "1"
	s.strict = s.oneOf("CLBLAS_MATH", "default", "strict") == "strict"
	if text := strings.TrimSpace(cl.Getenv("CLBLAS_WORKSPACE_MB")); text != "" {
		if megabytes, err := strconv.ParseUint(text, 10, 32); err == nil {
			s.workspaceBytes = int64(megabytes) << 20
		} else {
			s.logf(logErrors, "CLBLAS_WORKSPACE_MB = %q is ignored: it must be a whole number", text)
		}
	}
	return s
}

// oneOf reads a variable that has two values, and returns "" for any other.
func (s *settings) oneOf(name, first, second string) string {
	value := strings.ToLower(strings.TrimSpace(cl.Getenv(name)))
	if value != "" && value != first && value != second {
		s.logf(logErrors, "%s = %q is ignored: it must be %s or %s", name, value, first, second)
		return ""
	}
	return value
}

func (s *settings) logf(level logLevel, format string, args ...any) {
	if s.log >= level {
		fmt.Fprintf(os.Stderr, "clblas: "+format+"\n", args...)
	}
}

// Setup reads the environment again. Nothing else needs setting up.
func Setup() {
	fresh := readSettings()
	if old := environment.Swap(fresh); old != nil && *old != *fresh {
		devices.dropAll()
	}
}

// Teardown drops every cached program and all workspace. Calls under way finish with what they hold.
func Teardown() {
	environment.Store(nil)
	devices.dropAll()
}

// SetMathMode says whether single precision may use the matrix units, whatever CLBLAS_MATH says.
func SetMathMode(mode MathMode) error {
	if mode != MathDefault && mode != MathStrict {
		return fmt.Errorf("mode = %d, but must be clblasMathDefault or clblasMathStrict", mode)
	}
	chosenMode.Store(1 + int32(mode))
	return nil
}

// GetMathMode returns the mode in force.
func GetMathMode() MathMode {
	if chosen := chosenMode.Load(); chosen != 0 {
		return MathMode(chosen - 1)
	}
	return choose(currentSettings().strict, MathStrict, MathDefault)
}

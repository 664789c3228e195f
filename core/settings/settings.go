// Package settings is the one reader of the library's environment variables.
//
// It reads the host's environment as it is now, not the copy that Go took when the library was
// loaded. Spaces around a value are dropped, and case matters only in the name of a folder.
package settings

import (
	"reflect"
	"sync/atomic"
)

// Settings is what the environment asks for. It does not change once it has been read.
type Settings struct {
	Log            Level
	Shape          string // "gpu" or "cpu" to force a shape of kernel, and otherwise ""
	Portable       bool   // whether vendor kernels are turned off
	Strict         bool   // whether level 3 must keep to plain FMA
	Residues       bool   // whether a product goes by residues wherever it can
	NoResidues     bool   // whether it never does
	Capability     int    // the compute capability that an NVIDIA GPU is taken to have, as 86 for 8.6, or 0 for its own
	NoFallback     bool   // whether a vendor kernel that fails also fails the call
	WorkspaceBytes int64  // negative for the default
	CachePath      string // the disk cache's folder, or Off
	ProfilePath    string // the folder of tuning profiles, or Off

	// Ignored has a sentence for each variable whose value was not understood.
	Ignored []string
}

// Off takes the place of a folder that is not to be used.
const Off = "off"

var current atomic.Pointer[Settings]

// Current returns the settings in force, and reads them if there are none.
func Current() *Settings {
	if s := current.Load(); s != nil {
		return s
	}
	return readFirst()
}

func readFirst() *Settings {
	s := read()
	if current.CompareAndSwap(nil, s) {
		s.logIgnored()
	}
	return s
}

// Reload reads the environment again, and says whether that replaced different settings.
func Reload() (changed bool) {
	fresh := read()
	old := current.Swap(fresh)
	if reflect.DeepEqual(old, fresh) {
		return false
	}
	fresh.logIgnored()
	return old != nil
}

// Forget makes the next call of Current read the environment.
func Forget() { current.Store(nil) }

func read() *Settings {
	var r reader
	s := &Settings{
		Log:            r.level("CLBLAS_LOG"),
		Shape:          r.word("CLBLAS_SHAPE", "gpu", "cpu"),
		Portable:       r.isOn("CLBLAS_PORTABLE", false),
		Strict:         r.word("CLBLAS_MATH", "default", "strict") == "strict",
		Capability:     r.capability("CLBLAS_CAPABILITY"),
		NoFallback:     !r.isOn("CLBLAS_FALLBACK", true),
		WorkspaceBytes: r.size("CLBLAS_WORKSPACE_MB"),
		CachePath:      folder("CLBLAS_CACHE_PATH", userCacheFolder()),
		ProfilePath:    folder("CLBLAS_PROFILE_PATH", userConfigFolder()),
	}
	s.Residues, s.NoResidues = r.onOrOff("CLBLAS_RESIDUES")
	s.Ignored = r.ignored
	return s
}

func (s *Settings) logIgnored() {
	for _, sentence := range s.Ignored {
		s.Logf(LogErrors, "%s", sentence)
	}
}

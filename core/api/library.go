package api

import (
	"fmt"
	"sync/atomic"

	"clblas/core/device"
	"clblas/core/settings"
	"clblas/kernels"
)

// Setup reads the environment again. Nothing else needs setting up.
func Setup() {
	if settings.Reload() {
		device.DropAll()
	}
}

// Teardown drops every cached program and all workspace. Calls under way finish with what they hold.
func Teardown() {
	settings.Forget()
	device.DropAll()
}

// chosenMode is 1 + the MathMode that SetMathMode chose, or 0.
var chosenMode atomic.Int32

// SetMathMode says whether single precision may use the matrix units, whatever CLBLAS_MATH says.
func SetMathMode(mode MathMode) error {
	if mode != MathDefault && mode != MathStrict {
		return fmt.Errorf("mode = %d, but must be clblasMathDefault or clblasMathStrict", mode)
	}
	chosenMode.Store(1 + int32(mode))
	return nil
}

// GetMathMode returns the mode in force. A call reads it once, as it starts.
func GetMathMode() MathMode {
	if chosen := chosenMode.Load(); chosen != 0 {
		return MathMode(chosen - 1)
	}
	return choose(settings.Current().Strict, MathStrict, MathDefault)
}

// TakeLaunchedKernels names the kernels that have run since it was last called.
func TakeLaunchedKernels() []string { return kernels.TakeLaunched() }

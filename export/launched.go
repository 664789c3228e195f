package main

import "C"

import (
	"sync"

	"clblas/core/api"
)

// launched hands out the kernels that ran, one at a time. A text is made once and never freed, so
// that a caller on any thread may keep it; there are only as many as there are built kernels.
var launched struct {
	sync.Mutex
	pending []string
	texts   map[string]*C.char
}

//export goTakeLaunchedKernel
func goTakeLaunchedKernel() *C.char {
	launched.Lock()
	defer launched.Unlock()
	if len(launched.pending) == 0 {
		launched.pending = api.TakeLaunchedKernels()
	}
	var variant string
	if len(launched.pending) > 0 {
		variant, launched.pending = launched.pending[0], launched.pending[1:]
	}
	if launched.texts == nil {
		launched.texts = map[string]*C.char{}
	}
	if launched.texts[variant] == nil {
		launched.texts[variant] = C.CString(variant)
	}
	return launched.texts[variant]
}

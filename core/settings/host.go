package settings

/*
#cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter
#include <stdlib.h>
#include "host.h"
*/
import "C"

import (
	"fmt"
	"os"
	"runtime"
	"unsafe"
)

// Level says how much is written to stderr.
type Level uint8

// The levels, each of which includes those before it. host.h has the same numbers.
const (
	LogNothing Level = iota
	LogErrors
	LogEverything
)

// Logf writes a line to stderr, if the settings ask for its level.
func (s *Settings) Logf(level Level, format string, args ...any) {
	if s.Log >= level {
		line := C.CString(fmt.Sprintf("clblas: "+format+"\n", args...))
		defer C.free(unsafe.Pointer(line))
		C.settings_write_log(line)
	}
}

func getenv(name string) string {
	// On Windows each C runtime has a copy of the environment, and Go asks the system itself.
	if runtime.GOOS == "windows" {
		return os.Getenv(name)
	}
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.GoString(C.getenv(text))
}

func parseSwitch(value string) (on, known bool) {
	text := C.CString(value)
	defer C.free(unsafe.Pointer(text))
	state := C.settings_parse_switch(text)
	return state == 1, state != C.SETTINGS_UNKNOWN
}

func parseLevel(value string) (level Level, known bool) {
	text := C.CString(value)
	defer C.free(unsafe.Pointer(text))
	number := C.settings_parse_level(text)
	return Level(number), number != C.SETTINGS_UNKNOWN
}

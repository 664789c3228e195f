package settings

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A reader turns variables into values, and remembers those that it could not.
type reader struct{ ignored []string }

func value(name string) string { return strings.TrimSpace(getenv(name)) }

// ignore notes a value that was not understood. An empty variable is one that is not set.
func (r *reader) ignore(name, wanted string) {
	if text := value(name); text != "" {
		r.ignored = append(r.ignored, fmt.Sprintf("%s = %q is ignored: it must be %s", name, text, wanted))
	}
}

// word returns the one of words that the variable holds, or "".
func (r *reader) word(name string, words ...string) string {
	if text := strings.ToLower(value(name)); slices.Contains(words, text) {
		return text
	}
	r.ignore(name, strings.Join(words, " or "))
	return ""
}

// onOrOff reads a switch, which is neither if it is not set.
func (r *reader) onOrOff(name string) (on, off bool) {
	if on, known := parseSwitch(value(name)); known {
		return on, !on
	}
	r.ignore(name, "on or off")
	return false, false
}

func (r *reader) isOn(name string, byDefault bool) bool {
	on, off := r.onOrOff(name)
	return on || byDefault && !off
}

// capability returns 86 for any of 8.6, 86 and sm_86, or 0 for the default.
func (r *reader) capability(name string) int {
	text := strings.TrimPrefix(strings.ToLower(value(name)), "sm_")
	number, err := strconv.ParseFloat(text, 64)
	if number < 30 { // It is the major version, with or without the minor.
		number *= 10
	}
	if whole := math.Round(number); err == nil && whole >= 30 && whole < 300 && math.Abs(number-whole) < 1e-9 {
		return int(whole)
	}
	if on, known := parseSwitch(text); on || !known {
		r.ignore(name, "a compute capability such as 8.6")
	}
	return 0
}

func (r *reader) level(name string) Level {
	if level, known := parseLevel(value(name)); known {
		return level
	}
	r.ignore(name, "off, error or debug")
	return LogNothing
}

// size returns a number of bytes, or -1 for the default.
func (r *reader) size(name string) int64 {
	if bytes, known := parseSize(value(name)); known {
		return bytes
	}
	if on, known := parseSwitch(value(name)); known && !on {
		return 0
	} else if !known {
		r.ignore(name, "a number of MiB, or a size such as 512K or 1.5G")
	}
	return -1
}

// parseSize takes a number of MiB, or a number and a unit. G, GB and GiB all mean 2³⁰ bytes.
func parseSize(text string) (bytes int64, known bool) {
	text = strings.ToLower(text)
	unit := strings.TrimLeft(text, "0123456789.")
	number, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	shift, known := unitShifts[strings.TrimSpace(unit)]
	if err != nil || !known {
		return 0, false
	}
	const beyondAnyDevice = 1 << 60
	return int64(min(number*float64(int64(1)<<shift), beyondAnyDevice)), true
}

var unitShifts = map[string]int{
	"": 20, "b": 0,
	"k": 10, "kb": 10, "kib": 10,
	"m": 20, "mb": 20, "mib": 20,
	"g": 30, "gb": 30, "gib": 30,
	"t": 40, "tb": 40, "tib": 40,
}

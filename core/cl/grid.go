package cl

// #include "api.h"
import "C"

import "strings"

// Grid is a row of groups. A kernel reads SpacingBits and Round as its first two global offsets.
type Grid struct {
	Items, Groups      int64
	SpacingBits, Round int64
	ForPoCL            bool
}

// IsPoCLOnCPU says whether the device's launches need a Grid that is ForPoCL.
//
// PoCL counts the launches that are using each compiled form of a kernel. When one ends, PoCL 3.1
// looks its form up by the group's size alone, and aborts if it finds another whose count is 0. So a
// kernel must only ever have one form for its group. PoCL makes another in three cases:
//
//   - The grid is wider than any before. It measures only x and y, so the groups lie along z.
//   - The offsets are all zero, and were not before, or the reverse. So the offset in z is always 1.
//   - The binary is asked for, of a kernel that states its group size. So none does on PoCL.
func (d *DeviceInfo) IsPoCLOnCPU() bool {
	return d.Type&CPU != 0 && strings.Contains(strings.ToLower(d.Version), "pocl")
}

// SetGrid replaces the grid.
func (l *Launch) SetGrid(g Grid) {
	items, groups := C.size_t(g.Items), C.size_t(g.Groups)
	l.c.group = [3]C.size_t{items, 1, 1}
	l.c.offset = [3]C.size_t{C.size_t(g.SpacingBits), C.size_t(g.Round), 1}
	if g.ForPoCL {
		l.c.dimensions, l.c.global = 3, [3]C.size_t{items, 1, groups}
	} else {
		l.c.dimensions, l.c.global = 2, [3]C.size_t{items * groups, 1}
	}
}

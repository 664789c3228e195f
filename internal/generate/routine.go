package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"clblas/internal/spec"
)

// A slot is a parameter that the table expects of the header.
type slot struct {
	name string // "" if the header may call it anything
	c    string // the type, as types spells it
	// field is the operand's field that it fills, if it follows the operand's buffer.
	field field
}

var flagTypes = map[spec.Kind]string{
	spec.OrderFlag: "clblasOrder", spec.TransposeFlag: "clblasTranspose", spec.UploFlag: "clblasUplo",
	spec.DiagFlag: "clblasDiag", spec.SideFlag: "clblasSide",
}

var scalarTypes = map[spec.Precision]string{
	spec.Single: "cl_float", spec.Double: "cl_double", spec.Complex: "cl_float2", spec.DoubleComplex: "cl_double2",
}

// queueSlots end every routine.
var queueSlots = []slot{
	{name: "numCommandQueues", c: "cl_uint"}, {name: "commandQueues", c: "cl_command_queue *"},
	{name: "numEventsInWaitList", c: "cl_uint"}, {name: "eventWaitList", c: "cl_event *"}, {name: "events", c: "cl_event *"},
}

// hostSlots take their place in a routine on host memory.
var hostSlots = append(queueSlots[:2:2], slot{name: "finished", c: "size_t *"})

// slots spells out a routine's row of the table.
func (f Function) slots() (list []slot) {
	r := f.row
	for _, p := range r.Params {
		switch p.Kind {
		case spec.Size:
			list = append(list, slot{name: p.Name, c: "size_t"})
		case spec.Scalar:
			list = append(list, slot{name: p.Name, c: scalarTypes[p.Type(r.Precision)]})
		case spec.Scratch:
			list = append(list, slot{name: "scratchBuff", c: "cl_mem"})
		case spec.Operand:
			if f.OnHost() {
				list = append(list, slot{c: "void *"}, slot{name: "ld", c: "size_t", field: ldField})
			} else {
				list = append(list, operandSlots(&p, r)...)
			}
		default:
			list = append(list, slot{name: p.Name, c: flagTypes[p.Kind]})
		}
	}
	if f.OnHost() {
		return append(list, hostSlots...)
	}
	return append(list, queueSlots...)
}

func operandSlots(p *spec.Param, r spec.Routine) []slot {
	list := []slot{{c: "cl_mem"}, {name: "off", c: "size_t", field: offField}}
	if r.Listed {
		list[1] = slot{name: "offsets", c: "size_t *", field: offsetsField}
	}
	switch p.Storage {
	case spec.Full, spec.Band:
		list = append(list, slot{name: "ld", c: "size_t", field: ldField})
	case spec.Vector:
		list = append(list, slot{name: "inc", c: "int", field: incField})
	}
	if r.HasStride(p) {
		list = append(list, slot{name: "stride", c: "size_t", field: strideField})
	}
	return list
}

// fits compares the type, and the start of the name. The header's names are clBLAS's and vary, so
// that transA may be trans or transAB, but they tell M from N and alpha from beta.
func (s slot) fits(p Param) bool {
	ours, theirs := strings.ToLower(s.name), strings.ToLower(p.Name)
	return p.key() == s.c && (strings.HasPrefix(theirs, ours) || strings.HasPrefix(ours, theirs))
}

// matchTable gives each BLAS routine its row of the table, and fails unless the two agree in full.
func (a *API) matchTable() error {
	for i := range a.Functions {
		if f := &a.Functions[i]; f.BLAS() {
			if err := f.matchRow(); err != nil {
				return fmt.Errorf("%s disagrees with the table in internal/spec: %w", f.Name, err)
			}
		}
	}
	for _, r := range spec.Routines {
		if !slices.ContainsFunc(a.Functions, func(f Function) bool { return f.BLAS() && f.Name == "clblas"+r.Title() }) {
			return fmt.Errorf("the table in internal/spec has %s, which no header declares as a routine", r.Title())
		}
	}
	return nil
}

func (f *Function) matchRow() error {
	var found bool
	if f.row, found = spec.Find(strings.TrimSuffix(strings.TrimPrefix(f.Name, "clblas"), hostSuffix)); !found {
		return errors.New("it has no row")
	}
	for i, s := range f.slots() {
		want := strings.TrimSpace(s.c + " " + s.name)
		if i == len(f.Params) {
			return fmt.Errorf("it ends where the table has %s", want)
		}
		if p := f.Params[i]; !s.fits(p) {
			return fmt.Errorf("parameter %d is %s, where the table has %s", i+1, p.Declare(p.Name), want)
		}
	}
	if extra := f.Params[len(f.slots()):]; len(extra) > 0 {
		return fmt.Errorf("the table has nothing for the parameter %s", extra[0].Name)
	}
	return nil
}

// routineGroups returns the arguments of a BLAS routine's method, as its row divides them.
func (f Function) routineGroups() (list []Group) {
	expected := f.slots()
	for i, p := range f.Params {
		switch field := expected[i].field; {
		case !p.passed():
		case field.name != "":
			list[len(list)-1].add(field, p)
		case p.Kind == "Mem":
			list = append(list, operand(p, "Mem: "+p.Value()))
		case p.key() == "void *":
			list = append(list, operand(p, "Mem: cl.Mem("+p.Name+")"))
		default:
			list = append(list, Group{Param: p})
		}
	}
	return list
}

package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"clblas/internal/spec"
)

// handWritten lists the functions of export/library.c, which have no generated body.
var handWritten = []string{
	"clblasGetVersion", "clblasSetup", "clblasTeardown", "clblasAddScratchImage", "clblasRemoveScratchImage",
	"clblasStatusString", "clblasLastError", "clblasSetMathMode", "clblasGetMathMode", "clblasTakeLaunchedKernel",
}

var precisions = map[spec.Precision]string{
	spec.Half: "Half", spec.Single: "Single", spec.Double: "Double", spec.Complex: "Complex", spec.DoubleComplex: "DoubleComplex",
}

// Exports returns the functions that are a call to a method of api.Call, each in the form that
// passes complex scalars by pointer.
func (a *API) Exports() (list []Function) {
	for _, f := range a.Functions {
		if !slices.Contains(handWritten, f.Name) {
			list = append(list, f.Twin())
		}
	}
	return list
}

// Routine returns the name by which messages call the function.
func (f Function) Routine() string { return strings.TrimSuffix(f.Name, "_ptr") }

// Method returns the method of api.Call that does the work.
func (f Function) Method() string {
	if f.BLAS() {
		return f.row.Method
	}
	return f.utilityMethod()
}

// Precision returns the view.Type of the function. The utilities ignore theirs.
func (f Function) Precision() string {
	if f.BLAS() {
		return precisions[f.row.Precision]
	}
	return "Single"
}

// Makes says whether the function returns a buffer, and its status through the last parameter.
func (f Function) Makes() bool { return f.Result.Kind == "Mem" }

// queued says whether the parameter tells where and when to run, and so goes to api.Begin.
func (p Param) queued() bool {
	return slices.Contains([]string{
		"numCommandQueues", "commandQueues", "command_queue", "numEventsInWaitList", "eventWaitList", "events", "event", "finished",
	}, p.Name)
}

// Event returns the name of the parameter through which a utility hands over its event, if it does.
func (f Function) Event() string {
	if strings.HasSuffix(f.Name, "Async") {
		return f.Params[len(f.Params)-1].Name
	}
	return ""
}

// HasQueue says whether a utility has a queue, if only to name a device.
func (f Function) HasQueue() bool { return f.has("command_queue") }

// Enqueues says whether a utility puts commands on its queue.
func (f Function) Enqueues() bool { return f.HasQueue() && f.has("eventWaitList") }

// Value returns the Go expression for the parameter as api takes it.
func (p Param) Value() string {
	if p.Core == "" {
		return p.Name
	}
	return p.Core + "(" + p.Name + ")"
}

// passed says whether the method is given the parameter: all are but the queues, the scratch buffer
// and the status.
func (p Param) passed() bool { return !p.queued() && p.Name != "scratchBuff" && p.Name != "err" }

// Arguments returns the parameters that the method is given.
func (f Function) Arguments() []Param {
	return slices.DeleteFunc(slices.Clone(f.Params), func(p Param) bool { return !p.passed() })
}

// A field is a part of an operand's layout. Its label is the field of Names that holds the
// parameter's name for messages, if any does.
type field struct{ name, label string }

var (
	offField     = field{name: "Off", label: "Off"}
	offsetsField = field{name: "Offsets", label: "Off"}
	ldField      = field{name: "Ld", label: "Step"}
	incField     = field{name: "Inc", label: "Step"}
	strideField  = field{name: "Stride", label: "Stride"}
)

// Group is one argument of a method: a plain parameter, or an operand with its layout.
type Group struct {
	Param
	Fields, Labels []string // "Off: uint64(offA)" and `Off: "offA"`; none for a plain parameter
	NamesVar       string   // the package variable that holds the labels
}

// Groups returns the method's arguments.
func (f Function) Groups() ([]Group, error) {
	if f.BLAS() {
		return f.routineGroups(), nil
	}
	return f.utilityGroups()
}

func operand(p Param, field string) Group {
	return Group{p, []string{field}, []string{fmt.Sprintf("Mem: %q", p.Name)}, "names_" + p.Name}
}

// add makes p a field of an operand.
func (g *Group) add(f field, p Param) {
	g.Fields = append(g.Fields, f.name+": "+p.Value())
	if f.label != "" {
		g.Labels = append(g.Labels, fmt.Sprintf("%s: %q", f.label, p.Name))
		g.NamesVar += "_" + p.Name
	}
}

// Operands returns one operand for each distinct set of parameter names.
func (a *API) Operands() ([]Group, error) {
	byVar := map[string]Group{}
	for _, f := range a.Exports() {
		groups, err := f.Groups()
		if err != nil {
			return nil, err
		}
		for _, g := range groups {
			byVar[g.NamesVar] = g
		}
	}
	delete(byVar, "")
	return slices.SortedFunc(maps.Values(byVar), func(a, b Group) int { return strings.Compare(a.NamesVar, b.NamesVar) }), nil
}

// GoArgs returns the parameters as the C arguments of a call to the Go export.
func (f Function) GoArgs() string {
	return f.list(func(p Param) string {
		switch {
		case p.Name == "err":
			return "&made"
		case p.Go == "unsafe.Pointer":
			return "(void *)" + p.Name
		case p.Go == "uintptr" && p.Kind != "Size":
			return "(uintptr_t)" + p.Name
		}
		return p.Name
	})
}

// Traced returns the Go expression for the parameter as the debug log shows it.
func (p Param) Traced() string {
	if p.ComplexPointer() || p.Kind == "Enum" {
		return p.Value()
	}
	return p.Name
}

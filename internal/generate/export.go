package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// handWritten lists the functions of export/library.c, which have no generated body.
var handWritten = []string{
	"clblasGetVersion", "clblasSetup", "clblasTeardown", "clblasAddScratchImage", "clblasRemoveScratchImage",
	"clblasStatusString", "clblasLastError", "clblasSetMathMode", "clblasGetMathMode",
}

var precisions = map[byte]string{'S': "Single", 'D': "Double", 'C': "Complex", 'Z': "DoubleComplex", 'H': "Half"}

// irregular holds the routines whose names are not a precision and then a family, respelled so.
var irregular = map[string]string{
	"Csscal": "CscalReal", "Zdscal": "ZscalReal", "Csrot": "Crot", "Zdrot": "Zrot",
	"Scnrm2": "Cnrm2", "Dznrm2": "Znrm2", "Scasum": "Casum", "Dzasum": "Zasum",
	"iSamax": "Siamax", "iDamax": "Diamax", "iCamax": "Ciamax", "iZamax": "Ziamax",
}

var transferVerb = regexp.MustCompile(`^(Write|Read|Copy)`)

// Exports returns the functions that are a call to a method of core.Call, each in the form that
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

func (f Function) regularName() string {
	name := strings.TrimPrefix(f.Routine(), "clblas")
	if regular, ok := irregular[name]; ok {
		return regular
	}
	return name
}

// Method returns the method of core.Call that does the work.
func (f Function) Method() string {
	name := f.regularName()
	if f.BLAS() {
		return strings.ToUpper(name[1:2]) + name[2:]
	}
	return transferVerb.ReplaceAllString(strings.TrimSuffix(name, "Async"), "Transfer")
}

// Precision returns the constant of core for the function. The utilities ignore theirs.
func (f Function) Precision() (string, error) {
	if !f.BLAS() {
		return "Single", nil
	}
	if precision, ok := precisions[f.regularName()[0]]; ok {
		return precision, nil
	}
	return "", fmt.Errorf("%s: unknown precision", f.Name)
}

// Makes says whether the function returns a buffer, and its status through the last parameter.
func (f Function) Makes() bool { return f.Result.Kind == "Mem" }

// queued says whether the parameter tells where and when to run, and so goes to core.Begin.
func (p Param) queued() bool {
	return slices.Contains([]string{
		"numCommandQueues", "commandQueues", "command_queue", "numEventsInWaitList", "eventWaitList", "events", "event",
	}, p.Name)
}

// Event returns the name of the parameter through which a utility hands over its event, if it does.
func (f Function) Event() string {
	if strings.HasSuffix(f.Name, "Async") {
		return f.Params[len(f.Params)-1].Name
	}
	return ""
}

// Enqueues says whether a utility has a queue.
func (f Function) Enqueues() bool { return f.has("command_queue") }

// Value returns the Go expression for the parameter as core takes it.
func (p Param) Value() string {
	if p.Core == "" {
		return p.Name
	}
	return p.Core + "(" + p.Name + ")"
}

// Arguments returns the parameters that the method is given: all but the queues, the scratch
// buffer and the status.
func (f Function) Arguments() []Param {
	return slices.DeleteFunc(slices.Clone(f.Params), func(p Param) bool {
		return p.queued() || p.Name == "scratchBuff" || p.Name == "err"
	})
}

// plain matches the parameters that belong to no operand.
var plain = regexp.MustCompile(`^(order|trans[AB]*|uplo|diag|side|[MNK]|K[LU]|alpha|beta|[CS]|batchCount|` +
	`context|rows|columns|elemsize|element_size|nb_elem|padding|ld|fullsize|[ns][xy])$`)

// fields says which field of an operand each parameter after its buffer fills, and which field of
// core.Names holds the parameter's name.
var fields = []struct {
	pattern      *regexp.Regexp
	field, label string
}{
	{regexp.MustCompile(`^off\w+$`), "Off", "Off"},
	{regexp.MustCompile(`^ld\w+$`), "Ld", "Step"},
	{regexp.MustCompile(`^inc[xy]$`), "Inc", "Step"},
	{regexp.MustCompile(`^stride\w$`), "Stride", "Stride"},
	{regexp.MustCompile(`^(nr|sx)[AB]$`), "Rows", ""},
	{regexp.MustCompile(`^(nc|sy)[AB]$`), "Cols", ""},
	{regexp.MustCompile(`^x[AB]$`), "X", ""},
	{regexp.MustCompile(`^y[AB]$`), "Y", ""},
}

// Group is one argument of a method: a plain parameter, or an operand with its layout.
type Group struct {
	Param
	Fields, Labels []string // "Off: uint64(offA)" and `Off: "offA"`; none for a plain parameter
	NamesVar       string   // the package variable that holds the labels
}

// Groups returns the method's arguments.
func (f Function) Groups() (list []Group, err error) {
	for _, p := range f.Arguments() {
		switch {
		case p.Kind == "Mem":
			list = append(list, operand(p, "Mem: "+p.Value()))
		case strings.HasSuffix(p.C, "void *"):
			list = append(list, operand(p, "OnHost: true, Host: "+p.Name))
		case plain.MatchString(p.Name):
			list = append(list, Group{Param: p})
		case len(list) == 0 || !list[len(list)-1].absorb(p):
			return nil, fmt.Errorf("%s: unknown parameter %s", f.Name, p.Name)
		}
	}
	return list, nil
}

func operand(p Param, field string) Group {
	return Group{p, []string{field}, []string{fmt.Sprintf("Mem: %q", p.Name)}, "names_" + p.Name}
}

// absorb adds p to an operand, if it describes one.
func (g *Group) absorb(p Param) bool {
	for _, f := range fields {
		if g.Fields == nil || !f.pattern.MatchString(p.Name) {
			continue
		}
		if p.Kind == "Int" && f.field != "Inc" { // one utility takes its corner as ints
			p.Core = "uint64"
		}
		g.Fields = append(g.Fields, f.field+": "+p.Value())
		if f.label != "" {
			g.Labels = append(g.Labels, fmt.Sprintf("%s: %q", f.label, p.Name))
			g.NamesVar += "_" + p.Name
		}
		return true
	}
	return false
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

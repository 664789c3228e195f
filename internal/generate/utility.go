package main

import (
	"fmt"
	"regexp"
	"strings"
)

// The utilities make, fill and move matrices, and build kernels. They are not in the table of
// routines, so their parameters are told apart by name.

var transferVerb = regexp.MustCompile(`^(Write|Read|Copy)`)

func (f Function) utilityMethod() string {
	name := strings.TrimSuffix(strings.TrimPrefix(f.Routine(), "clblas"), "Async")
	return transferVerb.ReplaceAllString(name, "Transfer")
}

// plain matches the parameters that belong to no region.
var plain = regexp.MustCompile(`^(order|context|rows|columns|elemsize|element_size|nb_elem|padding|ld|fullsize|precisions|[ns][xy])$`)

// regionFields says which field of a region each parameter after its buffer fills.
var regionFields = []struct {
	pattern *regexp.Regexp
	field
}{
	{regexp.MustCompile(`^off\w+$`), offField},
	{regexp.MustCompile(`^ld\w+$`), ldField},
	{regexp.MustCompile(`^(nr|sx)[AB]$`), field{name: "Rows"}},
	{regexp.MustCompile(`^(nc|sy)[AB]$`), field{name: "Cols"}},
	{regexp.MustCompile(`^x[AB]$`), field{name: "X"}},
	{regexp.MustCompile(`^y[AB]$`), field{name: "Y"}},
}

func (f Function) utilityGroups() (list []Group, err error) {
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

// absorb adds p to a region, if it describes one.
func (g *Group) absorb(p Param) bool {
	for _, f := range regionFields {
		if g.Fields != nil && f.pattern.MatchString(p.Name) {
			if p.Kind == "Int" { // one utility takes its corner as ints
				p.Core = "uint64"
			}
			g.add(f.field, p)
			return true
		}
	}
	return false
}

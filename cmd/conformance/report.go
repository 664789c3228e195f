package main

import (
	"fmt"
	"maps"
	"slices"

	"clblas/internal/conformance"
)

// A report prints failures as they come, so that a run that crashes has still told what it found.
type report struct {
	*settings
	failures map[string]int // by routine
	skips    map[string]int // by reason
	notes    []string
}

func (r *report) add(result conformance.Result) {
	switch {
	case result.Err != nil:
		if r.failures[result.Routine]++; r.failures[result.Routine] <= failuresShown || r.verbose {
			fmt.Printf("FAIL %s\n     %v\n     %s\n", result.Name, result.Err, r.command(result.ID))
		}
	case result.Skipped != "":
		r.skips[result.Skipped]++
	case r.verbose:
		fmt.Printf("ok   %6.3f s %s\n", result.Elapsed.Seconds(), result.Name)
	}
	if result.Note != "" {
		r.notes = append(r.notes, result.Note)
	}
}

// command returns the line that runs one case again.
func (r *report) command(id string) string {
	command := fmt.Sprintf("conformance --level %s --seed %d --run '^%s '", r.Level, r.Seed, id)
	if r.Shrink > 1 {
		command += fmt.Sprint(" --shrink ", r.Shrink)
	}
	if r.device != "" {
		command += " --device " + r.device
	}
	if r.noFallback {
		command += " --no-fallback"
	}
	return command
}

func (r *report) finish() {
	slices.Sort(r.notes)
	for _, note := range r.notes {
		fmt.Println(note)
	}
	for _, reason := range slices.Sorted(maps.Keys(r.skips)) {
		fmt.Printf("SKIPPED %d cases: %s\n", r.skips[reason], reason)
	}
	if len(r.failures) > 0 {
		fmt.Print("failures by routine:")
		for _, routine := range slices.Sorted(maps.Keys(r.failures)) {
			fmt.Printf(" %s %d", routine, r.failures[routine])
		}
		fmt.Println()
	}
}

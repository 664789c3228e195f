package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"clblas/internal/bench"
)

type stallsReport struct {
	Device  string      `json:"device"`
	Seed    uint32      `json:"seed"`
	Calls   uint16      `json:"calls"`
	Largest uint16      `json:"largest"`
	Runs    []stallsRun `json:"runs"`

	WarmSeconds float64 `json:"warmSeconds,omitempty"` // that clblas warm took for double precision
}

// A stallsRun is what one process measured.
type stallsRun struct {
	Caches string `json:"caches"`
	bench.Stalls
}

func (r *stallsReport) String() string {
	text := fmt.Sprintf("Device: %s\n%d dgemm calls with sizes up to %d, from seed %d\n", r.Device, r.Calls, r.Largest, r.Seed) +
		fmt.Sprintf("A stall is a call that holds the host for more than %v\n\n", bench.StallTime) +
		fmt.Sprintf("%-18s %9s %7s %11s %16s\n", "Caches", "Total s", "Stalls", "In stalls s", "Longest call ms")
	for _, run := range r.Runs {
		text += fmt.Sprintf("%-18s %9.3f %7d %11.3f %16.2f\n", run.Caches, run.Seconds, run.Stalls.Stalls, run.StallSeconds, 1e3*run.Longest)
	}
	if r.WarmSeconds > 0 {
		text += fmt.Sprintf("\nclblas warm --precision d took %.1f s\n", r.WarmSeconds)
	}
	return text
}

func newStallsCommand(flags *common) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stalls",
		Short: "Time a hundred different dgemm calls, and count their waits for the compiler",
		Long: `Time dgemm calls of random sizes and transpositions, each made once, and count
those that hold the host for long. They run in a fresh process with no cache,
neither the library's nor the driver's, and then in one that follows clblas warm.
The caches are temporary, and yours are left alone.`,
		Args: cobra.NoArgs,
	}
	var report stallsReport
	set := cmd.Flags()
	set.Uint32Var(&report.Seed, "seed", 1, "draw the calls from this `number`")
	set.Uint16Var(&report.Calls, "calls", 100, "the `number` of calls")
	set.Uint16Var(&report.Largest, "largest", 2048, "the largest `size`")
	ownCaches := set.Bool("own-caches", false, "run in this process, with your caches as they are")
	cmd.RunE = action(func(cmd *cobra.Command, _ []string) error {
		if report.Calls == 0 || report.Largest == 0 {
			return usageError("--calls and --largest must be above 0")
		}
		measure := report.measureAfresh
		if *ownCaches {
			measure = report.measureHere
		}
		if err := measure(flags); err != nil {
			return err
		}
		return flags.print(cmd, &report)
	})
	return cmd
}

func (r *stallsReport) measureHere(flags *common) error {
	cases, err := bench.RandomProducts(r.Seed, int(r.Calls), int(r.Largest))
	if err != nil {
		return err
	}
	rig, err := flags.openRig(bench.Options{})
	if err != nil {
		return err
	}
	defer rig.Close()
	stalls, err := rig.Stalls(cases)
	r.Device, r.Runs = rig.Device(), []stallsRun{{Caches: "your own", Stalls: stalls}}
	return err
}

func (r *stallsReport) measureAfresh(flags *common) error {
	fresh, err := flags.newFreshProcesses()
	if err != nil {
		return err
	}
	defer fresh.remove()
	if err := r.addRun(fresh, "cold", false); err != nil {
		return err
	}
	fresh.remove() // Otherwise the next run would find what the first one built.
	var warmed warmReport
	if err := fresh.run(&warmed, true, "warm", "--precision", "d"); err != nil {
		return err
	}
	r.WarmSeconds = warmed.Seconds
	return r.addRun(fresh, "after clblas warm", true)
}

func (r *stallsReport) addRun(fresh *freshProcesses, caches string, driverCaches bool) error {
	var measured stallsReport
	err := fresh.run(&measured, driverCaches, "bench", "stalls", "--own-caches",
		fmt.Sprint("--seed=", r.Seed), fmt.Sprint("--calls=", r.Calls), fmt.Sprint("--largest=", r.Largest))
	if err != nil {
		return err
	}
	r.Device, r.Runs = measured.Device, append(r.Runs, stallsRun{Caches: caches, Stalls: measured.Runs[0].Stalls})
	return nil
}

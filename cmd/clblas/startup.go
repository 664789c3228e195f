package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"clblas/internal/bench"
	"clblas/internal/client"
)

type startupReport struct {
	Device string    `json:"device"`
	Case   string    `json:"case"`
	Runs   []startup `json:"runs"`
}

// A startup is what one fresh process measured.
type startup struct {
	Caches string  `json:"caches"`
	Load   float64 `json:"loadSeconds"`
	Call   float64 `json:"callSeconds"`
}

func (r *startupReport) String() string {
	text := fmt.Sprintf("Device: %s\nThe first %s of a process, in ms\n\n%-20s %8s %8s %8s\n",
		r.Device, r.Case, "Caches", "Load", "Call", "Total")
	for _, run := range r.Runs {
		text += fmt.Sprintf("%-20s %8.1f %8.1f %8.1f\n", run.Caches, 1e3*run.Load, 1e3*run.Call, 1e3*(run.Load+run.Call))
	}
	return text
}

func newStartupCommand(flags *common) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "startup [CASE]",
		Short: "Time the first call of a process, with cold and warm caches",
		Long: `Time the loading of the library and its first call (by default sgemm:512) in
three fresh processes: with no cache, with the library's disk cache alone, and
with the driver's too. The caches are temporary, and yours are left alone.`,
		Args: cobra.MaximumNArgs(1),
	}
	child := cmd.Flags().Bool("child", false, "be one of the fresh processes")
	cmd.Flags().Lookup("child").Hidden = true
	cmd.RunE = action(func(cmd *cobra.Command, args []string) error {
		c, err := bench.Parse(append(args, "sgemm:512")[0])
		if err != nil {
			return usageError("%w", err)
		}
		measure := measureStartups
		if *child {
			measure = measureStartup
		}
		report, err := measure(flags, c)
		if err != nil {
			return err
		}
		return flags.print(cmd, report)
	})
	return cmd
}

func measureStartups(flags *common, c *bench.Case) (*startupReport, error) {
	fresh, err := flags.newFreshProcesses()
	if err != nil {
		return nil, err
	}
	defer fresh.remove()
	report := &startupReport{Device: fresh.device.Name, Case: c.Text}
	for i, caches := range []string{"cold", "library's only", "warm"} {
		var measured startupReport
		if err := fresh.run(&measured, i > 0, "bench", "startup", "--child", c.Text); err != nil {
			return nil, err
		}
		measured.Runs[0].Caches = caches
		report.Runs = append(report.Runs, measured.Runs...)
	}
	return report, nil
}

// measureStartup leaves out the context and the buffers, which any OpenCL program must make.
func measureStartup(flags *common, c *bench.Case) (*startupReport, error) {
	device, err := chooseDevice(flags.device)
	if err != nil {
		return nil, err
	}
	begin := time.Now()
	lib, err := client.Open(flags.library)
	if err != nil {
		return nil, err
	}
	_ = lib.Call("clblasSetup")
	run := startup{Load: time.Since(begin).Seconds()}
	rig, err := bench.Open(lib, device.Handle, bench.Options{})
	if err != nil {
		return nil, err
	}
	defer rig.Close()
	run.Call, err = rig.FirstCall(c)
	return &startupReport{Runs: []startup{run}}, err
}

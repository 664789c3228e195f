package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"clblas/internal/bench"
)

type overheadReport struct {
	Device string `json:"device"`
	Case   string `json:"case"`
	bench.Overhead
}

func (r *overheadReport) String() string {
	row := func(name string, enqueue, finish float64) string {
		return fmt.Sprintf("%-12s %10.2f %10.2f\n", name, 1e6*enqueue, 1e6*finish)
	}
	text := fmt.Sprintf("Device: %s\nEach %s, in µs\n\n%-12s %10s %10s\n", r.Device, r.Case, "", "To enqueue", "To finish") +
		row("clblasSaxpy", r.Library.Enqueue, r.Library.Finish) + row("bare launch", r.Bare.Enqueue, r.Bare.Finish) +
		row("overhead", r.Library.Enqueue-r.Bare.Enqueue, r.Library.Finish-r.Bare.Finish)
	if r.Baseline != nil {
		text += row("baseline", r.Baseline.Enqueue, r.Baseline.Finish)
	}
	return text
}

func newOverheadCommand(flags *common) *cobra.Command {
	var peers []string
	cmd := &cobra.Command{
		Use:   "overhead",
		Short: "Time a small saxpy beside the bare launch of its kernel from C",
		Args:  cobra.NoArgs,
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			if len(peers) > 1 || len(peers) == 1 && !strings.HasPrefix(peers[0], "clblas=") {
				return usageError("--peer: the only peer here is one clblas=PATH")
			}
			rig, err := flags.openRig(bench.Options{}, peers...)
			if err != nil {
				return err
			}
			defer rig.Close()
			report := &overheadReport{Device: rig.Device(), Case: bench.OverheadCase}
			if report.Overhead, err = rig.Overhead(); err != nil {
				return err
			}
			return flags.print(cmd, report)
		}),
	}
	cmd.Flags().StringSliceVar(&peers, "peer", nil, "also time the call in another `build` of the library, given as clblas=PATH")
	return cmd
}

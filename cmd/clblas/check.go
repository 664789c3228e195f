package main

import (
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"

	"github.com/spf13/cobra"

	"clblas/internal/client"
	"clblas/internal/conformance"
)

type checkReport struct {
	Device   string              `json:"device"`
	Passed   int                 `json:"passed"`
	Failed   int                 `json:"failed"`
	Skipped  int                 `json:"skipped"`
	Failures []checkFailure      `json:"failures"`
	Kernels  client.KernelCounts `json:"kernels,omitempty"`

	whySkipped string
}

type checkFailure struct {
	Case  string `json:"case"`
	Error string `json:"error"`
}

func (r *checkReport) String() (text string) {
	for _, failure := range r.Failures {
		text += fmt.Sprintf("FAILED %s\n  %s\n", failure.Case, failure.Error)
	}
	if r.Kernels != nil {
		text += r.Kernels.String() + "\n"
	}
	text += fmt.Sprintf("%s: %d passed, %d failed", r.Device, r.Passed, r.Failed)
	if r.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped (%s)", r.Skipped, r.whySkipped)
	}
	return text + "\n"
}

func (r *checkReport) add(result conformance.Result) {
	switch {
	case result.Err != nil:
		r.Failed++
		r.Failures = append(r.Failures, checkFailure{result.Name, result.Err.Error()})
	case result.Skipped != "":
		r.Skipped++
		r.whySkipped = result.Skipped
	default:
		r.Passed++
	}
}

func newCheckCommand(flags *common) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test every routine's results on a device",
		Long: `Run a few small cases of every routine, and compare the results with a BLAS on
the host. The first run takes longest, as the driver compiles every kernel.`,
		Example: `  clblas check
  clblas check --device gpu --run 'gemm|trsm'`,
		Args: cobra.NoArgs,
	}
	filter := cmd.Flags().String("run", "", "keep only the cases that match this `regexp`, such as Sgemm")
	flags.addNoFallback(cmd, noFallbackInCases)
	cmd.RunE = action(func(cmd *cobra.Command, _ []string) error { return runCheck(cmd, flags, *filter) })
	return cmd
}

func checkOptions(filter string) (options conformance.Options, err error) {
	options = conformance.Options{Level: conformance.Quick, Jobs: min(runtime.NumCPU(), 8)}
	if options.Filter, err = regexp.Compile("(?i)" + filter); err != nil {
		return options, usageError("--run: %w", err)
	}
	if _, err := conformance.List(options); err != nil {
		return options, usageError("no case matches --run %s", filter)
	}
	return options, nil
}

func runCheck(cmd *cobra.Command, flags *common, filter string) error {
	options, err := checkOptions(filter)
	if err != nil {
		return err
	}
	lib, device, err := flags.open()
	if err != nil {
		return err
	}
	report, bar := &checkReport{Device: device.Name, Failures: []checkFailure{}}, newProgress()
	options.Progress = func(result conformance.Result) {
		report.add(result)
		bar.show(float64(result.Done)/float64(result.Total), result.Routine)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	_, err = conformance.Run(ctx, lib, device.Handle, options)
	bar.finish()
	if flags.noFallback {
		report.Kernels = client.CountKernels(lib.TakeLaunchedKernels())
	}
	if printErr := flags.print(cmd, report); err == nil {
		err = printErr
	}
	if err == nil && report.Failed > 0 {
		return fmt.Errorf("the library gave wrong results, or failed, on %s", device.Name)
	}
	return err
}

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"clblas/internal/bench"
)

type reportSummary struct {
	File   string   `json:"file"`
	Failed []string `json:"failed"` // the commands that did not succeed
}

func (s *reportSummary) String() string { return "Wrote " + s.File + "\n" }

type reportCommand struct {
	*common
	output, filter string
	cases          []string
}

func newReportCommand(flags *common) *cobra.Command {
	r := &reportCommand{common: flags}
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write a file about a device, to attach to a bug report",
		Long: `Write one text file with the device, its driver, the settings, the results of
'clblas check' and a short benchmark. If the driver crashes in one of those, the
file says so. Nothing is sent anywhere. The file has the paths of the library
and its cache, which may show your user name.`,
		Example: `  clblas report
  clblas report --device gpu --run gemm --bench sgemm:4096 --output radeon.txt`,
		Args: cobra.NoArgs,
		RunE: action(r.run),
	}
	cmd.Flags().StringVarP(&r.output, "output", "o", "clblas-report.txt", "the `file` to write, which must not exist")
	cmd.Flags().StringVar(&r.filter, "run", "", "check only the cases that match this `regexp`")
	cmd.Flags().StringArrayVar(&r.cases, "bench", nil, "time this `case` or suite, and not the usual ones; repeatable")
	return cmd
}

func (r *reportCommand) run(cmd *cobra.Command, _ []string) error {
	if _, err := checkOptions(r.filter); err != nil {
		return err
	}
	if _, err := bench.Expand(r.cases, 1); err != nil {
		return usageError("--bench: %w", err)
	}
	d, err := chooseDevice(r.device)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(r.output, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("%w (--output names another file)", err)
	}
	defer file.Close()
	if err := describeMachine(file, d); err != nil {
		return err
	}

	// Ctrl-C reaches the command that is running too. The file keeps what was done by then.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
	defer stop()
	summary := &reportSummary{File: r.output, Failed: []string{}}
	for _, words := range r.commands(d) {
		if ctx.Err() != nil {
			return fmt.Errorf("it was interrupted, and %s is incomplete", r.output)
		}
		cmd.PrintErrf("Running clblas %s...\n", words[0])
		succeeded, err := r.record(file, d, words)
		if err != nil {
			return err
		}
		if !succeeded {
			summary.Failed = append(summary.Failed, words[0])
		}
	}
	if err := cmp.Or(file.Close(), r.print(cmd, summary)); err != nil || len(summary.Failed) == 0 {
		return err
	}
	return fmt.Errorf("%s failed, as %s tells", strings.Join(summary.Failed, " and "), r.output)
}

// commands lists what the report runs. The usual benchmark has a case or two from each level.
func (r *reportCommand) commands(d device) [][]string {
	cases := r.cases
	if cases == nil {
		cases = []string{"saxpy:2^22", "sdot:2^22", "sgemv:2048:{N,T}", "sgemm:{256,2048}", "strsm:1024"}
		if d.FP64 {
			cases = append(cases, "dgemm:1024")
		}
	}
	check := []string{"check"}
	if r.filter != "" {
		check = append(check, "--run", r.filter)
	}
	return [][]string{{"info"}, check, append([]string{"bench"}, cases...)}
}

// The variables of this library, of the ICD loader and of two drivers. No other is written to the file.
var reportedVariable = regexp.MustCompile(`^(CLBLAS|OCL_ICD|RUSTICL|POCL)_`)

func describeMachine(w io.Writer, d device) error {
	variables := slices.DeleteFunc(os.Environ(), func(v string) bool { return !reportedVariable.MatchString(v) })
	slices.Sort(variables)
	properties, err := json.MarshalIndent(d.DeviceInfo, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "clBLAS report\n\nHost: %s/%s, %d processors\nSettings: %s\nDevice %d: %s\n",
			runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), cmp.Or(strings.Join(variables, " "), "none"), d.Number, properties)
	}
	return err
}

// record runs one of this program's commands in a process of its own, so that a crash of the driver
// is recorded like any other failure.
func (r *reportCommand) record(file *os.File, d device, words []string) (succeeded bool, err error) {
	self, err := os.Executable()
	if err != nil {
		return false, err
	}
	if _, err := fmt.Fprintf(file, "\n$ clblas %s\n", strings.Join(words, " ")); err != nil {
		return false, err
	}
	child := exec.Command(self, append(words, "--device", strconv.Itoa(d.Number), "--library", r.library)...)
	child.Stdout, child.Stderr = file, file
	child.Env = append([]string{"CLBLAS_LOG=error"}, os.Environ()...) // That tells of a vendor kernel that gives way.
	err = child.Run()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		_, err = fmt.Fprintf(file, "FAILED: %v\n", exit)
		return false, err
	}
	return err == nil, err
}

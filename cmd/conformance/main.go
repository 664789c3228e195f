// Conformance tests the numerical results of a built libclBLAS on one OpenCL device. It needs no Go
// toolchain where it runs. It exits with 0 if every case passed, 1 if any failed or the run was cut
// short, and 2 if it could not start.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"clblas/core/cl"
	"clblas/internal/client"
	"clblas/internal/conformance"
)

// failuresShown caps the report for each routine, so that one fault cannot bury the others.
const failuresShown = 3

type settings struct {
	conformance.Options
	device, library string
	list, verbose   bool
	noFallback      bool
}

func parseFlags() *settings {
	s := &settings{}
	flag.StringVar(&s.device, "device", "", "the `kind` of device, gpu or cpu (default: the first of any kind)")
	flag.StringVar(&s.library, "library", "", "the library's `path` (default: $CLBLAS_LIBRARY, or ../lib beside this program)")
	flag.StringVar((*string)(&s.Level), "level", string(conformance.Full), "the `set` of cases: quick, full or large")
	flag.Func("run", "run only the cases whose names match a `regexp`", func(text string) (err error) {
		s.Filter, err = regexp.Compile(text)
		return err
	})
	flag.Uint64Var(&s.Seed, "seed", 1, "the seed of the sampling and of the data")
	flag.IntVar(&s.Jobs, "jobs", runtime.NumCPU(), "how many cases run at once")
	flag.IntVar(&s.Shrink, "shrink", 1, "divide the large level's dimensions by `n`")
	flag.BoolVar(&s.list, "list", false, "print the cases' names, and run nothing")
	flag.BoolVar(&s.verbose, "verbose", false, "print every case with its time")
	flag.BoolVar(&s.noFallback, "no-fallback", false, "fail a case whose vendor kernel fails, and list the kernels that ran")
	flag.Parse()
	return s
}

func main() {
	debug.SetGCPercent(300) // operands are large and short-lived
	passed, err := parseFlags().run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "conformance:", err)
		os.Exit(2)
	}
	if !passed {
		os.Exit(1)
	}
}

func (s *settings) run() (passed bool, err error) {
	if flag.NArg() > 0 {
		return false, fmt.Errorf("unexpected argument %q", flag.Arg(0))
	}
	names, err := conformance.List(s.Options)
	if err != nil {
		return false, err
	}
	if s.list {
		fmt.Println(strings.Join(names, "\n"))
		return true, nil
	}
	device, name, err := findDevice(s.device)
	if err != nil {
		return false, err
	}
	library, err := client.Open(s.library)
	if err == nil && s.noFallback {
		err = library.ForbidFallback()
	}
	if err != nil {
		return false, err
	}
	fmt.Printf("%d %s cases on %s\n", len(names), s.Level, name)
	return s.test(library, device), nil
}

func (s *settings) test(library *client.Library, device cl.Device) (passed bool) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	r := report{settings: s, failures: map[string]int{}, skips: map[string]int{}}
	s.Progress = r.add
	start := time.Now()
	summary, err := conformance.Run(ctx, library, device, s.Options)
	r.finish()
	if s.noFallback {
		fmt.Println(client.CountKernels(library.TakeLaunchedKernels()))
	}
	if err != nil {
		fmt.Println("STOPPED:", err)
	}
	fmt.Printf("%d passed, %d failed, %d skipped of %d in %.1f s\n",
		summary.Passed, summary.Failed, summary.Skipped, summary.Total, time.Since(start).Seconds())
	return err == nil && summary.Failed == 0 && summary.Passed > 0
}

// findDevice returns the first device of a kind, and never one of another.
func findDevice(kind string) (cl.Device, string, error) {
	if kind != "" && kind != "gpu" && kind != "cpu" {
		return 0, "", fmt.Errorf("--device is %q: choose gpu or cpu", kind)
	}
	devices, err := cl.InstalledDevices()
	for _, d := range devices {
		if kind == "" || d.Kind() == kind {
			return d.Handle, fmt.Sprintf("%s (%s)", d.Name, d.Version), nil
		}
	}
	if err != nil {
		return 0, "", err
	}
	return 0, "", fmt.Errorf("no %s device was found", cmp.Or(kind, "OpenCL"))
}

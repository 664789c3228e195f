package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/internal/client"
)

type warmReport struct {
	Device     string  `json:"device"`
	Precisions string  `json:"precisions"`
	Seconds    float64 `json:"seconds"`
	Cache      string  `json:"cache"`
}

func (r *warmReport) String() string {
	return fmt.Sprintf("%s: the kernels of %s are ready after %.1f s, in %s\n",
		r.Device, strings.Join(strings.Split(r.Precisions, ""), ", "), r.Seconds, r.Cache)
}

func newWarmCommand(flags *common) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "warm",
		Short: "Build a device's kernels ahead of time, into the disk cache",
		Long: `Build a device's kernels side by side, and keep them in the disk cache, so that
later programs do not wait for the compiler. Run it again after a new driver, a
new version of the library, or clblas tune.`,
		Example: `  clblas warm
  clblas warm --device gpu --precision sd`,
		Args: cobra.NoArgs,
	}
	letters := cmd.Flags().StringP("precision", "p", profile.Precisions, "the `letters` of the precisions to build, if the device has them")
	flags.addNoFallback(cmd, "fail if a vendor kernel does not build")
	cmd.RunE = action(func(cmd *cobra.Command, _ []string) error { return runWarm(cmd, flags, *letters) })
	return cmd
}

func runWarm(cmd *cobra.Command, flags *common, letters string) error {
	device, types, err := flags.chooseWithPrecisions(letters)
	if err != nil {
		return err
	}
	lib, _, err := flags.open()
	if err != nil {
		return err
	}
	report, mask := &warmReport{Device: device.Name, Cache: settings.Current().CachePath}, 0
	for _, t := range types {
		report.Precisions += t.String()
		mask |= 1 << t // as in clblasPrecisions
	}
	switch {
	case !lib.Has("clblasWarm"):
		return missing(fmt.Errorf("%s is too old to build its kernels ahead of time", lib.Path))
	case report.Cache == settings.Off:
		return errors.New("the disk cache is off, so no kernel would be kept (CLBLAS_CACHE_PATH chooses its folder)")
	}
	begin := time.Now()
	if err := warm(lib, device.Handle, mask); err != nil {
		return err
	}
	report.Seconds = time.Since(begin).Seconds()
	return flags.print(cmd, report)
}

func warm(lib *client.Library, device cl.Device, precisions int) error {
	context, err := cl.NewContext(device)
	if err != nil {
		return fmt.Errorf("cannot make a context: %w", err)
	}
	defer context.Release()
	queue, err := context.NewQueue(device, true)
	if err != nil {
		return fmt.Errorf("cannot make a queue: %w", err)
	}
	defer queue.Release()
	runtime.LockOSThread() // The message of a failure is the calling thread's.
	defer runtime.UnlockOSThread()
	if lib.Call("clblasWarm", queue, precisions) != cl.Success {
		return errors.New(lib.LastError())
	}
	return nil
}

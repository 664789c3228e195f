package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"clblas/core/profile"
	"clblas/internal/bench"
	"clblas/internal/tune"
)

type tuneReport struct {
	Device   string        `json:"device"`
	Results  []tune.Result `json:"results"`
	Profile  string        `json:"profile,omitempty"`  // if one was saved
	SetAside string        `json:"setAside,omitempty"` // the new name of an unusable one that was there

	vendor bool
}

func (r *tuneReport) String() string {
	text := "Device: " + r.Device + "\n"
	for _, result := range r.Results {
		text += fmt.Sprintf("%-11s %12s -> %12s  %v (%d tried, %d failed)\n", result.Case,
			bench.FormatRate(result.Before, "GFLOP/s"), bench.FormatRate(result.After, "GFLOP/s"),
			result.Tiling, result.Tried, result.Failed)
		if p := result.Planner; p != nil {
			text += fmt.Sprintf("%-11s the chosen plans take %.3f times as long as the fastest by estimated costs, and %.3f by measured ones\n",
				"", p.Before.Mean, p.After.Mean)
		} else if result.NoPlanner != "" {
			text += fmt.Sprintf("%-11s the planner's costs were not measured: %s\n", "", result.NoPlanner)
		}
	}
	if r.vendor {
		text += "These are the portable kernels' rates. A vendor kernel is used where it should be faster.\n"
	}
	if r.SetAside != "" {
		text += "The old profile could not be used, and is now " + r.SetAside + "\n"
	}
	if r.Profile != "" {
		text += "Saved " + r.Profile + "\n"
	} else if len(r.Results) > 0 && !r.hasGains() {
		text += "Nothing faster was found, so nothing is saved.\n"
	}
	return text
}

// hasGains says whether some tiling is faster than that in use, or some costs are worth keeping.
func (r *tuneReport) hasGains() bool {
	return slices.ContainsFunc(r.Results, func(result tune.Result) bool { return result.Faster || result.HasCosts() })
}

type tuneCommand struct {
	*common
	budget  time.Duration
	letters string
	dryRun  bool
}

func newTuneCommand(flags *common) *cobra.Command {
	t := &tuneCommand{common: flags}
	cmd := &cobra.Command{
		Use:   "tune",
		Short: "Search for the best gemm parameters for a device, and save them",
		Long: `Search for the best parameters of the gemm kernel, on which all of level 3 runs,
and save them as a profile that the library picks up. A candidate is accepted
only if its results are right and it is faster in separate trials. On a GPU,
each kernel is then timed, so that gemm chooses among them by measured costs.

The search goes on from the present profile. Ctrl-C ends it early, and keeps
what was found.`,
		Example: `  clblas tune
  clblas tune --device gpu --precision sd --time 10m`,
		Args: cobra.NoArgs,
		RunE: action(t.run),
	}
	cmd.Flags().DurationVarP(&t.budget, "time", "t", 5*time.Minute, "how long to search")
	cmd.Flags().StringVarP(&t.letters, "precision", "p", "", "the `letters` of the precisions to tune, from sdczh (default: all that the device has)")
	cmd.Flags().BoolVar(&t.dryRun, "dry-run", false, "search, but save nothing")
	return cmd
}

func (t *tuneCommand) run(cmd *cobra.Command, _ []string) error {
	if t.budget <= 0 {
		return usageError("--time must be above 0")
	}
	device, types, err := t.chooseWithPrecisions(t.letters)
	if err != nil {
		return err
	}
	lib, _, err := t.open()
	if err != nil {
		return err
	}
	options := tune.Options{Budget: t.budget, Precisions: types}
	choice := device.described()
	path, problem := choice.ProfilePath, choice.ProfileErr
	if err := profile.CanSave(path); err != nil && !t.dryRun {
		return fmt.Errorf("cannot save a profile (CLBLAS_PROFILE_PATH chooses the folder): %w", err)
	}

	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	bar := newProgress()
	options.Progress = bar.show
	report := &tuneReport{Device: device.Name, vendor: len(vendorPaths(choice)) > 0}
	report.Results, err = tune.Run(ctx, lib, device.Handle, choice, options)
	bar.finish()
	if !t.dryRun {
		err = errors.Join(err, report.save(device, path, problem))
	}
	return cmp.Or(t.print(cmd, report), err)
}

// save writes only the gains, so that other precisions go on following the defaults. It keeps the rest
// of a good profile, and all of a bad one: that may be a newer version's, or hold one slip of an editor.
func (r *tuneReport) save(d device, path string, problem error) (err error) {
	if !r.hasGains() {
		return nil
	}
	saved := &profile.Profile{Gemm: map[string]profile.Tiling{}}
	switch {
	case problem == nil:
		saved, err = profile.Load(path, d.Name)
	case !errors.Is(problem, fs.ErrNotExist):
		r.SetAside, err = profile.SetAside(path)
	}
	if err != nil {
		return err
	}
	saved.Device, saved.Driver = d.Name, d.Driver
	if saved.Costs == nil {
		saved.Costs = map[string]profile.Costs{}
	}
	for _, result := range r.Results {
		if result.Faster { // Older costs are those of another tile.
			saved.Gemm[result.Precision] = result.Tiling
			delete(saved.Costs, result.Precision)
		}
		if result.HasCosts() {
			saved.Costs[result.Precision] = result.Planner.Costs
		}
	}
	if err = saved.Save(path); err == nil {
		r.Profile = path
	}
	return err
}

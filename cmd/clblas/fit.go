package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"clblas/core/profile"
	"clblas/internal/bench"
	"clblas/internal/fit"
)

type fitReport struct {
	Device string `json:"device"`
	fit.Result
}

// String writes the costs as package arch does.
func (r *fitReport) String() string {
	text := fmt.Sprintf("Device: %s\nCosts{%s}%s\n", r.Device, figures(r.Costs), r.remark(fit.Machine))
	for _, letter := range strings.Split(profile.Precisions, "") {
		for _, tile := range r.Tiles[letter] {
			remark := " // not timed"
			if r.WasTimed(letter, &tile) {
				remark = r.remark(letter + " " + tile.Name())
			}
			text += fmt.Sprintf("%s %-16s %-20v TileCost{%s}%s\n", letter, tile.Kernel, &tile, figures(tile.Cost), remark)
		}
	}
	return text + fmt.Sprintf("The chosen plans took %.3f times as long as the fastest, and at worst %.2f. With these costs: %.3f and %.2f.\n",
		r.Before.Mean, r.Before.Worst, r.After.Mean, r.After.Worst)
}

func (r *fitReport) remark(owner string) string {
	if len(r.Untimed[owner]) == 0 {
		return ""
	}
	return " // not timed: " + strings.Join(r.Untimed[owner], ", ")
}

func figures(costs any) string {
	var pairs []string
	for field, value := range reflect.ValueOf(costs).Fields() {
		pairs = append(pairs, fmt.Sprintf("%s: %.4g", field.Name, value.Float()))
	}
	return strings.Join(pairs, ", ")
}

type fitCommand struct {
	*common
	letters    string
	seeds      []uint
	save, from string
}

func newFitCommand(flags *common) *cobra.Command {
	f := &fitCommand{common: flags}
	cmd := &cobra.Command{
		Use:   "fit [CASE...]",
		Short: "Measure the costs by which gemm chooses its kernels on a GPU",
		Long: `Time each promising plan for the products among some cases, by default the survey's,
and print the costs that make the planner's model agree best. The plans must also
agree in their results. This is for describing a family of GPUs in core/arch; it
changes nothing.`,
		Example: `  clblas fit --device gpu --save times.json
  clblas fit --from times.json`,
		RunE: action(f.run),
	}
	cmd.Flags().StringVarP(&f.letters, "precision", "p", "", "the `letters` of the precisions, from sdczh (default: all that the device has)")
	cmd.Flags().UintSliceVar(&f.seeds, "seed", []uint{101, 102}, "the seeds of the surveys")
	cmd.Flags().StringVar(&f.save, "save", "", "keep the measured times in a `file`")
	cmd.Flags().StringVar(&f.from, "from", "", "fit to the times in a `file`, with no device")
	return cmd
}

func (f *fitCommand) run(cmd *cobra.Command, words []string) error {
	times, err := f.times(cmd.Context(), words)
	switch {
	case err != nil:
		return err
	case len(times.Wrong) > 0:
		return fmt.Errorf("%d plans gave wrong results, the first of them %s", len(times.Wrong), times.Wrong[0])
	case len(times.Products) == 0:
		return errors.New("there is no gemm or symm to fit to that takes at most about a millisecond")
	}
	return f.print(cmd, &fitReport{Device: times.Device.Name, Result: fit.Fit(times)})
}

func (f *fitCommand) times(ctx context.Context, words []string) (*fit.Times, error) {
	if f.from != "" {
		times := new(fit.Times)
		text, err := os.ReadFile(f.from)
		if err == nil && json.Unmarshal(text, times) != nil {
			err = fmt.Errorf("%s was not written by clblas fit --save", f.from)
		}
		return times, err
	}
	var seeds []uint32
	for _, seed := range f.seeds {
		seeds = append(seeds, uint32(seed))
	}
	if len(words) == 0 {
		words = []string{bench.Survey}
	}
	cases, err := bench.Expand(words, seeds...)
	if err != nil {
		return nil, usageError("%v", err)
	}
	device, types, err := f.chooseWithPrecisions(f.letters)
	if err != nil {
		return nil, err
	}
	bar := newProgress()
	times, err := fit.Measure(ctx, device.Handle, device.described(), cases, types, bar.show)
	bar.finish()
	if times != nil && f.save != "" {
		text, _ := json.Marshal(times)
		err = cmp.Or(err, os.WriteFile(f.save, text, 0o666))
	}
	return times, err
}

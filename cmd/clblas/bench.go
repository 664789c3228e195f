package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"clblas/internal/bench"
)

const benchHelp = `Time cases, or suites of them, alone or beside other libraries.

A case is ROUTINE:SIZES[:TRANSPOSITIONS][:KEY=VALUE]..., with the routine named
as in netlib and the sizes in BLAS's order; one size stands for all. The keys:

  order=column|row  side=left|right  uplo=lower|upper  diag=nonunit|unit
  alpha=1  beta=0  batch=N  band=16 (or kl, ku)  data=uniform|normal|spread
  off, ld and inc for all operands, or offa, ldb, incx and so on for one

The first value shown is the default. Each library runs a case alone until the
device's clocks have settled, and its time is the median over the batches of
calls that follow. A ratio above 1 means clBLAS is faster.

Suites:
`

type benchCommand struct {
	*common
	options           bench.Options
	peers, math, from []string
	families          []string
	beside            string
	seeds             []uint
	filter            string
	plot, markdown    string
	list              bool
}

func newBenchCommand(flags *common) *cobra.Command {
	b := &benchCommand{common: flags}
	cmd := &cobra.Command{
		Use:   "bench [CASE|SUITE]...",
		Short: "Time routines, alone or beside other libraries",
		Long:  benchHelp,
		Example: `  clblas bench sgemm:4096x4096x512:NT dtrsm:4096:side=right sgemm:32:batch=10000
  clblas bench table --device gpu --peer cublas --math default,strict
  clblas bench survey --seed 7 --peer cublas --plot survey.svg
  clblas bench survey --family hgemm,symv --beside survey.json
  clblas bench cpu --run gemm --peer openblas=/opt/lib/libopenblas.so --check
  clblas bench sweep --peer clblast --json >sweep.json
  clblas bench --from sweep.json --plot sweep.svg --markdown sweep.md`,
		Args: cobra.ArbitraryArgs,
		RunE: action(b.run),
	}
	cmd.AddCommand(newOverheadCommand(flags), newStartupCommand(flags), newStallsCommand(flags))
	for _, suite := range bench.Suites {
		cmd.Long += fmt.Sprintf("  %-9s %s\n", suite.Name, suite.About)
	}
	flags.addNoFallback(cmd, noFallbackInCases)
	set := cmd.Flags()
	set.StringSliceVar(&b.peers, "peer", nil, "also time this `library`: cublas, cusolver, clblast or openblas, then =PATH if need be, or clblas=PATH; repeatable")
	set.StringSliceVar(&b.math, "math", nil, "the math `modes` to time: default, strict, or both with a comma")
	set.StringVar(&b.filter, "run", "", "keep only the cases that match this `regexp`")
	set.StringSliceVar(&b.families, "family", nil, "keep only the cases of these `families`: "+strings.Join(bench.Families(), ", "))
	set.StringVar(&b.beside, "beside", "", "show the times in this `file` from --json as those of peers")
	set.Func("batch-time", "the `duration` of each batch of calls (default: 5ms to 20ms, by the work in a call)", b.setBatchTime)
	set.UintSliceVar(&b.seeds, "seed", []uint{1}, "draw the survey from each of these `numbers`")
	b.options.Schedule = bench.DefaultSchedule
	set.Func("settle", "the `duration` for which each library runs each case before it is timed "+
		"(default: 10ms to 400ms, by the work in a call)", b.setSettling)
	set.IntVar(&b.options.Samples, "samples", 5, "the number of batches")
	set.BoolVar(&b.options.Check, "check", false, "first compare the result with the peers', or with gonum's if there is no peer")
	set.BoolVar(&b.list, "list", false, "print the cases, and run nothing")
	set.StringVar(&b.plot, "plot", "", "draw rate against size, or a survey's ratios against time, in this SVG `file`")
	set.StringVar(&b.markdown, "markdown", "", "write the table to this Markdown `file`")
	set.StringArrayVar(&b.from, "from", nil, "run nothing, and report the results in this `file` from --json, and in any that follow it")
	return cmd
}

func (b *benchCommand) setSettling(text string) error {
	duration, err := time.ParseDuration(text)
	if err == nil && duration < 0 {
		return errors.New("it is negative")
	}
	b.options.Schedule.SettleFor(duration)
	return err
}

func (b *benchCommand) setBatchTime(text string) (err error) {
	if b.options.Batch, err = time.ParseDuration(text); err == nil && b.options.Batch <= 0 {
		return errors.New("it must be above 0")
	}
	return err
}

// A caseFilter says whether a case, given by its text, is wanted.
type caseFilter func(text string) bool

func (b *benchCommand) readFilter() (caseFilter, error) {
	pattern, err := regexp.Compile(b.filter)
	if err != nil {
		return nil, usageError("--run: %w", err)
	}
	for _, family := range b.families {
		if !slices.Contains(bench.Families(), family) {
			return nil, usageError("--family: %q is not one of %s", family, strings.Join(bench.Families(), ", "))
		}
	}
	return func(text string) bool {
		return pattern.MatchString(text) && (len(b.families) == 0 || slices.Contains(b.families, bench.FamilyOf(text)))
	}, nil
}

func (b *benchCommand) run(cmd *cobra.Command, args []string) error {
	wanted, err := b.readFilter()
	if err != nil {
		return err
	}
	printer := bench.NewText(cmd.OutOrStdout())
	if b.json {
		printer = bench.NewJSON(cmd.OutOrStdout())
	}
	if len(b.from) > 0 {
		return b.replay(append(b.from, args...), wanted, printer)
	}
	cases, err := b.selectCases(args, wanted)
	if err != nil {
		return err
	}
	if b.list {
		for _, c := range cases {
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), c.Text); err != nil {
				return err
			}
		}
		return nil
	}
	report, err := b.measure(cases, printer)
	if err != nil {
		return err
	}
	return b.conclude(report)
}

func (b *benchCommand) selectCases(args []string, wanted caseFilter) ([]*bench.Case, error) {
	if len(args) == 0 {
		return nil, usageError("name a case, such as sgemm:1024, or a suite (see clblas bench --help)")
	}
	for _, seed := range b.seeds {
		if seed > math.MaxUint32 {
			return nil, usageError("--seed: %d has more than 32 bits", seed)
		}
		if slices.Contains(args, bench.Survey) {
			b.options.Seeds = append(b.options.Seeds, uint32(seed))
		}
	}
	cases, err := bench.Expand(args, b.options.Seeds...)
	if err != nil {
		return nil, usageError("%w", err)
	}
	if cases = slices.DeleteFunc(cases, func(c *bench.Case) bool { return !wanted(c.Text) }); len(cases) == 0 {
		return nil, usageError("no case matches --run and --family")
	}
	return cases, nil
}

func (b *benchCommand) readOptions() error {
	b.options.ListKernels = b.noFallback
	for _, name := range b.math {
		mode, known := map[string]bench.Math{"default": bench.DefaultMath, "strict": bench.StrictMath}[name]
		if !known {
			return usageError("--math: %q is not default or strict", name)
		}
		b.options.Modes = append(b.options.Modes, mode)
	}
	if b.options.Samples < 1 {
		return usageError("--samples must be above 0")
	}
	return nil
}

func (c *common) openRig(options bench.Options, peers ...string) (*bench.Rig, error) {
	lib, device, err := c.open()
	if err != nil {
		return nil, err
	}
	rig, err := bench.Open(lib, device.Handle, options)
	if err != nil {
		return nil, err
	}
	for _, peer := range peers {
		if err := rig.AddPeer(peer); err != nil {
			rig.Close()
			if errors.Is(err, bench.ErrNoSuchPeer) {
				return nil, usageError("%w", err)
			}
			return nil, missing(err)
		}
	}
	return rig, nil
}

func (b *benchCommand) measure(cases []*bench.Case, printer bench.Printer) (*bench.Report, error) {
	if err := b.readOptions(); err != nil {
		return nil, err
	}
	rig, err := b.openRig(b.options, b.peers...)
	if err != nil {
		return nil, err
	}
	defer rig.Close()
	if b.beside != "" {
		saved, err := readReport(b.beside)
		if err == nil {
			err = rig.AddSaved(saved, b.beside)
		}
		if err != nil {
			return nil, usageError("--beside: %w", err)
		}
	}
	return rig.Run(cases, printer)
}

func readReport(path string) (*bench.Report, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	report, err := bench.ReadReport(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

// readReports pools the results in several files.
func readReports(paths []string) (pooled *bench.Report, _ error) {
	for _, path := range paths {
		report, err := readReport(path)
		if err != nil {
			return nil, usageError("--from takes files from --json, and --run selects among their results: %w", err)
		}
		if pooled == nil {
			pooled = report
		} else if err := pooled.Pool(report); err != nil {
			return nil, usageError("%s: %w", path, err)
		}
	}
	return pooled, nil
}

func (b *benchCommand) replay(paths []string, wanted caseFilter, printer bench.Printer) error {
	report, err := readReports(paths)
	if err != nil {
		return err
	}
	report.Results = slices.DeleteFunc(report.Results, func(r bench.Result) bool { return !wanted(r.Case) })
	if err := report.Print(printer); err != nil {
		return err
	}
	return b.conclude(report)
}

// conclude writes the files that were asked for, and counts the failures.
func (b *benchCommand) conclude(report *bench.Report) error {
	markdown := func(w io.Writer) error { return report.Print(bench.NewMarkdown(w)) }
	if err := errors.Join(save(b.markdown, markdown), save(b.plot, report.Plot)); err != nil {
		return err
	}
	failed := 0
	for _, result := range report.Results {
		if result.Failed() {
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d cases failed", failed, len(report.Results))
	}
	return nil
}

// save leaves an existing file alone if there is nothing to put in its place.
func save(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o666)
}

package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"clblas/core/cl"
	"clblas/internal/bench"
)

const legacyName = "clBLAS-client"

// A choice is a flag with a few values. It holds the position of the one given.
type choice struct {
	values []string
	index  int
}

func newChoice(set *pflag.FlagSet, name, short, initial, values, usage string) *choice {
	c := &choice{values: strings.Split(values, "|")}
	c.index = slices.Index(c.values, initial)
	set.VarP(c, name, short, usage)
	return c
}

func (c *choice) String() string { return c.values[c.index] }

func (c *choice) Type() string { return strings.Join(c.values, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.values, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.values, ", "))
	}
	c.index = slices.Index(c.values, value)
	return nil
}

type legacyCommand struct {
	values               bench.Values
	options              bench.Options
	gpu, cpu             bool
	lda, ldb, ldc        uint64
	offA, offBX, offCY   uint64
	alpha, beta          float64
	precision            *choice
	order, side          *choice
	uplo, diag           *choice
	transA, transB       *choice
	roundTrip, allocator *choice
	validate             *choice
}

func newLegacyCommand() *cobra.Command {
	l := &legacyCommand{}
	cmd := &cobra.Command{
		Use:   legacyName,
		Short: "Time one routine, with the flags and output of clBLAS's client. See also 'clblas bench'.",
		Example: `  clBLAS-client --gpu -m 4096 -n 4096 -k 4096 --transposeB 1
  clBLAS-client --cpu -f gemv -r d -v 1`,
		Args: cobra.NoArgs,
		RunE: action(l.run),
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.BoolVarP(&l.gpu, "gpu", "g", false, "use the first GPU")
	set.BoolVarP(&l.cpu, "cpu", "c", false, "use the first CPU")
	set.BoolP("all", "a", false, "use the first GPU, or else the first device (the default)")
	cmd.MarkFlagsMutuallyExclusive("gpu", "cpu", "all")
	l.addCaseFlags(set)
	set.IntVarP(&l.options.Samples, "profile", "p", 20, "the number of samples, whose median is printed")
	set.IntVar(&l.options.Calls, "apiCallCount", 10, "the number of calls in a sample")
	set.IntVar(&l.options.Queues, "numQueues", 1, "the number of queues that each call is given")
	l.roundTrip = newChoice(set, "roundtrip", "", "noroundtrip", "noroundtrip|roundtrip",
		"also time the call with the making, writing and reading of its buffers")
	l.allocator = newChoice(set, "memalloc", "", "default", "default|alloc_host_ptr|use_host_ptr|copy_host_ptr",
		"how a round trip makes its buffers")
	l.validate = newChoice(set, "validate", "v", "0", "0|1", "check the result against a BLAS on the host")
	set.Bool("useimages", false, "ignored")
	return cmd
}

func (l *legacyCommand) addCaseFlags(set *pflag.FlagSet) {
	set.StringVarP(&l.values.Family, "function", "f", "gemm", "the routine, without its precision")
	l.precision = newChoice(set, "precision", "r", "s", "s|d|c|z", "the precision")
	set.Uint64VarP(&l.values.M, "sizem", "m", 128, "M")
	set.Uint64VarP(&l.values.N, "sizen", "n", 128, "N")
	set.Uint64VarP(&l.values.K, "sizek", "k", 128, "K, or the number of diagonals on each side of a band")
	set.Uint64Var(&l.lda, "lda", 0, "the leading dimension of A; 0 is the smallest")
	set.Uint64Var(&l.ldb, "ldb", 0, "that of B")
	set.Uint64Var(&l.ldc, "ldc", 0, "that of C")
	set.Uint64Var(&l.offA, "offA", 0, "the offset of A")
	set.Uint64Var(&l.offBX, "offBX", 0, "that of B or x")
	set.Uint64Var(&l.offCY, "offCY", 0, "that of C or y")
	set.Float64Var(&l.alpha, "alpha", 1, "alpha")
	set.Float64Var(&l.beta, "beta", 1, "beta")
	l.order = newChoice(set, "order", "o", "1", "0|1", "row-major, column-major")
	l.transA = newChoice(set, "transposeA", "", "0", "0|1|2", "A as it is, transposed, conjugate-transposed")
	l.transB = newChoice(set, "transposeB", "", "0", "0|1|2", "the same for B")
	l.side = newChoice(set, "side", "", "0", "0|1", "left, right")
	l.uplo = newChoice(set, "uplo", "", "0", "0|1", "upper, lower")
	l.diag = newChoice(set, "diag", "", "0", "0|1", "unit, non-unit")
}

func (l *legacyCommand) compose() (*bench.Case, error) {
	l.values.Precision = l.precision.String()
	l.values.Transpositions = string([]byte{"NTC"[l.transA.index], "NTC"[l.transB.index]})
	l.values.Settings = map[string]string{
		"order": []string{"row", "column"}[l.order.index], "side": []string{"left", "right"}[l.side.index],
		"uplo": []string{"upper", "lower"}[l.uplo.index], "diag": []string{"unit", "nonunit"}[l.diag.index],
		"alpha": fmt.Sprint(l.alpha), "beta": fmt.Sprint(l.beta),
	}
	for key, value := range map[string]uint64{
		"lda": l.lda, "ldb": l.ldb, "ldc": l.ldc, "band": l.values.K,
		"offa": l.offA, "offb": l.offBX, "offx": l.offBX, "offc": l.offCY, "offy": l.offCY,
	} {
		l.values.Settings[key] = strconv.FormatUint(value, 10)
	}
	return bench.Compose(l.values)
}

func (l *legacyCommand) run(cmd *cobra.Command, _ []string) error {
	c, err := l.compose()
	if err != nil {
		return usageError("%w", err)
	}
	if min(l.options.Samples, l.options.Calls, l.options.Queues) < 1 {
		return usageError("--profile, --apiCallCount and --numQueues must be at least 1")
	}
	l.options.Check = l.validate.index == 1
	var flags common
	if l.gpu {
		flags.device = "gpu"
	} else if l.cpu {
		flags.device = "cpu"
	}
	rig, err := flags.openRig(l.options)
	if err != nil {
		return err
	}
	defer rig.Close()

	out := cmd.OutOrStdout()
	if err := printLegacy(out, "kernel", c, rig.Measure(c).Timings[0]); err != nil {
		return err
	}
	if l.roundTrip.index == 1 {
		flags := []cl.MemFlags{0, cl.AllocHostPtr, cl.UseHostPtr, cl.CopyHostPtr}[l.allocator.index]
		err = printLegacy(out, "(round trip)", c, rig.RoundTrip(c, flags))
	}
	if err == nil && l.options.Check {
		_, err = fmt.Fprintln(out, "The result is correct.")
	}
	return err
}

// printLegacy writes the two lines that scripts read.
func printLegacy(out io.Writer, what string, c *bench.Case, timing bench.Timing) error {
	if timing.Error != "" {
		return errors.New(timing.Error)
	}
	flops, formula := c.Operations()
	nanoseconds := timing.Seconds * 1e9
	_, err := fmt.Fprintf(out, "BLAS %s execution time < ns >: %.0f\nBLAS %[1]s execution Gflops < %[3]s/time >: %.6f\n",
		what, nanoseconds, formula, flops/nanoseconds)
	return err
}

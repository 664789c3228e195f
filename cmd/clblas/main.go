// Command clblas describes, checks, times, tunes and warms the library on a device, and runs programs on it.
// Under the name clBLAS-client it takes the flags of clBLAS's old client.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"clblas/internal/client"
)

// The exit codes, besides 0.
const (
	exitFailed  = 1 // the work ran, and something in it failed
	exitUsage   = 2 // the command line is wrong
	exitMissing = 3 // a device or library is absent
)

// An exitError is an error that knows its exit code.
type exitError struct {
	code int
	error
}

func usageError(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

func missing(err error) error { return exitError{exitMissing, err} }

// action adapts a command's body. Its errors mean exitFailed unless they say
// otherwise, which leaves any error from cobra itself to mean exitUsage.
func action(body func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := body(cmd, args)
		if _, coded := errors.AsType[exitError](err); err != nil && !coded {
			return exitError{exitFailed, err}
		}
		return err
	}
}

func main() {
	root := newRootCommand()
	if name := filepath.Base(os.Args[0]); strings.EqualFold(strings.TrimSuffix(name, ".exe"), legacyName) {
		root = newLegacyCommand()
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	cmd, err := root.ExecuteC()
	if err == nil {
		return
	}
	failure, coded := errors.AsType[exitError](err)
	if !coded {
		line := strings.Join(strings.Fields(err.Error()), " ")
		failure = exitError{exitUsage, fmt.Errorf("%s (see %s --help)", line, cmd.CommandPath())}
	}
	root.PrintErrf("%s: %v\n", root.Name(), failure)
	os.Exit(failure.code)
}

// common holds the flags that every command takes.
type common struct {
	device  string
	library string
	json    bool

	noFallback bool // Only some commands have this flag.
}

const noFallbackInCases = "fail a case whose vendor kernel fails, and list the kernels that ran"

func (c *common) addNoFallback(cmd *cobra.Command, usage string) {
	cmd.Flags().BoolVar(&c.noFallback, "no-fallback", false, usage)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "clblas",
		Short: "Describe, check, time and tune clBLAS on an OpenCL device",
		Long: `Describe, check, time and tune clBLAS on an OpenCL device.

Exit codes: 0 success; 1 a check, a case or a write failed; 2 the command line
is wrong; 3 a device or library is absent.`,
		Example: `  clblas info
  clblas check
  clblas bench sgemm:2048 --peer clblast
  clblas tune --time 5m
  clblas warm
  clblas run -- python3 script.py`,
	}
	cobra.EnableCommandSorting = false
	var flags common
	set := root.PersistentFlags()
	set.StringVarP(&flags.device, "device", "d", "",
		"gpu, cpu, a number from 'clblas info' or part of a name (default: the first GPU, or else the first device)")
	set.StringVar(&flags.library, "library", "",
		"the libclBLAS to use (default: $CLBLAS_LIBRARY, or else the one installed with this program)")
	set.BoolVar(&flags.json, "json", false, "print JSON")
	version := root.Flags().Bool("version", false, "print the library's version and path")
	root.RunE = action(func(cmd *cobra.Command, _ []string) error {
		if !*version {
			return cmd.Help()
		}
		library, err := describeLibrary(flags.library)
		if err != nil {
			return err
		}
		return flags.print(cmd, versionReport(library))
	})
	root.AddCommand(newInfoCommand(&flags), newCheckCommand(&flags), newBenchCommand(&flags), newTuneCommand(&flags),
		newWarmCommand(&flags), newRunCommand(&flags), newReportCommand(&flags), newFitCommand(&flags))
	return root
}

type versionReport libraryInfo

func (r versionReport) String() string { return fmt.Sprintf("clBLAS %s (%s)\n", r.Version, r.Path) }

// open finds the device and loads the library.
func (c *common) open() (*client.Library, device, error) {
	d, err := chooseDevice(c.device)
	if err != nil {
		return nil, d, err
	}
	lib, err := client.Open(c.library)
	if err == nil && c.noFallback {
		err = lib.ForbidFallback()
	}
	if err != nil {
		return nil, d, missing(err)
	}
	return lib, d, nil
}

// print writes a value as JSON if that was asked for, and otherwise its text.
func (c *common) print(cmd *cobra.Command, value fmt.Stringer) error {
	if !c.json {
		_, err := fmt.Fprint(cmd.OutOrStdout(), value)
		return err
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"clblas/internal/client"
)

const runHelp = `Run a program that calls an ordinary BLAS, and send its large level-3 calls to the GPU.

The program needs no change: libclBLAS-host.so is preloaded into it, and into
the programs that it starts. The exit code is the program's.

--device, like CLBLAS_HOST_DEVICES, may list several devices with commas. The
default is the GPUs. CLBLAS_HOST_MIN=N sends every call from order N up, in
place of the measured crossover.`

func newRunCommand(flags *common) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [--report] -- COMMAND [ARGUMENT]...",
		Short: "Run an unchanged BLAS program on the GPU",
		Long:  runHelp,
		Example: `  clblas run --report -- python3 script.py
  mpiexec -n 4 clblas run -- ./solver`,
		Args: cobra.MinimumNArgs(1),
	}
	cmd.Flags().SetInterspersed(false)
	report := cmd.Flags().Bool("report", false, "say on stderr, at the end, which calls were sent and which were not")
	cmd.RunE = action(func(cmd *cobra.Command, args []string) error {
		program, err := exec.LookPath(args[0])
		if err != nil {
			return usageError("cannot run %s: %w", args[0], errors.Unwrap(err))
		}
		if err := flags.preload(); err != nil {
			return err
		}
		if !*report {
			return syscall.Exec(program, args, os.Environ())
		}
		return flags.runAndReport(cmd, &exec.Cmd{Path: program, Args: args, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr})
	})
	return cmd
}

// preload sets the environment for the program.
func (c *common) preload() error {
	library, err := client.Locate(c.library)
	if err == nil {
		library, err = filepath.Abs(library)
	}
	preloaded := filepath.Join(filepath.Dir(library), "libclBLAS-host.so")
	if _, statErr := os.Stat(preloaded); cmp.Or(err, statErr) != nil {
		return missing(cmp.Or(err, statErr))
	}
	if strings.ContainsAny(preloaded, " :") {
		return missing(fmt.Errorf("cannot preload %s: the loader takes no space or colon in the path", preloaded))
	}
	if c.device != "" {
		err = os.Setenv("CLBLAS_HOST_DEVICES", c.device)
	}
	return errors.Join(err, os.Setenv("CLBLAS_LIBRARY", library),
		os.Setenv("LD_PRELOAD", strings.TrimSpace(preloaded+" "+os.Getenv("LD_PRELOAD"))))
}

func (c *common) runAndReport(cmd *cobra.Command, program *exec.Cmd) error {
	file, err := os.CreateTemp("", "clblas-report")
	if err != nil {
		return err
	}
	program.Env = append(os.Environ(), "CLBLAS_HOST_REPORT="+file.Name())
	code, runErr := wait(program)
	report, readErr := readTraffic(file)
	if err := errors.Join(runErr, readErr, file.Close(), os.Remove(file.Name())); err != nil {
		return err
	}
	cmd.SetOut(cmd.ErrOrStderr())
	if err := c.print(cmd, report); err != nil {
		return err
	}
	os.Exit(code)
	return nil
}

// wait runs a program, and returns the exit code that a shell would. The terminal sends its own
// signals to the program too, and the others are passed on.
func wait(program *exec.Cmd) (code int, err error) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGINT, syscall.SIGQUIT)
	passed := make(chan os.Signal, 1)
	signal.Notify(passed, syscall.SIGTERM, syscall.SIGHUP)
	if err := program.Start(); err != nil {
		return 0, err
	}
	go func() {
		for s := range passed {
			_ = program.Process.Signal(s) // It may have ended.
		}
	}()
	if err := program.Wait(); program.ProcessState == nil {
		return 0, err
	}
	if status := program.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return program.ProcessState.ExitCode(), nil
}

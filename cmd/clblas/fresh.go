package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"clblas/internal/bench"
)

// freshProcesses runs this program again, on the same device and library, with temporary caches.
type freshProcesses struct {
	device  device
	library string
	caches  string // the folder, which remove deletes
}

func (c *common) newFreshProcesses() (*freshProcesses, error) {
	lib, device, err := c.open()
	if err != nil {
		return nil, err
	}
	caches, err := os.MkdirTemp("", "clblas-caches-")
	return &freshProcesses{device: device, library: lib.Path, caches: caches}, err
}

func (f *freshProcesses) remove() { _ = os.RemoveAll(f.caches) }

// run reads the JSON of one command into report. It makes the folder of the caches if that is missing.
func (f *freshProcesses) run(report any, driverCaches bool, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(f.caches, 0o700); err != nil {
		return err
	}
	child := exec.Command(self, append(args, "--json", "--library", f.library, "--device", fmt.Sprint(f.device.Number))...)
	var complaint bytes.Buffer
	child.Env, child.Stderr = append(os.Environ(), bench.CacheEnvironment(f.caches, driverCaches)...), &complaint
	output, err := child.Output()
	if err == nil {
		err = json.Unmarshal(output, report)
	}
	if err != nil {
		return fmt.Errorf("a fresh process failed (%w): %s", err, strings.TrimSpace(complaint.String()))
	}
	return nil
}

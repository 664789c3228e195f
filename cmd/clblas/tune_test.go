package main

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/internal/fit"
	"clblas/internal/tune"
)

var (
	tuned  = device{cl.Installed{DeviceInfo: cl.DeviceInfo{Name: "Abacus"}}}
	tiling = profile.Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}
)

func TestNothingFasterSavesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "profile.json")
	report := tuneReport{Results: []tune.Result{{Precision: "s", Tiling: tiling}}}
	if err := report.save(tuned, path, fs.ErrNotExist); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Lstat(path); err == nil || !strings.Contains(report.String(), "nothing is saved") {
		t.Errorf("a profile was saved, or the report does not say that none was:\n%v", &report)
	}
}

func TestGainsAloneAreSavedThroughALink(t *testing.T) {
	folder := t.TempDir()
	link, shared := filepath.Join(folder, "link.json"), filepath.Join(folder, "shared.json")
	if err := errors.Join(os.WriteFile(shared, []byte("damaged"), 0o600), os.Symlink(shared, link)); err != nil {
		t.Fatal(err)
	}
	report := tuneReport{Results: []tune.Result{{Precision: "s", Tiling: tiling}, {Precision: "d", Tiling: tiling, Faster: true}}}
	if err := report.save(tuned, link, errors.New("it is damaged")); err != nil {
		t.Fatal(err)
	}
	if target, _ := os.Readlink(link); target != shared {
		t.Errorf("the link leads to %q", target)
	}
	if old, _ := os.ReadFile(report.SetAside); string(old) != "damaged" {
		t.Errorf("what was set aside is %q", old)
	}
	saved, err := profile.Load(shared, tuned.Name)
	if err != nil || !maps.Equal(saved.Gemm, map[string]profile.Tiling{"d": tiling}) {
		t.Errorf("the profile is %v, with the error %v", saved, err)
	}
}

func TestCostsAreSavedIfTheyChooseBetterAndDroppedWithTheirTile(t *testing.T) {
	sample, err := profile.Load("../../core/profile/testdata/version2.json", "Sample GPU")
	if err != nil {
		t.Fatal(err)
	}
	costs, path := sample.Costs["z"], filepath.Join(t.TempDir(), "profile.json")
	planner := func(after float64) *fit.Refitted {
		return &fit.Refitted{Costs: costs, Before: fit.Quality{Mean: 1.2}, After: fit.Quality{Mean: after}}
	}
	first := tuneReport{Results: []tune.Result{
		{Precision: "s", Planner: planner(1.1)}, {Precision: "d", Planner: planner(1.3)}, {Precision: "z", Planner: planner(1.1)},
	}}
	second := tuneReport{Results: []tune.Result{{Precision: "s", Tiling: tiling, Faster: true, NoPlanner: "the time ran out"}}}
	if err := errors.Join(first.save(tuned, path, fs.ErrNotExist), second.save(tuned, path, nil)); err != nil {
		t.Fatal(err)
	}
	if saved, err := profile.Load(path, tuned.Name); err != nil || !reflect.DeepEqual(saved.Costs, map[string]profile.Costs{"z": costs}) {
		t.Errorf("the profile is %v, with the error %v", saved, err)
	}
}

package arch

import (
	"os"
	"strings"
	"testing"

	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/core/view"
)

func TestProfileIsTakenWholeOrNotAtAll(t *testing.T) {
	sample, err := os.ReadFile("../profile/testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	info := cl.DeviceInfo{Name: "Sample GPU", Type: cl.GPU, Units: 8, MaxGroup: 256, LocalMemory: 32 << 10}
	s := &settings.Settings{ProfilePath: t.TempDir()}
	defaults := Describe(info, s).Tuning
	tuned := defaults
	tuned[view.Single], tuned[view.Double] = Tiling{128, 64, 16, 8, 4}, Tiling{64, 32, 16, 4, 2}
	for name, c := range map[string]struct {
		from, to string
		want     Tuning
	}{
		"version 1":             {"", "", tuned},
		"newer":                 {`"version": 1`, `"version": 3`, defaults},
		"another device's":      {"Sample", "Other", defaults},
		"not a power of two":    {`"n": 32`, `"n": 48`, defaults},
		"too much local memory": {`"k": 16`, `"k": 64`, defaults},
		"overflowing":           {`"m": 64`, `"m": 4611686018427387904`, defaults},
	} {
		text := strings.Replace(string(sample), c.from, c.to, 1)
		if err := os.WriteFile(profile.Path(s.ProfilePath, info.Name, "gpu"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := Describe(info, s).Tuning; got != c.want || tuned == defaults {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestMeasuredCostsAreTakenOnlyIfTheyCoverEveryTile(t *testing.T) {
	sample, err := os.ReadFile("../profile/testdata/version2.json")
	if err != nil {
		t.Fatal(err)
	}
	info := cl.DeviceInfo{Name: "Sample GPU", Type: cl.GPU, Units: 8, MaxGroup: 256, LocalMemory: 32 << 10}
	s := &settings.Settings{ProfilePath: t.TempDir()}
	describeWith := func(from, to string) *Device {
		if err := os.WriteFile(profile.Path(s.ProfilePath, info.Name, "gpu"), []byte(strings.Replace(string(sample), from, to, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		return Describe(info, s)
	}
	const z = view.DoubleComplex
	d := describeWith("", "")
	tuned := d.Tiles[z][1]
	if d.Measured != [view.Types]bool{z: true} || d.Costs[z].Launch != 9000 || tuned.Tiling != d.Tuning[z] || tuned.Cost.Rate != 2.5 {
		t.Errorf("the costs are %+v, and the tuned tile is %+v", d.Costs[z], tuned)
	}
	if *d.Costs[view.Single] != hopperCosts || unknownGPU.Costs != hopperCosts || directTiles[z][0].Cost.Rate == 1.5 {
		t.Error("costs that the profile does not hold have changed")
	}
	if d = describeWith(`"n": 16`, `"n": 32`); d.ProfileErr != nil || d.Measured[z] || *d.Costs[z] != hopperCosts {
		t.Errorf("with a tile that was not timed, the costs are %+v (%v)", d.Costs[z], d.ProfileErr)
	}
}

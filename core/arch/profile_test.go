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
		"newer":                 {`"version": 1`, `"version": 2`, defaults},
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

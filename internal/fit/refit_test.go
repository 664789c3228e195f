package fit

import (
	"context"
	"errors"
	"testing"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/core/view"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The tuned tile is the family's smallest, which leaves few programs to build.
func TestRefittedCostsReachTheLibraryThroughAProfile(t *testing.T) {
	const z = view.DoubleComplex
	id := must(must(cl.Platforms())[0].Devices(cl.AllDevices))[0]
	chosen := &settings.Settings{Shape: "gpu", Portable: true, ProfilePath: t.TempDir()}
	described := arch.Describe(must(id.Info()), chosen)
	tuning, listed := described.Tuning, described.Family.Tiles[z]
	tuning[z] = listed[len(listed)-1].Tiling
	refit := func(ctx context.Context) (*Refitted, error) {
		return Refit(ctx, id, described.Retuned(tuning), z, func(string) {})
	}

	ended, end := context.WithCancel(t.Context())
	end()
	if result, err := refit(ended); result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("with no time, the result is %v and the error %v", result, err)
	}

	saved := profile.Profile{
		Device: described.Info.Name, Gemm: map[string]profile.Tiling{"z": profile.Tiling(tuning[z])},
		Costs: map[string]profile.Costs{"z": must(refit(t.Context())).Costs},
	}
	if err := saved.Save(described.ProfilePath); err != nil {
		t.Fatal(err)
	}
	tuned := arch.Describe(described.Info, chosen)
	if tile := tuned.Tiles[z][len(tuned.Tiles[z])-1]; !tuned.Measured[z] || tile.Cost == listed[len(listed)-1].Cost {
		t.Errorf("the tile is %+v, and the profile's error %v", tile, tuned.ProfileErr)
	}
}

package arch

import (
	"errors"
	"fmt"
	"io/fs"

	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/core/view"
)

// readProfile lays the user's profile for the device, if there is one, over the defaults.
func (d *Device) readProfile(s *settings.Settings) {
	d.ProfilePath = profile.Path(s.ProfilePath, d.Info.Name, d.Shape())
	d.Tuning, d.ProfileErr = d.tuningIn(d.ProfilePath)
	if d.ProfileErr != nil && !errors.Is(d.ProfileErr, fs.ErrNotExist) {
		s.Logf(settings.LogErrors, "the profile %s is ignored: %v", d.ProfilePath, d.ProfileErr)
	}
}

// tuningIn takes all of a profile or, with an error, none of it.
func (d *Device) tuningIn(path string) (Tuning, error) {
	saved, err := profile.Load(path, d.Info.Name)
	if err != nil {
		return d.Defaults, err
	}
	tuning := d.Defaults
	for t := range view.Types {
		if tiling, found := saved.Gemm[t.String()]; found {
			tuning[t] = Tiling(tiling)
			if err := d.Check(t, tuning[t]); err != nil {
				return d.Defaults, fmt.Errorf("%vgemm: %w", t, err)
			}
		}
	}
	return tuning, nil
}

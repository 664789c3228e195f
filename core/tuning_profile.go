package core

import (
	"errors"
	"fmt"
	"io/fs"

	"clblas/core/profile"
)

// withProfile lays the user's profile for the device, if there is one, over the defaults.
func (t *traits) withProfile(defaults Tuning, s *settings) Tuning {
	path := profile.Path(s.profilePath, t.Name, t.shape())
	tuning, err := t.readProfile(path, defaults)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.logf(logErrors, "the profile %s is ignored: %v", path, err)
	}
	return tuning
}

// readProfile takes all of a profile or, with an error, none of it.
func (t *traits) readProfile(path string, defaults Tuning) (Tuning, error) {
	saved, err := profile.Load(path, t.Name)
	if err != nil {
		return defaults, err
	}
	tuning := defaults
	for p := range precisions {
		if b, found := saved.Gemm[p.String()]; found {
			tuning[p] = Tiling(b)
			if err := t.checkTiling(p, tuning[p]); err != nil {
				return defaults, fmt.Errorf("%vgemm: %w", p, err)
			}
		}
	}
	return tuning, nil
}

// Profile returns the path of the device's profile, and why it is not in use, if it is not:
// fs.ErrNotExist, or what is wrong with it.
func (c *Choice) Profile() (path string, err error) {
	path = profile.Path(currentSettings().profilePath, c.traits.Name, c.Shape)
	_, err = c.traits.readProfile(path, c.Defaults)
	return path, err
}

package arch

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/core/view"
)

// readProfile lays the user's profile for the device, if there is one, over the defaults. It takes all of
// a profile or, with an error, none of it.
func (d *Device) readProfile(s *settings.Settings) {
	d.ProfilePath = profile.Path(s.ProfilePath, d.Info.Name, d.Shape())
	saved, err := profile.Load(d.ProfilePath, d.Info.Name)
	tuning := d.Defaults
	if err == nil {
		tuning, err = d.tuningIn(saved)
	}
	d.setTuning(tuning)
	if d.ProfileErr = err; err == nil {
		for t := range view.Types {
			d.TakeCosts(t, saved.Costs[t.String()])
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		s.Logf(settings.LogErrors, "the profile %s is ignored: %v", d.ProfilePath, err)
	}
}

func (d *Device) tuningIn(saved *profile.Profile) (Tuning, error) {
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

// setTuning lists the tiles of a tuning, with the family's costs.
func (d *Device) setTuning(tuning Tuning) {
	d.Tuning = tuning
	for t := range view.Types {
		d.Costs[t], d.Tiles[t], d.Measured[t] = &d.Family.Costs, d.listTiles(t), false
	}
}

// TakeCosts gives a description that is not yet in use the costs that were measured for a type, and says whether
// it did. They must cover all its tiles, since measured costs cannot be compared with estimates. Only the
// tiles of residues may be missing, and one of those that was measured is offered from then on.
func (d *Device) TakeCosts(t view.Type, measured profile.Costs) bool {
	if d.CPU {
		return false
	}
	var tiles []Tile
	for _, tile := range d.tilesToTime(t) {
		cost, found := measured.Tiles[tile.Name()]
		switch {
		case found:
			tile.Cost = TileCost(cost)
		case !slices.Contains(ByteKernels, tile.Kernel):
			return false
		case !slices.Contains(d.Tiles[t], tile):
			continue
		}
		tiles = append(tiles, tile)
	}
	d.Costs[t], d.Tiles[t], d.Measured[t] = new(Costs(measured.Machine)), tiles, true
	return true
}

// tilesToTime lists the tiles in use, and those that a measurement may show to be worth using.
func (d *Device) tilesToTime(t view.Type) []Tile {
	if d.HasResidues(t) {
		return slices.Clone(d.Tiles[t])
	}
	return slices.Concat(d.Tiles[t], d.vendorByteTiles(t))
}

// Retuned returns a copy of the description with another tuning and the family's costs, which alone
// choose its plans.
func (d *Device) Retuned(tuning Tuning) *Device {
	retuned := *d
	retuned.TakesResidues = false
	retuned.setTuning(tuning)
	return &retuned
}

// ForTiming returns a copy that has every tile which is worth timing. All its types share one set of costs.
// Those and its tiles are its own, so that they can be fitted.
func (d *Device) ForTiming() *Device {
	timed, costs := *d, d.Family.Costs
	for t := range view.Types {
		timed.Costs[t], timed.Tiles[t] = &costs, d.tilesToTime(t)
	}
	return &timed
}

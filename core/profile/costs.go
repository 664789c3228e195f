package profile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// Costs is what was measured for the planner's model, in one precision.
type Costs struct {
	Machine MachineCosts        `json:"machine"`
	Tiles   map[string]TileCost `json:"tiles"` // by the kernel's name and the tile's
}

// MachineCosts has the fields of arch.Costs, which says what they mean.
type MachineCosts struct {
	Launch        float64 `json:"launch"`
	Start         float64 `json:"start"`
	CacheLatency  float64 `json:"cacheLatency"`
	MemoryLatency float64 `json:"memoryLatency"`
	CacheRate     float64 `json:"cacheRate"`
	MemoryRate    float64 `json:"memoryRate"`
	Straddle      float64 `json:"straddle"`
	PassRate      float64 `json:"passRate"`
	Merge         float64 `json:"merge"`
	MergeRate     float64 `json:"mergeRate"`
	General       float64 `json:"general"`
}

// TileCost has those of arch.TileCost.
type TileCost struct {
	Rate           float64 `json:"rate"`
	Alone          float64 `json:"alone"`
	Unaligned      float64 `json:"unaligned"`
	Store          float64 `json:"store"`
	UnalignedStore float64 `json:"unalignedStore"`
	Latency        float64 `json:"latency"`
}

func (c Costs) validate() error {
	err := checkFigures("the machine", c.Machine)
	for _, name := range slices.Sorted(maps.Keys(c.Tiles)) {
		if err == nil {
			err = checkFigures(name, c.Tiles[name])
		}
	}
	return err
}

// checkFigures keeps the model's times finite. A figure that is left out counts as 0.
func checkFigures(owner string, figures any) error {
	const least, most = 1e-12, 1e12
	for field, value := range reflect.ValueOf(figures).Fields() {
		if value.Float() < least || value.Float() > most {
			return fmt.Errorf("%q of %s must be from %g to %g", field.Tag.Get("json"), owner, least, most)
		}
	}
	return nil
}

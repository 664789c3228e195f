package core

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

var knobs = func() map[string]int64 {
	m := map[string]int64{}
	for _, kv := range strings.Fields(os.Getenv("KNOBS")) {
		k, v, _ := strings.Cut(kv, "=")
		m[k], _ = strconv.ParseInt(v, 10, 64)
	}
	return m
}()

var forcedTile *tile

func knob(name string, value int64) int64 {
	if len(knobs) == 0 {
		return value
	}
	if v, ok := knobs[name]; ok {
		return v
	}
	return value
}

func experiment(t *traits, p Precision) {
	if forcedTile != nil {
		if forcedTile.kernel.Late {
			t.packedTiles[p] = *forcedTile
		} else {
			t.tiles[p] = []tile{*forcedTile}
		}
	}
	_ = fmt.Sprint
}

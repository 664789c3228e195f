package staging

import (
	"slices"

	"clblas/core/arith"
	"clblas/core/stream"
	"clblas/core/view"
)

const (
	// A tile of this size is a product at the device's full rate, and a larger one would only delay the first.
	largestTile = 128 << 20
	// A tile of this size repays the few commands that it takes.
	smallestTile = 4 << 20
	// tasksPerDevice is enough to hide most of the work behind the transfers.
	tasksPerDevice = 4
	// tilesAtOnce is the least that a device's allowance must hold: two blocks of the output, two tiles
	// of the inputs, and as many again to send ahead.
	tilesAtOnce = 8
)

// allowance returns the bytes of a device's memory that a call's tiles may take.
func allowance(device *stream.Config) int64 {
	const least = 256 << 10
	if limit := device.Settings.WorkspaceBytes; limit >= 0 {
		return max(limit, least)
	}
	return int64(device.Device.Info.GlobalMemory) / 4 * 3
}

// chooseCut makes the tiles as large as lets transfers overlap the work, and every device hold enough
// of them. It depends on no timing, so the same call gives the same bits.
func chooseCut(j *job, workers []*worker) cut {
	staged := slices.DeleteFunc(append(slices.Clone(j.inputs), j.out), func(m view.Matrix) bool {
		return !slices.ContainsFunc(workers, func(w *worker) bool { return !w.wraps(&m) })
	})
	size := j.out.Type.Size()
	elementsIn := func(side int64) (most int64) {
		for _, m := range staged {
			most = max(most, min(m.Rows, side)*min(m.Cols, side))
		}
		return most
	}
	side := arith.CeilPow2(max(j.out.Rows, j.out.Cols))
	for _, m := range j.inputs {
		side = max(side, arith.CeilPow2(max(m.Rows, m.Cols)))
	}

	bytes := int64(largestTile)
	if len(workers) > 1 || !workers[0].Device.Info.SharesMemory {
		share := arith.CeilPow2(elementsIn(side) * size / int64(tasksPerDevice*len(workers)))
		bytes = arith.Clamp(share, smallestTile, largestTile)
	}
	longestColumn := side
	for _, w := range workers {
		bytes = min(bytes, allowance(&w.Config)/tilesAtOnce, int64(w.Device.Info.MaxAllocation))
		longestColumn = min(longestColumn, w.kit.ring.bufferSize/size)
	}
	for len(staged) > 0 && (elementsIn(side)*size > bytes || side > longestColumn) {
		side /= 2
	}
	if j.wholeColumns {
		return cut{side: side, rows: j.out.Rows, cols: arith.FloorPow2(bytes / size / j.out.Rows)}
	}
	return cut{side: side, rows: side, cols: side}
}

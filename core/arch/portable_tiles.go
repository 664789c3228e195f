package arch

import "clblas/core/view"

// The costs here are what `clblas fit` found on an H100 80GB HBM3. Elsewhere only their proportions matter.
// Of the largest portable tile in Z only the rate is measured, and the rest is scaled from that in D.

var portableTiles = [view.Types][]Tile{
	view.Single: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 128, K: 16, ItemM: 8, ItemN: 8}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 196, Alone: 183, Unaligned: 1.2, Store: 2400, UnalignedStore: 8790, Latency: 57}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 8, ItemN: 8}, Registers: 168, Resident: 3,
			Cost: TileCost{Rate: 190, Alone: 155, Unaligned: 1.32, Store: 1280, UnalignedStore: 2980, Latency: 14.6}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 32, K: 16, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 4,
			Cost: TileCost{Rate: 154, Alone: 127, Unaligned: 1.19, Store: 710, UnalignedStore: 1250, Latency: 30.3}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 4,
			Cost: TileCost{Rate: 131, Alone: 190, Unaligned: 1.12, Store: 397, UnalignedStore: 1000, Latency: 445}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 4, ItemN: 4}, Resident: 12,
			Cost: TileCost{Rate: 112, Alone: 49.1, Unaligned: 1.16, Store: 127, UnalignedStore: 236, Latency: 50.2}},
	},
	view.Double: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 8}, Resident: 2,
			Cost: TileCost{Rate: 92.3, Alone: 81.1, Unaligned: 1.1, Store: 1650, UnalignedStore: 2720, Latency: 276}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3,
			Cost: TileCost{Rate: 67.6, Alone: 57.9, Unaligned: 1.02, Store: 716, UnalignedStore: 1500, Latency: 81.4}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 6,
			Cost: TileCost{Rate: 35, Alone: 32.7, Unaligned: 1.04, Store: 83.7, UnalignedStore: 254, Latency: 4.84}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 16, ItemM: 2, ItemN: 2}, Resident: 16,
			Cost: TileCost{Rate: 29.6, Alone: 15.1, Unaligned: 1.04, Store: 19.2, UnalignedStore: 60.6, Latency: 66.2}},
	},
	view.Complex: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 44.1, Alone: 41.4, Unaligned: 1.02, Store: 2660, UnalignedStore: 4440, Latency: 73.5}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3,
			Cost: TileCost{Rate: 43.2, Alone: 40.9, Unaligned: 1.03, Store: 1270, UnalignedStore: 1920, Latency: 23.5}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 6,
			Cost: TileCost{Rate: 31.2, Alone: 26.9, Unaligned: 0.978, Store: 245, UnalignedStore: 283, Latency: 14.7}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 16, ItemM: 2, ItemN: 2}, Resident: 16,
			Cost: TileCost{Rate: 28.8, Alone: 12.9, Unaligned: 1.03, Store: 46, UnalignedStore: 79.8, Latency: 26.1}},
	},
	view.DoubleComplex: {
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 8}, Resident: 2,
			Cost: TileCost{Rate: 22.3, Alone: 19.6, Unaligned: 1, Store: 1650, UnalignedStore: 1650, Latency: 276}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 4,
			Cost: TileCost{Rate: 16.5, Alone: 15.1, Unaligned: 0.896, Store: 185, UnalignedStore: 128, Latency: 17.9}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 12,
			Cost: TileCost{Rate: 14, Alone: 5.67, Unaligned: 1.16, Store: 53.7, UnalignedStore: 32, Latency: 16.4}},
	},
	view.Half: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 128, K: 16, ItemM: 8, ItemN: 8}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 203, Alone: 187, Unaligned: 1.15, Store: 4690, UnalignedStore: 7180, Latency: 1470}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 8, ItemN: 8}, Registers: 168, Resident: 3,
			Cost: TileCost{Rate: 181, Alone: 152, Unaligned: 1.29, Store: 1770, UnalignedStore: 3400, Latency: 10.5}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 32, K: 16, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 4,
			Cost: TileCost{Rate: 152, Alone: 127, Unaligned: 1.17, Store: 834, UnalignedStore: 1250, Latency: 6.38}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 4,
			Cost: TileCost{Rate: 134, Alone: 114, Unaligned: 1.06, Store: 696, UnalignedStore: 1060, Latency: 7.22}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 4, ItemN: 4}, Resident: 12,
			Cost: TileCost{Rate: 112, Alone: 43.8, Unaligned: 1.09, Store: 171, UnalignedStore: 230, Latency: 14.8}},
	},
}

var directTiles = [view.Types][]Tile{
	view.Single: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 42.6, Alone: 50, Unaligned: 1.1, Store: 123, UnalignedStore: 0.528, Latency: 1200}},
	},
	view.Double: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 9.02, Alone: 30, Unaligned: 1.1, Store: 0.198, UnalignedStore: 1.78, Latency: 972}},
		{Kernel: Direct, Tiling: Tiling{M: 64, N: 32, K: 4, ItemM: 4, ItemN: 4}, Resident: 8,
			Cost: TileCost{Rate: 15000, Alone: 18.9, Unaligned: 1.1, Store: 2820, UnalignedStore: 401, Latency: 5010}},
	},
	view.Complex: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 10.2, Alone: 25, Unaligned: 1.1, Store: 346, UnalignedStore: 216, Latency: 1260}},
	},
	view.DoubleComplex: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 5.69, Alone: 12, Unaligned: 1.1, Store: 142, UnalignedStore: 64, Latency: 2040}},
	},
	view.Half: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 41.5, Alone: 50, Unaligned: 1.1, Store: 147, UnalignedStore: 196, Latency: 542}},
	},
}

package arch

import "clblas/core/view"

// The costs here are what `clblas fit` found on an H100 80GB HBM3. Elsewhere only their proportions matter.

var portableTiles = [view.Types][]Tile{
	view.Single: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 128, K: 16, ItemM: 8, ItemN: 8}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 196, Alone: 183, Unaligned: 1.2, Store: 2340, UnalignedStore: 8450, Latency: 57}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 8, ItemN: 8}, Registers: 168, Resident: 3,
			Cost: TileCost{Rate: 190, Alone: 158, Unaligned: 1.32, Store: 1280, UnalignedStore: 2910, Latency: 14.6}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 32, K: 16, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 4,
			Cost: TileCost{Rate: 154, Alone: 131, Unaligned: 1.19, Store: 686, UnalignedStore: 1250, Latency: 30.3}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 4,
			Cost: TileCost{Rate: 131, Alone: 189, Unaligned: 1.12, Store: 368, UnalignedStore: 919, Latency: 1220}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 4, ItemN: 4}, Resident: 12,
			Cost: TileCost{Rate: 112, Alone: 50.5, Unaligned: 1.16, Store: 123, UnalignedStore: 236, Latency: 23.1}},
	},
	view.Double: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 8}, Resident: 2,
			Cost: TileCost{Rate: 92.3, Alone: 81.1, Unaligned: 1.1, Store: 1750, UnalignedStore: 3240, Latency: 541}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3,
			Cost: TileCost{Rate: 67.6, Alone: 57.9, Unaligned: 1.02, Store: 772, UnalignedStore: 1500, Latency: 159}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 6,
			Cost: TileCost{Rate: 35, Alone: 32.7, Unaligned: 1.04, Store: 87, UnalignedStore: 254, Latency: 4.84}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 16, ItemM: 2, ItemN: 2}, Resident: 16,
			Cost: TileCost{Rate: 29.6, Alone: 15.1, Unaligned: 1.04, Store: 19.2, UnalignedStore: 71.5, Latency: 65.8}},
	},
	view.Complex: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 8, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 44.1, Alone: 42.2, Unaligned: 1.02, Store: 2600, UnalignedStore: 4330, Latency: 73.5}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 3,
			Cost: TileCost{Rate: 43.2, Alone: 40.9, Unaligned: 1.03, Store: 1180, UnalignedStore: 1780, Latency: 23.5}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 2, ItemN: 2}, Resident: 6,
			Cost: TileCost{Rate: 31.6, Alone: 27.3, Unaligned: 0.978, Store: 234, UnalignedStore: 303, Latency: 14.7}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 16, ItemM: 2, ItemN: 2}, Resident: 16,
			Cost: TileCost{Rate: 28.8, Alone: 13, Unaligned: 1.02, Store: 40.5, UnalignedStore: 69.5, Latency: 26.1}},
	},
	view.DoubleComplex: {
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 8, ItemM: 4, ItemN: 4}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 20.4, Alone: 37, Unaligned: 0.864, Store: 972, UnalignedStore: 512, Latency: 3930}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 8, ItemM: 2, ItemN: 2}, Resident: 4,
			Cost: TileCost{Rate: 16.5, Alone: 15.1, Unaligned: 0.896, Store: 204, UnalignedStore: 128, Latency: 17.9}},
		{Kernel: Portable, Tiling: Tiling{M: 16, N: 16, K: 8, ItemM: 2, ItemN: 2}, Resident: 12,
			Cost: TileCost{Rate: 14, Alone: 5.56, Unaligned: 1.16, Store: 49.4, UnalignedStore: 32, Latency: 16.4}},
	},
	view.Half: {
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 128, K: 16, ItemM: 8, ItemN: 8}, Registers: 128, Resident: 2,
			Cost: TileCost{Rate: 203, Alone: 187, Unaligned: 1.15, Store: 4760, UnalignedStore: 7080, Latency: 1110}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 64, K: 16, ItemM: 8, ItemN: 8}, Registers: 168, Resident: 3,
			Cost: TileCost{Rate: 181, Alone: 152, Unaligned: 1.29, Store: 1770, UnalignedStore: 3400, Latency: 10.5}},
		{Kernel: Portable, Tiling: Tiling{M: 128, N: 32, K: 16, ItemM: 8, ItemN: 4}, Registers: 128, Resident: 4,
			Cost: TileCost{Rate: 150, Alone: 127, Unaligned: 1.13, Store: 807, UnalignedStore: 1240, Latency: 6.38}},
		{Kernel: Portable, Tiling: Tiling{M: 64, N: 64, K: 16, ItemM: 4, ItemN: 4}, Resident: 4,
			Cost: TileCost{Rate: 134, Alone: 116, Unaligned: 1.06, Store: 677, UnalignedStore: 995, Latency: 7.22}},
		{Kernel: Portable, Tiling: Tiling{M: 32, N: 32, K: 16, ItemM: 4, ItemN: 4}, Resident: 12,
			Cost: TileCost{Rate: 112, Alone: 44.7, Unaligned: 1.09, Store: 169, UnalignedStore: 230, Latency: 14.8}},
	},
}

var directTiles = [view.Types][]Tile{
	view.Single: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 42.6, Alone: 50, Unaligned: 1.1, Store: 128, UnalignedStore: 0.528, Latency: 1200}},
	},
	view.Double: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 8.96, Alone: 30, Unaligned: 1.1, Store: 0.198, UnalignedStore: 18.8, Latency: 962}},
		{Kernel: Direct, Tiling: Tiling{M: 64, N: 32, K: 4, ItemM: 4, ItemN: 4}, Resident: 8,
			Cost: TileCost{Rate: 29400, Alone: 33.9, Unaligned: 1.1, Store: 2820, UnalignedStore: 663, Latency: 4910}},
	},
	view.Complex: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 10.2, Alone: 25, Unaligned: 1.1, Store: 335, UnalignedStore: 72.7, Latency: 1260}},
	},
	view.DoubleComplex: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 5.58, Alone: 8.66, Unaligned: 1.1, Store: 111, UnalignedStore: 64, Latency: 1630}},
	},
	view.Half: {
		{Kernel: Direct, Tiling: Tiling{M: 32, N: 16, K: 4, ItemM: 2, ItemN: 2}, Resident: 8,
			Cost: TileCost{Rate: 43.5, Alone: 50, Unaligned: 1.1, Store: 160, UnalignedStore: 185, Latency: 492}},
	},
}

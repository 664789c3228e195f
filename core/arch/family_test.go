package arch

import (
	"testing"

	"clblas/core/cl"
	"clblas/core/settings"
	"clblas/core/view"
)

func describe(info cl.DeviceInfo) *Device {
	return Describe(info, &settings.Settings{WorkspaceBytes: -1, ProfilePath: settings.Off})
}

func TestDevicesFindTheirFamilies(t *testing.T) {
	for name, want := range map[string]*Family{
		"gfx906:sramecc+:xnack-": &gcn, "gfx90a": &gcn, "gfx942": &gcn, "Ellesmere": &gcn,
		"gfx1030": &rdna, "gfx1100": &rdna, "gfx1201": &rdna,
		"AMD Radeon RX 580 Series (radeonsi, polaris10, LLVM 19.1.7, DRM 3.61)": &gcn,
		"AMD Radeon RX 6800 (radeonsi, navi21, LLVM 19.1.7, DRM 3.61)":          &rdna,
	} {
		if got := describe(Radeon(name)).Family; got != want {
			t.Errorf("%s is of the family %s, and not %s", name, got.Name, want.Name)
		}
	}
	gpu, cpu := IntelGraphics(false), IntelGraphics(true)
	cpu.Type, cpu.UnitsPerCore = cl.CPU, 0
	if d := describe(gpu); d.Family != &intel || d.Units != 6 {
		t.Errorf("Intel's GPU of 96 engines is of the family %s, with %d units", d.Family.Name, d.Units)
	}
	if d := describe(cpu); d.Family != &processor || d.Units != 96 {
		t.Errorf("Intel's CPU of 96 cores is of the family %s, with %d units", d.Family.Name, d.Units)
	}
}

func TestCapabilitiesFindTheirFamilies(t *testing.T) {
	for capability, want := range map[int]*Family{
		61: &olderNVIDIA, 70: &Volta, 75: &Volta, 80: a100, 86: ampere, 87: ampere, 89: ada, 90: &Hopper,
		100: b200, 103: blackwell, 120: blackwell, 130: blackwell,
	} {
		as := &settings.Settings{Capability: capability, ProfilePath: settings.Off}
		if own, pretended := describe(NVIDIA(capability)).Family, Describe(H100, as).Family; own != want || pretended != want {
			t.Errorf("%d is of the family %s, and an H100 run as it of %s", capability, own.Name, pretended.Name)
		}
		if Describe(NVIDIA(75), as).Family != &Volta || Describe(Radeon("gfx906"), as).Family != &gcn {
			t.Errorf("a card that lacks the instructions is run as %d", capability)
		}
	}
}

// A tile that broke the kernel's rules would be dropped without a word.
func TestEveryListedTileCanRun(t *testing.T) {
	usual, smallest := describe(Radeon("gfx906")), describe(cl.DeviceInfo{Type: cl.GPU, MaxGroup: LeastGPUGroup, LocalMemory: leastGPULocalMemory})
	for _, family := range Families {
		for element := range view.Types {
			tiles := family.Tiles[element]
			for _, tile := range tiles {
				if err := usual.Check(element, tile.Tiling); err != nil || tile.Kernel != Portable || tile.Cost.Rate == 0 {
					t.Errorf("%s, %v: %+v cannot be planned (%v)", family.Name, element, tile, err)
				}
			}
			if err := smallest.Check(element, tiles[len(tiles)-1].Tiling); err != nil {
				t.Errorf("%s, %v: the last tile does not suit the smallest device: %v", family.Name, element, err)
			}
		}
	}
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"clblas/core/cl"
	"clblas/core/diskcache"
	"clblas/core/profile"
	"clblas/core/settings"
	"clblas/internal/client"
)

type infoReport struct {
	Library libraryInfo  `json:"library"`
	Cache   cacheInfo    `json:"cache"`
	Devices []deviceInfo `json:"devices"`
	Ignored []string     `json:"ignoredSettings"` // a sentence for each
}

type libraryInfo struct {
	Path    string `json:"path,omitempty"`
	Version string `json:"version,omitempty"`
}

type cacheInfo struct {
	Path     string `json:"path"` // "" if it is off
	Programs int    `json:"programs"`
	Bytes    int64  `json:"bytes"`
	Limit    int64  `json:"limitBytes"`
}

type deviceInfo struct {
	Number    int                       `json:"number"`
	Name      string                    `json:"name"`
	Kind      string                    `json:"kind"`
	Default   bool                      `json:"default"`
	Platform  string                    `json:"platform"`
	Version   string                    `json:"version"`
	Driver    string                    `json:"driver"`
	Unusable  string                    `json:"unusable,omitempty"` // why, if the library refuses the device
	Units     int                       `json:"computeUnits"`
	Memory    uint64                    `json:"memoryBytes"`
	Double    bool                      `json:"doublePrecision"`
	Rounds    bool                      `json:"correctlyRoundedDivision"`
	Subnormal bool                      `json:"subnormalFloats"`
	Family    string                    `json:"family"`
	Shape     string                    `json:"shape"`
	Vendor    []string                  `json:"vendorPaths"`
	Workspace int64                     `json:"workspaceBytes"`
	Gemm      map[string]profile.Tiling `json:"gemm"`
	Measured  string                    `json:"measuredCosts"` // the letters of the precisions that plan by the profile's costs
	Profile   profileInfo               `json:"profile"`
}

type profileInfo struct {
	Path  string `json:"path"`
	InUse bool   `json:"inUse"`
	Error string `json:"error,omitempty"`
}

func newInfoCommand(flags *common) *cobra.Command {
	return &cobra.Command{
		Use:     "info",
		Short:   "List the devices, the kernels and profile each would use, and the cache",
		Example: "  clblas info\n  clblas info --device gpu --json",
		Args:    cobra.NoArgs,
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			// What can be said is said, even if a part is missing.
			library, libraryErr := describeLibrary(flags.library)
			devices, devicesErr := describeDevices(flags.device)
			cache := diskcache.Open(settings.Current().CachePath)
			report := &infoReport{
				Library: library, Cache: cacheInfo{Path: cache.Dir(), Limit: diskcache.Limit}, Devices: devices,
				Ignored: append([]string{}, settings.Current().Ignored...),
			}
			report.Cache.Programs, report.Cache.Bytes = cache.Usage()
			return cmp.Or(flags.print(cmd, report), devicesErr, libraryErr)
		}),
	}
}

func describeLibrary(path string) (libraryInfo, error) {
	lib, err := client.Open(path)
	if err != nil {
		return libraryInfo{}, missing(err)
	}
	var major, minor, patch uint32
	_ = lib.Call("clblasGetVersion", &major, &minor, &patch)
	return libraryInfo{filepath.Clean(lib.Path), fmt.Sprintf("%d.%d.%d", major, minor, patch)}, nil
}

func describeDevices(wanted string) ([]deviceInfo, error) {
	list := []deviceInfo{}
	devices, err := listDevices()
	if err == nil {
		_, err = pick(devices, wanted)
	}
	if err != nil {
		return list, err
	}
	usual := cl.Usual(devices)
	for _, d := range devices {
		if d.Matches(wanted) {
			list = append(list, describeDevice(device{d}, d.Number == usual.Number))
		}
	}
	return list, nil
}

func describeDevice(d device, isDefault bool) deviceInfo {
	platform, _ := d.Owner.Name()
	choice := d.described()
	info := deviceInfo{
		Number: d.Number, Name: d.Name, Kind: d.Kind(), Default: isDefault, Platform: platform,
		Version: d.Version, Driver: d.Driver, Units: d.Units, Memory: d.GlobalMemory, Double: d.FP64,
		Rounds: d.RoundsDivision, Subnormal: d.Subnormals, Family: choice.Family.Name,
		Shape: choice.Shape(), Vendor: append([]string{}, vendorPaths(choice)...), Workspace: choice.Workspace,
		Gemm: map[string]profile.Tiling{},
	}
	if err := d.Unsupported(); err != nil {
		info.Unusable = err.Error()
	}
	for _, p := range d.precisions() {
		info.Gemm[p.String()] = profile.Tiling(choice.Tuning[p])
		if choice.Measured[p] {
			info.Measured += p.String()
		}
	}
	info.Profile = profileInfo{Path: choice.ProfilePath, InUse: choice.ProfileErr == nil}
	if err := choice.ProfileErr; err != nil && !errors.Is(err, fs.ErrNotExist) {
		info.Profile.Error = err.Error()
	}
	return info
}

func (r *infoReport) String() (text string) {
	if r.Library.Path != "" {
		text = fmt.Sprintf("Library  clBLAS %s, %s\n", r.Library.Version, r.Library.Path)
	}
	if c := r.Cache; c.Path == "" {
		text += "Cache    off\n"
	} else {
		text += fmt.Sprintf("Cache    %s: %d programs, %.1f of %d MiB\n", c.Path, c.Programs, float64(c.Bytes)/(1<<20), c.Limit>>20)
	}
	for _, sentence := range r.Ignored {
		text += "Setting  " + sentence + "\n"
	}
	for _, d := range r.Devices {
		text += "\n" + d.String()
	}
	return text
}

var yesOrNo = map[bool]string{true: "yes", false: "no"}

func (d *deviceInfo) String() string {
	text := fmt.Sprintf("Device %d: %s (%s)", d.Number, d.Name, d.Kind)
	if d.Default {
		text += ", the default"
	}
	line := func(label, format string, args ...any) {
		text += fmt.Sprintf("\n  %-10s ", label) + fmt.Sprintf(format, args...)
	}
	line("Platform", "%s, driver %s", d.Platform, d.Driver)
	line("Version", "%s", d.Version)
	if d.Unusable != "" {
		line("Unusable", "%s", d.Unusable)
		return text + "\n"
	}
	line("Resources", "%d compute units, %.1f GiB, double precision: %s",
		d.Units, float64(d.Memory)/(1<<30), yesOrNo[d.Double])
	line("Floats", "correctly rounded division: %s, subnormals: %s", yesOrNo[d.Rounds], yesOrNo[d.Subnormal])
	line("Family", "%s", d.Family)
	line("Kernels", "%s", strings.Join(append([]string{"portable, in the " + strings.ToUpper(d.Shape) + " shape"}, d.Vendor...), "; "))
	line("Workspace", "at most %d MiB", d.Workspace>>20)
	switch p := d.Profile; {
	case p.InUse:
		line("Profile", "%s", p.Path)
	case p.Error != "":
		line("Profile", "%s is ignored: %s", p.Path, p.Error)
	default:
		line("Profile", "none; 'clblas tune' makes one")
	}
	for _, letter := range strings.Split(profile.Precisions, "") {
		if b, found := d.Gemm[letter]; found {
			line(letter+"gemm", "%v%s", b, map[bool]string{true: ", with measured costs"}[strings.Contains(d.Measured, letter)])
		}
	}
	return text + "\n"
}

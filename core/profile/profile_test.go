package profile

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

// Users have files like this one. It must never be changed.
//
//go:embed testdata/version1.json
var version1 string

var sample = &Profile{1, "Sample GPU", "1.2.3", map[string]Tiling{"s": {128, 64, 16, 8, 4}, "d": {64, 32, 16, 4, 2}}, nil}

// Nor must this one.
//
//go:embed testdata/version2.json
var version2 string

func TestVersion2HasCostsAndIsWrittenAsItWasRead(t *testing.T) {
	p, err := Parse([]byte(version2))
	if err != nil {
		t.Fatal(err)
	}
	costs := p.Costs["z"]
	if want := (TileCost{2.5, 2, 1.1, 900, 1200, 300}); costs.Machine.Launch != 9000 || costs.Tiles["gemm 32x16x8/2x2/0"] != want {
		t.Errorf("the costs are %+v", costs)
	}
	var text strings.Builder
	if err := p.Write(&text); err != nil || text.String() != version2 {
		t.Errorf("it is written as %s, %v", &text, err)
	}
}

func inUTF16(order binary.ByteOrder, text string) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune("\uFEFF"+text)))
	return string(data)
}

func TestVersion1ReadsTheSameHoweverSaved(t *testing.T) {
	crlf := strings.ReplaceAll(version1, "\n", "\r\n")
	for name, text := range map[string]string{
		"as written": version1, "BOM": "\uFEFF" + version1, "CRLF": crlf,
		"tabs":     strings.ReplaceAll(version1, "  ", "\t"),
		"one line": strings.NewReplacer("\n", "", "  ", "", ": ", ":").Replace(version1),
		"padded":   "\n\n " + strings.ReplaceAll(version1, "\n", "  \n\n"),
		"UTF-16LE": inUTF16(binary.LittleEndian, crlf), "UTF-16BE": inUTF16(binary.BigEndian, version1),
	} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, sample) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestBadProfiles(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(version1, from, to, 1) }
	editCosts := func(from, to string) string { return strings.Replace(version2, from, to, 1) }
	for text, want := range map[string]string{
		editCosts(`"rate": 2.5`, `"rate": 0`):                   `the costs of zgemm: "rate" of gemm 32x16x8/2x2/0 must be from`,
		editCosts(`"rate": 2.5`, `"rate": 1e300`):               `"rate" of gemm 32x16x8/2x2/0 must be from`,
		editCosts(`"rate": 2.5`, `"rate": "fast"`):              "a JSON string where a number belongs",
		editCosts(`"launch": 9000,`, ""):                        `"launch" of the machine must be from`,
		editCosts(`"costs": {`+"\n"+`    "z"`, `"costs": {"q"`): `precision "q"`,
		"":                                   "line 1 is not JSON",
		"[]":                                 "where an object belongs",
		version1[:90]:                        "is not JSON",
		version1 + version1:                  "line 22 is not JSON",
		`{"version": 3, "gemm": [true]}`:     "version 3, and this library reads up to 2",
		`{"version": 1}`:                     `must have a "device"`,
		edit(`"version": 1,`, ""):            `no "version"`,
		edit(`"m": 64`, `"m": "64"`):         "line 7 has a JSON string where a whole number belongs",
		edit(`"m": 64`, `"m": 6.4`):          "line 7 has a JSON number 6.4",
		edit(`"m": 64`, `"m": -64`):          "dgemm needs",
		edit(`"m": 64,`, ""):                 "dgemm needs",
		edit(`"m": 64`, `"m": 64, "M": 128`): `"M" is given twice`,
		edit(`"d"`, `"s"`):                   `"s" is given twice`,
		edit(`"itemM"`, `"item_m"`):          `unknown field "item_m"`,
		edit(`"d"`, `"sd"`):                  `precision "sd"`,
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSaveAndLoad(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	path := Path(folder, "../Sample(R) GPU", "gpu")
	if want := filepath.Join(folder, "sample-r-gpu-gpu.json"); path != want {
		t.Errorf("the path is %s, want %s", path, want)
	}
	if _, err := Load(path, sample.Device); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent profile gave %v", err)
	}
	if err := sample.Save(path); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(path, sample.Device); err != nil || !reflect.DeepEqual(got, sample) {
		t.Errorf("got %+v, %v", got, err)
	}
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
	if _, err := Load(path, "Other GPU"); err == nil {
		t.Error("loaded another device's profile")
	}
	if _, err := Load(folder, sample.Device); err == nil {
		t.Error("loaded a folder")
	}
}

func TestLinksAreKept(t *testing.T) {
	folder := t.TempDir()
	link, file := filepath.Join(folder, "link.json"), filepath.Join(folder, "site", "real.json")
	if err := errors.Join(os.Symlink("second.json", link), os.Symlink("site/real.json", filepath.Join(folder, "second.json"))); err != nil {
		t.Fatal(err)
	}
	setAside := func() error { _, err := SetAside(link); return err }
	// The first Save finds the links leading nowhere, and so does the last.
	if err := errors.Join(sample.Save(link), sample.Save(link), setAside(), sample.Save(link)); err != nil {
		t.Fatal(err)
	}
	if target, err := os.Readlink(link); target != "second.json" {
		t.Errorf("the link leads to %q: %v", target, err)
	}
	if files, _ := filepath.Glob(file + "*"); len(files) != 2 {
		t.Errorf("beside the real file are %v, want it and the one set aside", files)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(version1))
	f.Add([]byte(version2))
	f.Add([]byte(inUTF16(binary.LittleEndian, version1)))
	f.Add([]byte(`{"version":1,"device":"x","gemm":{},"a":[{"b":[]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Parse(data)
		if err != nil {
			return
		}
		var text bytes.Buffer
		if err := p.Write(&text); err != nil {
			t.Fatal(err)
		}
		if len(p.Costs) == 0 {
			p.Version, p.Costs = 1, nil
		} else {
			p.Version = Version
		}
		if again, err := Parse(text.Bytes()); err != nil || !reflect.DeepEqual(again, p) {
			t.Errorf("%+v was read back as %+v, %v", p, again, err)
		}
	})
}

// Package profile reads and writes the files in which `clblas tune` records
// the best kernel parameters for a device, and the planner's costs.
package profile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
)

// Version is the newest format. Every older one must stay readable.
const Version = 2

// Precisions are the keys of Profile.Gemm and Profile.Costs, in the order of view.Type.
const Precisions = "sdczh"

// A Profile is the content of a file.
type Profile struct {
	Version int               `json:"version"`
	Device  string            `json:"device"`
	Driver  string            `json:"driver,omitempty"` // only a record: a profile outlives an upgrade
	Gemm    map[string]Tiling `json:"gemm"`
	Costs   map[string]Costs  `json:"costs,omitempty"` // from version 2 on
}

// A Tiling has the fields of arch.Tiling, which says what they mean.
type Tiling struct {
	M     int64 `json:"m"`
	N     int64 `json:"n"`
	K     int64 `json:"k"`
	ItemM int64 `json:"itemM"`
	ItemN int64 `json:"itemN"`
}

func (b Tiling) String() string {
	return fmt.Sprintf("tile %d × %d × %d, item %d × %d", b.M, b.N, b.K, b.ItemM, b.ItemN)
}

// Parse reads a profile. Whether a device can use its values is for the package arch to say.
func Parse(data []byte) (*Profile, error) {
	data = toUTF8(data)
	// The version is judged first, since a newer format may differ in any way.
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, located(err, data)
	}
	switch {
	case head.Version > Version:
		return nil, fmt.Errorf("its format is version %d, and this library reads up to %d", head.Version, Version)
	case head.Version < 1:
		return nil, errors.New(`it has no "version"`)
	}
	if err := refuseRepeats(json.NewDecoder(bytes.NewReader(data))); err != nil {
		return nil, err
	}
	p, decoder := &Profile{}, json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(p); err != nil {
		return nil, located(err, data)
	}
	return p, p.validate()
}

func (p *Profile) validate() error {
	if p.Device == "" || p.Gemm == nil {
		return errors.New(`it must have a "device" and a "gemm"`)
	}
	for _, key := range slices.Sorted(maps.Keys(p.Gemm)) {
		if err := checkPrecision(key); err != nil {
			return err
		}
		if b := p.Gemm[key]; min(b.M, b.N, b.K, b.ItemM, b.ItemN) < 1 {
			return fmt.Errorf("%sgemm needs m, n, k, itemM and itemN, each at least 1", key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.Costs)) {
		if err := cmp.Or(checkPrecision(key), p.Costs[key].validate()); err != nil {
			return fmt.Errorf("the costs of %sgemm: %w", key, err)
		}
	}
	return nil
}

func checkPrecision(key string) error {
	if len(key) != 1 || !strings.Contains(Precisions, key) {
		return fmt.Errorf("the precision %q is not s, d, c, z or h", key)
	}
	return nil
}

// refuseRepeats walks one value. Of a key given twice the decoder would take
// the last, which need not be the one that was edited.
func refuseRepeats(d *json.Decoder) error {
	token, err := d.Token()
	if _, nested := token.(json.Delim); !nested {
		return err
	}
	seen := map[string]bool{}
	for err == nil && d.More() {
		if token == json.Delim('{') {
			key, _ := d.Token()
			name := strings.ToLower(fmt.Sprint(key))
			if seen[name] {
				return fmt.Errorf("%q is given twice", key)
			}
			seen[name] = true
		}
		err = refuseRepeats(d)
	}
	if err == nil {
		_, err = d.Token()
	}
	return err
}

// toUTF8 undoes what Windows editors and shells do to text.
func toUTF8(data []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(data) >= 2 && order.Uint16(data) == 0xFEFF {
			units := make([]uint16, len(data)/2)
			for i := range units {
				units[i] = order.Uint16(data[2*i:])
			}
			data = []byte(string(utf16.Decode(units)))
		}
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF"))
}

// located puts a decoder's error in the terms of the file.
func located(err error, data []byte) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not JSON: %w", line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kind := map[string]string{"int": "a whole number", "int64": "a whole number", "float64": "a number", "string": "a string"}[e.Type.String()]
		return fmt.Errorf("line %d has a JSON %s where %s belongs", line(e.Offset), e.Value, cmp.Or(kind, "an object"))
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

// Write writes the profile in the oldest format that holds it, so that older libraries can share the file.
func (p *Profile) Write(w io.Writer) error {
	current := *p
	if current.Version = Version; len(p.Costs) == 0 {
		current.Version = 1
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(current)
}

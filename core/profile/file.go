package profile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"clblas/core/settings"
)

const largestFile = 64 << 10

// Path returns the file for a device's kernels of one shape, "gpu" or "cpu".
// folder is the ProfilePath of the settings. If that is off, the path is "".
func Path(folder, device, shape string) string {
	if folder == settings.Off {
		return ""
	}
	words := strings.FieldsFunc(strings.ToLower(device), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	name := strings.Join(words, "-")
	return filepath.Join(folder, name[:min(len(name), 200)]+"-"+shape+".json")
}

// Load reads a device's profile. If there is none, the error is fs.ErrNotExist.
func Load(path, device string) (*Profile, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > largestFile {
		return nil, errors.New("it is not a plain file of at most 64 KiB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	p, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(p.Device) != device {
		return nil, fmt.Errorf("it is for %q, not %q", p.Device, device)
	}
	return p, nil
}

// Save replaces the file in one step, so that a program that is starting
// reads the old profile or the new. A symbolic link to the file is kept.
func (p *Profile) Save(path string) error {
	path = followLinks(path)
	draft, err := newDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	// Others may read it: a site can share one folder of profiles.
	if err := errors.Join(p.Write(draft), draft.Chmod(0o644), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// CanSave makes the folder, and says whether Save could write there.
func CanSave(path string) error {
	draft, err := newDraft(followLinks(path))
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// SetAside renames a profile that cannot be used, and returns its new name.
// A symbolic link to it is kept, for Save to write through.
func SetAside(path string) (string, error) {
	path = followLinks(path)
	aside := path + time.Now().Format(".20060102-150405")
	return aside, os.Rename(path, aside)
}

// followLinks returns the file that a path leads to, which need not exist yet.
func followLinks(path string) string {
	const mostLinks = 40 // a longer chain is a loop
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}

func newDraft(path string) (*os.File, error) {
	if path == "" {
		return nil, errors.New("profiles are off, or the user has no configuration folder")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return os.CreateTemp(filepath.Dir(path), ".draft")
}

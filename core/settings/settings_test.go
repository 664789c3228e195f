package settings

import (
	"reflect"
	"strings"
	"testing"
)

// readWith reads an environment that holds only a home folder and the assignments.
func readWith(t *testing.T, assignments ...string) *Settings {
	for _, name := range []string{"LOG", "SHAPE", "PORTABLE", "MATH", "RESIDUES", "CAPABILITY", "FALLBACK", "WORKSPACE_MB", "CACHE_PATH", "PROFILE_PATH"} {
		t.Setenv("CLBLAS_"+name, "")
	}
	for _, assignment := range append([]string{"HOME=/home/u", "XDG_CACHE_HOME=", "XDG_CONFIG_HOME="}, assignments...) {
		name, text, _ := strings.Cut(assignment, "=")
		t.Setenv(name, text)
	}
	return read()
}

func defaults() *Settings {
	return &Settings{WorkspaceBytes: -1, CachePath: "/home/u/.cache/clblas", ProfilePath: "/home/u/.config/clblas"}
}

func TestValuesAreUnderstood(t *testing.T) {
	for _, test := range []struct {
		name   string
		values []string
		effect func(*Settings)
	}{
		{"CLBLAS_LOG", []string{"", " ", "0", "OFF", "none"}, func(*Settings) {}},
		{"CLBLAS_LOG", []string{"error", " Error\n", "1", "on", "TRUE", "yes"}, func(s *Settings) { s.Log = LogErrors }},
		{"CLBLAS_LOG", []string{"debug", "\tDEBUG "}, func(s *Settings) { s.Log = LogEverything }},
		{"CLBLAS_SHAPE", []string{"gpu", " GPU "}, func(s *Settings) { s.Shape = "gpu" }},
		{"CLBLAS_MATH", []string{"Default"}, func(*Settings) {}},
		{"CLBLAS_MATH", []string{"strict", "STRICT "}, func(s *Settings) { s.Strict = true }},
		{"CLBLAS_PORTABLE", []string{"0", "no", "False"}, func(*Settings) {}},
		{"CLBLAS_PORTABLE", []string{"1", "On", "y", "enabled"}, func(s *Settings) { s.Portable = true }},
		{"CLBLAS_RESIDUES", []string{"on", " 1"}, func(s *Settings) { s.Residues = true }},
		{"CLBLAS_RESIDUES", []string{"off", "0"}, func(s *Settings) { s.NoResidues = true }},
		{"CLBLAS_CAPABILITY", []string{"off", "0"}, func(*Settings) {}},
		{"CLBLAS_CAPABILITY", []string{"8.6", "86", " SM_86"}, func(s *Settings) { s.Capability = 86 }},
		{"CLBLAS_CAPABILITY", []string{"12", "12.0", "120", "sm_120"}, func(s *Settings) { s.Capability = 120 }},
		{"CLBLAS_FALLBACK", []string{"off", "0"}, func(s *Settings) { s.NoFallback = true }},
		{"CLBLAS_WORKSPACE_MB", []string{"on"}, func(*Settings) {}},
		{"CLBLAS_WORKSPACE_MB", []string{"0", "off", "0G"}, func(s *Settings) { s.WorkspaceBytes = 0 }},
		{"CLBLAS_WORKSPACE_MB", []string{"1", "1M", "1024k", "1048576B"}, func(s *Settings) { s.WorkspaceBytes = 1 << 20 }},
		{"CLBLAS_WORKSPACE_MB", []string{"1536", "1.5G", " 1.5 GiB", "1536mb"}, func(s *Settings) { s.WorkspaceBytes = 3 << 29 }},
		{"CLBLAS_WORKSPACE_MB", []string{"99999999999999999999T"}, func(s *Settings) { s.WorkspaceBytes = 1 << 60 }},
		{"CLBLAS_CACHE_PATH", []string{"on", "1"}, func(*Settings) {}},
		{"CLBLAS_CACHE_PATH", []string{"off", "OFF", " off ", "0", "no"}, func(s *Settings) { s.CachePath = Off }},
		{"CLBLAS_CACHE_PATH", []string{"/My Cache", " /My Cache\n"}, func(s *Settings) { s.CachePath = "/My Cache" }},
		{"CLBLAS_PROFILE_PATH", []string{"Off"}, func(s *Settings) { s.ProfilePath = Off }},
		{"XDG_CACHE_HOME", []string{"relative"}, func(*Settings) {}},
		{"XDG_CACHE_HOME", []string{"/x"}, func(s *Settings) { s.CachePath = "/x/clblas" }},
		{"XDG_CONFIG_HOME", []string{"/x"}, func(s *Settings) { s.ProfilePath = "/x/clblas" }},
		{"HOME", []string{""}, func(s *Settings) { s.CachePath, s.ProfilePath = Off, Off }},
	} {
		for _, text := range test.values {
			want := defaults()
			test.effect(want)
			if got := readWith(t, test.name+"="+text); !reflect.DeepEqual(got, want) {
				t.Errorf("%s=%q gives %+v, want %+v", test.name, text, got, want)
			}
		}
	}
}

func TestOtherValuesAreNamedAndIgnored(t *testing.T) {
	for _, assignment := range []string{
		"CLBLAS_LOG=loud", "CLBLAS_LOG=errors!", "CLBLAS_SHAPE=round", "CLBLAS_MATH=1", "CLBLAS_PORTABLE=2", "CLBLAS_FALLBACK=o",
		"CLBLAS_RESIDUES=auto?", "CLBLAS_CAPABILITY=ampere", "CLBLAS_CAPABILITY=8.65", "CLBLAS_CAPABILITY=on", "CLBLAS_CAPABILITY=NaN",
		"CLBLAS_WORKSPACE_MB=-1", "CLBLAS_WORKSPACE_MB=G", "CLBLAS_WORKSPACE_MB=1e3", "CLBLAS_WORKSPACE_MB=1.2.3", "CLBLAS_WORKSPACE_MB=NaN",
	} {
		got := readWith(t, assignment)
		name, text, _ := strings.Cut(assignment, "=")
		if len(got.Ignored) != 1 || !strings.HasPrefix(got.Ignored[0], name+` = "`+text+`"`) {
			t.Errorf("%s is reported as %q", assignment, got.Ignored)
		}
		if got.Ignored = nil; !reflect.DeepEqual(got, defaults()) {
			t.Errorf("%s gives %+v", assignment, got)
		}
	}
}

func TestSettingsLastUntilReloadedOrForgotten(t *testing.T) {
	t.Cleanup(Forget)
	readWith(t, "CLBLAS_SHAPE=gpu")
	if first, second := Reload(), Reload(); first || second {
		t.Error("Reload reports a change where there was none")
	}
	t.Setenv("CLBLAS_SHAPE", "cpu")
	if Current().Shape != "gpu" {
		t.Error("the settings changed without Reload")
	}
	if !Reload() || Current().Shape != "cpu" {
		t.Error("Reload missed a change")
	}
	t.Setenv("CLBLAS_SHAPE", "")
	if Forget(); Current().Shape != "" {
		t.Error("the settings outlived Forget")
	}
}

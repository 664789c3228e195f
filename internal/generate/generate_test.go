package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const root = "../.."

func TestOutputsAreFresh(t *testing.T) {
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join(root, name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./internal/generate", name)
		}
	}
}

func TestUnknownDeclarationsStopGeneration(t *testing.T) {
	for declaration, want := range map[string]string{
		"clblasStatus clblasSnew(long N, CLBLAS_QUEUES);":                 `unknown type "long"`,
		"clblasStatus clblasSnew(size_t, CLBLAS_QUEUES);":                 "parameter 1 has no name",
		"clblasStatus clblasSnew(cl_mem X, size_t width, CLBLAS_QUEUES);": "unknown parameter width",
		"clblasStatus clblasSnew(size_t N, size_t offx, CLBLAS_QUEUES);":  "unknown parameter offx",
		"clblasStatus clblasQnew(size_t N, CLBLAS_QUEUES);":               "unknown precision",
	} {
		dir := t.TempDir()
		if err := os.CopyFS(filepath.Join(dir, "include"), os.DirFS(filepath.Join(root, "include"))); err != nil {
			t.Fatal(err)
		}
		header := "#include \"clBLAS.h\"\n" + declaration + "\n"
		if err := os.WriteFile(filepath.Join(dir, "include", "clBLAS-ext.h"), []byte(header), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := generate(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", declaration, err, want)
		}
	}
}

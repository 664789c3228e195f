package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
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

func TestAHeaderThatDisagreesStopsGeneration(t *testing.T) {
	const hscal = "clblasStatus clblasHscal("
	for _, test := range []struct{ hscal, added, want string }{
		{added: "clblasStatus clblasSnew(long N, CLBLAS_QUEUES);", want: `unknown type "long"`},
		{added: "clblasStatus clblasSnew(size_t, CLBLAS_QUEUES);", want: "parameter 1 has no name"},
		{added: "clblasStatus clblasSnew(size_t N, CLBLAS_QUEUES);", want: "clblasSnew disagrees with the table in internal/spec: it has no row"},
		{added: "clblasStatus clblasNew(cl_mem X, size_t width);", want: "unknown parameter width"},
		{hscal: "size_t M, cl_float alpha, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES", want: "size_t M, where the table has size_t n"},
		{hscal: "size_t N, cl_double alpha, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES", want: "the table has cl_float alpha"},
		{hscal: "size_t N, cl_float alpha, cl_mem X, size_t offx, CLBLAS_QUEUES", want: "parameter 5 is cl_uint numCommandQueues"},
		{hscal: "size_t N, cl_float alpha, cl_mem X, size_t offx, int incx, CLBLAS_QUEUES, int more", want: "nothing for the parameter more"},
		{hscal: "void", want: "has Hscal, which no header declares"},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "include", "clBLAS-ext.h")
		copyErr := os.CopyFS(filepath.Dir(path), os.DirFS(filepath.Join(root, "include")))
		header, readErr := os.ReadFile(path)
		if test.hscal != "" {
			header = regexp.MustCompile(regexp.QuoteMeta(hscal)+`[^)]*`).ReplaceAll(header, []byte(hscal+test.hscal))
		}
		if err := errors.Join(copyErr, readErr, os.WriteFile(path, append(header, test.added+"\n"...), 0o644)); err != nil {
			t.Fatal(err)
		}
		if _, err := generate(dir); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v gave %v", test, err)
		}
	}
}

package spec

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func call(t *testing.T, title string, m, n, k int) *Call {
	t.Helper()
	r, found := Find(title)
	if !found {
		t.Fatalf("there is no %s", title)
	}
	c := NewCall(r)
	c.M, c.N, c.K = m, n, k
	return &c
}

func TestFind(t *testing.T) {
	for title, want := range map[string]Precision{
		"hgemm": Half, "Dznrm2": DoubleComplex, "Csscal": Complex, "isamax": Single, "iZamax": DoubleComplex, "Drot": Double,
	} {
		if got := call(t, title, 0, 0, 0).Precision; got != want {
			t.Errorf("%s is in %c, want %c", title, got, want)
		}
	}
	if r, found := Find("Hsyrk"); found {
		t.Errorf("found %s", r.Title())
	}
}

func TestOperations(t *testing.T) {
	for title, want := range map[string]string{
		"Sgemm": "60 2.0*M*N*K", "Zgemm": "240 8.0*M*N*K", "Dtrsm": "12 1.0*M*N*M", "Ssbmv": "72 4.0*N*W", "Csscal": "6 2.0*N",
		"Dpotrs": "90 2.0*N*N*K",
	} {
		if count, formula := call(t, title, 2, 3, 5).Operations(); fmt.Sprint(count, " ", formula) != want {
			t.Errorf("%s: %g %s, want %s", title, count, formula, want)
		}
	}
	// These are the leading terms of the counts that LAPACK gives, for a tall matrix and a wide one.
	for title, want := range map[string]float64{"Dgetrf": 9*36 - 216.0/3, "Dgeqrf": 2*9*36 - 2*216.0/3} {
		for _, c := range []*Call{call(t, title, 9, 6, 0), call(t, title, 6, 9, 0)} {
			if count, _ := c.Operations(); math.Abs(count-want) > 1e-9 {
				t.Errorf("%s of %d by %d: %g, want %g", title, c.M, c.N, count, want)
			}
		}
	}
	lu := Call{Routine: Routine{Family: &Family{Flops: "1*M*N*N + -1/3*N*N*N"}}, M: 4, N: 3, Batch: 2}
	if count, _ := lu.Operations(); count != 54 {
		t.Errorf("a sum of products gave %g, want 54", count)
	}
	for _, r := range Routines {
		if count, _ := call(t, r.Title(), 5, 3, 2).Operations(); count < 0 {
			t.Errorf("%s has %g operations", r.Title(), count)
		}
	}
}

// The addresses are those of the storage schemes in the BLAS standard.
func TestAddresses(t *testing.T) {
	for _, test := range []struct {
		title           string
		rowMajor, lower bool
		want            []int
	}{
		{title: "Strsv", want: []int{0, 4, 5, 8, 9, 10}},
		{title: "Strsv", rowMajor: true, want: []int{0, 1, 2, 5, 6, 10}},
		{title: "Stbsv", want: []int{1, 4, 5, 8, 9}},
		{title: "Stbsv", lower: true, want: []int{0, 1, 4, 5, 8}},
		{title: "Stpsv", lower: true, want: []int{0, 1, 2, 3, 4, 5}},
		{title: "Stpsv", rowMajor: true, lower: true, want: []int{0, 1, 2, 3, 4, 5}},
	} {
		c := call(t, test.title, 0, 3, 1)
		c.RowMajor, c.Lower = test.rowMajor, test.lower
		a := Layout{Shape: c.Shapes()[0], Position: Position{LD: 4}}
		var got []int
		a.EachStored(func(i, j int) { got = append(got, a.Address(0, i, j)) })
		if !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestEncoding(t *testing.T) {
	for precision, want := range map[Precision]string{
		Half: "003e", Single: "0000c03f", Complex: "0000c03f000000c0", Double: "000000000000f83f", Index: "01000000",
	} {
		data := precision.Encode(1.5 - 2i)
		if got := fmt.Sprintf("%x", data); got != want || precision.Decode(data)[0] != precision.Round(1.5-2i) {
			t.Errorf("%c: %s, want %s", precision, got, want)
		}
	}
}

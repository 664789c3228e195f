package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"clblas/core/cl"
	"clblas/internal/client"
)

func mustParse(t *testing.T, text string) *Case {
	t.Helper()
	c, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// everyCase returns each routine in each precision with every choice of flags,
// and with sizes, steps and offsets that all differ.
func everyCase(t *testing.T) (cases []*Case) {
	t.Helper()
	values := map[string]string{
		"order": "{row,column}", "side": "{left,right}", "uplo": "{upper,lower}", "diag": "{unit,nonunit}",
		"alpha": "0.5+0.25i", "beta": "-0.25+0.5i", "band": "4", "kl": "3", "offa": "3", "offb": "1", "offc": "6",
		"offx": "5", "offy": "2", "lda": "41", "ldb": "43", "ldc": "47", "incx": "2", "incy": "-3",
	}
	for i := range routines {
		for prefix := range strings.FieldsSeq(routines[i].prefixes) {
			c := &Case{routine: &routines[i], precision: precisionOf(prefix)}
			pattern := prefix + c.family + []string{"", ":17", ":17x13", ":17x13x7"}[len(sizes[c.form])]
			switch {
			case c.form == rank && c.hermitian():
				pattern += ":{N,C}"
			case c.form == rank:
				pattern += ":{N,T}"
			case c.transpositions() > 0:
				pattern += ":" + strings.Repeat("{N,T,C}", c.transpositions())
			}
			for _, key := range c.keys() {
				if value, ok := values[key]; ok {
					pattern += ":" + key + "=" + value
				}
			}
			for _, text := range expandBraces([]string{pattern}) {
				if cases = append(cases, mustParse(t, text)); slices.Contains(c.keys(), "batch") {
					cases = append(cases, mustParse(t, text+":batch=3"))
				}
			}
		}
	}
	return cases
}

func TestArguments(t *testing.T) {
	// Each buffer shows as 100 plus its slot.
	for text, want := range map[string]string{
		"sgemm:4x5x6:NT":                "Sgemm 1 0 1 4 5 6 (1+0i) 100 0 4 101 0 5 (0+0i) 102 0 4",
		"dgemm:4x5x6:order=row:off=2":   "Dgemm 0 0 0 4 5 6 (1+0i) 100 2 6 101 2 5 (0+0i) 102 2 5",
		"hgemm:2^2:batch=9:ldb=5":       "HgemmStridedBatched 1 0 0 4 4 4 (1+0i) 100 0 4 16 101 0 5 20 (0+0i) 102 0 4 16 9",
		"ztrsm:3x7:C:side=right":        "Ztrsm 1 1 1 2 1 3 7 (1+0i) 100 0 7 101 0 3",
		"cherk:3x7:C:alpha=2-3i":        "Cherk 1 1 2 3 7 (2+0i) 100 0 7 (0+0i) 101 0 3",
		"sgbmv:9x8:kl=1:ku=2:incy=-2":   "Sgbmv 1 0 9 8 1 2 (1+0i) 100 0 4 101 0 1 (0+0i) 102 0 -2",
		"dtpmv:5:uplo=upper:diag=unit":  "Dtpmv 1 0 0 0 5 100 0 101 0 1 <nil>",
		"izamax:8":                      "iZamax 8 100 0 101 0 1 <nil>",
		"csscal:8":                      "Csscal 8 (-1+0i) 100 0 1",
		"Zaxpy:2^10:ALPHA=2-3i:offy=11": "Zaxpy 1024 (2-3i) 100 0 1 101 11 1",
	} {
		c := mustParse(t, text)
		args := c.clblasArguments(func(o *operand) uintptr { return uintptr(100 + o.slot) })
		if got := strings.TrimSpace(c.title() + " " + fmt.Sprintln(args...)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestEveryRoutineMatchesTheHeader(t *testing.T) {
	untimed := map[string][]client.Param{}
	for _, f := range client.Functions {
		if n := len(f.Params) - 5; n > 0 && f.Params[n].Name == "numCommandQueues" && !strings.HasSuffix(f.Name, "_ptr") {
			untimed[f.Name] = f.Params[:n]
		}
	}
	all := maps.Clone(untimed)
	for _, c := range everyCase(t) {
		name := "clblas" + c.title()
		delete(untimed, name)
		matches := func(arg any, p client.Param) bool {
			_, isMem := arg.(cl.Mem)
			_, isScalar := arg.(complex128)
			return (isMem || arg == nil) == (p.Kind == client.Mem) && isScalar == (p.Kind >= client.Float && p.Kind <= client.Double2)
		}
		if args := c.clblasArguments(func(*operand) uintptr { return 1 }); !slices.EqualFunc(args, all[name], matches) {
			t.Fatalf("%s passes %v for %v", c.Text, args, all[name])
		}
	}
	for name := range untimed {
		t.Errorf("no case can time %s", name)
	}
}

func TestBadCases(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "no routine or suite",
		"sgem:4":               `no routine or suite is called "sgem"`,
		"hsyrk:4":              "no routine",
		"sgemm":                "sgemm:MxNxK",
		"sgemm:4x4":            "sgemm:MxNxK",
		"sgemm:4x0x4":          "size n",
		"saxpy:2^31":           "from 1 to 2147483647",
		"saxpy:2^64":           "from 1 to",
		"saxpy:2^-1":           "from 1 to",
		"sgemm:4:T":            "takes 2 of the letters",
		"sgemm:4:side=left":    `no setting "side"; it has: order, alpha`,
		"sgemm:4:order=x":      "row or column",
		"sgemm:4:alpha=x":      "not a number",
		"sgemm:4x4x16:TN:ld=4": "lda is 4, but must be at least 16",
		"sgbmv:99:lda=32":      "at least 33",
		"cherk:4:T":            "transposition T",
		"csyrk:4:C":            "transposition C",
		"sgemm:2^30:batch=8":   "larger than any device",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestWork(t *testing.T) {
	for text, want := range map[string]float64{
		"sgemm:2x3x5": 60, "zgemm:2x3x5:batch=10": 2400, "dtrsm:2x3": 12, "dtrsm:2x3:side=right": 18, "ssyrk:3x5": 45,
		"saxpy:10": 120, "zcopy:10": 320, "sgemv:3x5": 4 * (15 + 5 + 3), "sgemv:3x5:beta=1": 4 * (15 + 5 + 6),
		"dsymv:4": 8 * (10 + 4 + 4), "sger:3x5": 4 * (30 + 3 + 5), "hdot:10": 44,
	} {
		if got, _ := mustParse(t, text).work(); got != want {
			t.Errorf("%s: %g, want %g", text, got, want)
		}
	}
}

func TestExpand(t *testing.T) {
	for _, suite := range Suites {
		if cases, err := Expand([]string{suite.Name}); err != nil || suite.Name == "table" && len(cases) != 25 {
			t.Errorf("%s: %d cases, %v", suite.Name, len(cases), err)
		}
	}
	want := []string{"sgemm:1", "sgemm:2", "dgemm:1", "dgemm:2", "{"}
	if got := expandBraces([]string{"{s,d}gemm:{1,2}", "{"}); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCompose(t *testing.T) {
	for family, want := range map[string]string{
		"gemm": "cgemm:2x3x4:TN:lda=9", "gemv": "cgemv:2x3:T:lda=9", "symm": "csymm:2x3:side=right:lda=9",
		"nrm2": "scnrm2:3", "rotg": "crotg",
	} {
		c, err := Compose(Values{family, 'c', 2, 3, 4, "TN", map[string]string{"lda": "9", "side": "right"}})
		if err != nil || c.Text != want {
			t.Errorf("%s: %+v, %v", family, c, err)
		}
	}
}

package bench

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"clblas/internal/spec"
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
		"alpha": "0.5", "beta": "-0.25", "batch": "3", "band": "4", "kl": "3", "offa": "3", "offb": "1", "offc": "6",
		"offx": "5", "offy": "2", "lda": "41", "ldb": "43", "ldc": "47", "incx": "2", "incy": "-3",
	}
	for _, r := range spec.Routines {
		c := newCase(r)
		pattern := r.Title() + []string{"", ":17", ":17x13", ":17x13x7"}[len(c.sizes())]
		if flags := len(c.Names(spec.TransposeFlag)); flags > 0 {
			letters := strings.NewReplacer("[", "{", " ", ",", "]", "}").Replace(fmt.Sprint(r.Transposes()))
			pattern += ":" + strings.Repeat(letters, flags)
		}
		for _, key := range c.keys() {
			value := values[key]
			if (key == "alpha" || key == "beta") && c.Param(key).Type(c.Precision).IsComplex() {
				value += "+0.375i"
			}
			if value != "" && (key != "batch" || c.Takes("batch")) {
				pattern += ":" + key + "=" + value
			}
		}
		for _, text := range expandBraces([]string{pattern}) {
			cases = append(cases, mustParse(t, text))
		}
	}
	return cases
}

func TestArguments(t *testing.T) {
	// Each buffer shows as 100 plus its number.
	for text, want := range map[string]string{
		"sgemm:4x5x6:NT":                "Sgemm 1 0 1 4 5 6 (1+0i) 100 0 4 101 0 5 (0+0i) 102 0 4",
		"dgemm:4x5x6:order=row:off=2":   "Dgemm 0 0 0 4 5 6 (1+0i) 100 2 6 101 2 5 (0+0i) 102 2 5",
		"hgemm:2^2:batch=9:ldb=5":       "HgemmStridedBatched 1 0 0 4 4 4 (1+0i) 100 0 4 16 101 0 5 20 (0+0i) 102 0 4 16 9",
		"ztrsm:3x7:C:side=right":        "Ztrsm 1 1 1 2 1 3 7 (1+0i) 100 0 7 101 0 3",
		"cherk:3x7:C:alpha=2":           "Cherk 1 1 2 3 7 (2+0i) 100 0 7 (0+0i) 101 0 3",
		"sgbmv:9x8:kl=1:ku=2:incy=-2":   "Sgbmv 1 0 9 8 1 2 (1+0i) 100 0 4 101 0 1 (0+0i) 102 0 -2",
		"dtpmv:5:uplo=upper:diag=unit":  "Dtpmv 1 0 0 0 5 100 0 101 0 1 <nil>",
		"izamax:8":                      "iZamax 8 101 0 100 0 1 <nil>",
		"csscal:8":                      "Csscal 8 (-1+0i) 100 0 1",
		"Zaxpy:2^10:ALPHA=2-3i:offy=11": "Zaxpy 1024 (2-3i) 100 0 1 101 11 1",
	} {
		c := mustParse(t, text)
		args := c.Flatten(func(a spec.Argument) any { return 100 + a.Layout.Buffer })
		if got := strings.TrimSpace(c.Title() + " " + fmt.Sprintln(args...)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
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
		"sgemm:4:data=x":       "uniform, normal or spread",
		"sgemm:4:alpha=x":      "not a number",
		"sgemm:8:alpha=2i":     "is complex",
		"cherk:8:alpha=1+1i":   "is complex",
		"zher2k:8:beta=1i":     "is complex",
		"csscal:8:alpha=1i":    "is complex",
		"dgemm:8:alpha=nan":    "not finite",
		"zgemm:8:beta=1-infi":  "not finite",
		"sgemm:8:beta=1e39":    "not finite",
		"sgemm:8:alpha=1e-60":  "would be 0",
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
		"sgeam:3x5:TN": 4 * 30, "sgeam:3x5:beta=1": 4 * 45, "hdconvert:3x5": 10 * 15,
	} {
		if got, _ := mustParse(t, text).work(); got != want {
			t.Errorf("%s: %g, want %g", text, got, want)
		}
	}
}

func TestExpand(t *testing.T) {
	for _, suite := range Suites {
		if cases, err := Expand([]string{suite.Name}, 1); err != nil || len(cases) == 0 || suite.Name == "table" && len(cases) != 25 {
			t.Errorf("%s: %d cases, %v", suite.Name, len(cases), err)
		}
	}
	want := []string{"sgemm:1", "sgemm:2", "dgemm:1", "dgemm:2", "{"}
	if got := expandBraces([]string{"{s,d}gemm:{1,2}", "{"}); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTheSurveyOfASeedNeverChanges(t *testing.T) {
	digest := sha256.Sum256([]byte(strings.Join(survey(1), "\n") + "\n"))
	if got := fmt.Sprintf("%x", digest[:8]); got != "3ca29289cfce52c3" {
		t.Errorf("seed 1 has the digest %s, so figures that were published for it no longer hold", got)
	}
	cases, err := Expand([]string{Survey}, 2, 3)
	if err != nil || len(cases) != 440 || slices.Equal(survey(2), survey(3)) {
		t.Errorf("two seeds gave %d cases, %v", len(cases), err)
	}
}

func TestCompose(t *testing.T) {
	for family, want := range map[string]string{
		"gemm": "cgemm:2x3x4:TN:lda=9", "gemv": "cgemv:2x3:T:lda=9", "symm": "csymm:2x3:side=right:lda=9",
		"nrm2": "scnrm2:3", "rotg": "crotg",
	} {
		c, err := Compose(Values{
			Family: family, Precision: "c", M: 2, N: 3, K: 4, Transpositions: "TN", Settings: map[string]string{"lda": "9", "side": "right"},
		})
		if err != nil || c.Text != want {
			t.Errorf("%s: %+v, %v", family, c, err)
		}
	}
}

package bench

import (
	"encoding/xml"
	"io"
	"reflect"
	"strings"
	"testing"
)

func sampleReport() *Report {
	return &Report{
		Heading: Heading{Device: "A <card>", Libraries: []Library{{Name: "clBLAS"}, {Name: "cuBLAS", About: "13.0.0", Peer: true}}},
		Results: []Result{
			result("sgemm:256", 0.032, 1e-5, 8e-5), result("sgemm:64", 0.0005, 4e-6, 2e-6),
			{Case: "dgemm:64", Unit: "GFLOP/s", Timings: []Timing{{Library: "clBLAS", Error: "no fp64"}, {Library: "cuBLAS"}}},
		},
	}
}

func result(name string, work, ours, theirs float64) Result {
	return Result{Case: name, Unit: "GFLOP/s", Timings: []Timing{
		{Library: "clBLAS", Seconds: ours, Rate: work / ours}, {Library: "cuBLAS", Seconds: theirs, Rate: work / theirs},
	}}
}

// sampleSurvey has the ratios 8, 0.5, 0.25, 0.8 and 2. Of the three losses, one is within 3 µs.
func sampleSurvey(t *testing.T) *Report {
	t.Helper()
	report, other := sampleReport(), sampleReport()
	report.Seeds, other.Seeds = []uint32{1}, []uint32{2}
	other.Results = []Result{result("hgemm:99", 1, 4e-4, 1e-4), result("dsymv:99", 1, 1e-4, 8e-5), result("chemv:1000", 1, 1e-3, 2e-3)}
	if err := report.Pool(other); err != nil {
		t.Fatal(err)
	}
	if other.Device = "another"; report.Pool(other) == nil {
		t.Error("pooled two devices")
	}
	return report
}

func printed(t *testing.T, r *Report, printer func(w io.Writer) Printer) string {
	t.Helper()
	var text strings.Builder
	if err := r.Print(printer(&text)); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestText(t *testing.T) {
	const want = `Device: A <card>
cuBLAS: 13.0.0

Case       clBLAS µs          Rate  cuBLAS µs  × cuBLAS
sgemm:256       10.0  3.20 TFLOP/s       80.0      8.00
sgemm:64        4.00   125 GFLOP/s       2.00     0.500
dgemm:64      failed             -          -         -
  clBLAS: no fp64

clBLAS is 2.00 × cuBLAS (geometric mean of 2 cases); lowest 0.500 ×, in sgemm:64
The median is 4.25 ×, and clBLAS is the faster in 50% of the cases
Slow cases, which take longer than cuBLAS's time / 0.85 + 3 µs: 0
`
	if got := printed(t, sampleReport(), NewText); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestMarkdown(t *testing.T) {
	const want = "| × cuBLAS |\n|---|--:|--:|--:|--:|\n| sgemm:256 | 10.0 | 3.20 TFLOP/s | 80.0 | 8.00 |\n"
	if got := printed(t, sampleReport(), NewMarkdown); !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestSummaryOfASurvey(t *testing.T) {
	const want = `- clBLAS is 1.10 × cuBLAS (geometric mean of 5 cases); lowest 0.250 ×, in hgemm:99
- The median is 0.800 ×, and clBLAS is the faster in 40% of the cases
- Slow cases, which take longer than cuBLAS's time / 0.85 + 3 µs: 2

| Family | Cases | Geometric mean | Median | Won | Slow | Lowest |
|---|--:|--:|--:|--:|--:|--:|
| Hgemm | 1 | 0.250 | 0.250 | 0% | 1 | 0.250 |
| gemm | 2 | 2.00 | 4.25 | 50% | 0 | 0.500 |
| symv, hemv below 1000 | 1 | 0.800 | 0.800 | 0% | 1 | 0.800 |
| symv, hemv from 1000 | 1 | 2.00 | 2.00 | 100% | 0 | 2.00 |
`
	if got := printed(t, sampleSurvey(t), NewMarkdown); !strings.HasSuffix(got, want) || !strings.Contains(got, "survey: 1 2\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestPlotOfASurvey(t *testing.T) {
	var text strings.Builder
	if err := sampleSurvey(t).Plot(&text); err != nil {
		t.Fatal(err)
	}
	var drawing struct {
		Paths []struct {
			Path  string `xml:"d,attr"`
			Title string `xml:"title"`
		} `xml:"path"`
	}
	if err := xml.Unmarshal([]byte(text.String()), &drawing); err != nil {
		t.Fatal(err)
	}
	at := map[string]string{}
	for _, p := range drawing.Paths {
		at[p.Title], _, _ = strings.Cut(p.Path, "m")
	}
	// The axes run from 1 µs to 10 ms, and from 0.25 to 8.
	if at["sgemm:256: 8.00"] != "M225.5 56.0" || at["chemv:1000: 2.00"] != "M548.5 205.6" {
		t.Errorf("the marks are at %v", at)
	}
}

func TestJSONIsReadBack(t *testing.T) {
	text := printed(t, sampleReport(), NewJSON)
	if got, err := ReadReport(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, sampleReport()) {
		t.Errorf("got %+v, %v", got, err)
	}
	heading, _, _ := strings.Cut(text, "\n")
	for _, bad := range []string{"", "{}", heading + `{"case":"sgemm:1"}`, heading + "{"} {
		if _, err := ReadReport(strings.NewReader(bad)); err == nil {
			t.Errorf("accepted %q", bad)
		}
	}
}

func TestPlot(t *testing.T) {
	var text strings.Builder
	report := sampleReport()
	if err := report.Plot(&text); err != nil {
		t.Fatal(err)
	}
	var drawing struct {
		Lines []struct {
			Points string `xml:"points,attr"`
		} `xml:"g>polyline"`
	}
	// The axes run from 64 to 256, and from 0 to 3500.
	if err := xml.Unmarshal([]byte(text.String()), &drawing); err != nil ||
		len(drawing.Lines) != 2 || drawing.Lines[1].Points != "52.0,257.5 420.0,48.4" {
		t.Errorf("got %+v, %v", drawing, err)
	}
	if report.Results = report.Results[1:]; report.Plot(&text) == nil {
		t.Error("plotted cases of one size")
	}
}

package bench

import (
	"encoding/xml"
	"io"
	"reflect"
	"strings"
	"testing"
)

func sampleReport() *Report {
	result := func(name string, work, ours, theirs float64) Result {
		return Result{name, "GFLOP/s", []Timing{{"clBLAS", ours, work / ours, ""}, {"cuBLAS", theirs, work / theirs, ""}}}
	}
	return &Report{
		Heading{"A <card>", []Library{{Name: "clBLAS"}, {"cuBLAS", "13.0.0", true}}},
		[]Result{
			result("sgemm:256", 0.032, 1e-5, 8e-5), result("sgemm:64", 0.0005, 4e-6, 2e-6),
			{"dgemm:64", "GFLOP/s", []Timing{{Library: "clBLAS", Error: "no fp64"}, {Library: "cuBLAS"}}},
		},
	}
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

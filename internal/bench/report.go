package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Heading opens a report.
type Heading struct {
	Device    string    `json:"device"`
	Libraries []Library `json:"libraries"`
	Seeds     []uint32  `json:"seeds,omitempty"` // of the survey, if it ran
}

// A Report is a run's results so far.
type Report struct {
	Heading
	Results []Result
}

// Pool adds the results of another run of the same libraries on the same device.
func (r *Report) Pool(other *Report) error {
	sameName := func(a, b Library) bool { return a.Name == b.Name }
	if other.Device != r.Device || !slices.EqualFunc(other.Libraries, r.Libraries, sameName) {
		return errors.New("its device or its libraries are not those of the first file")
	}
	r.Seeds, r.Results = append(r.Seeds, other.Seeds...), append(r.Results, other.Results...)
	return nil
}

// A Printer writes a report piece by piece, so that each row is out as soon
// as it is measured, and a run that is cut short loses nothing.
type Printer interface {
	Begin(heading Heading, cases []string) error
	Row(result Result) error
	End(comparisons []Comparison) error
}

// Print writes a finished report.
func (r *Report) Print(to Printer) error {
	var cases []string
	for _, result := range r.Results {
		cases = append(cases, result.Case)
	}
	err := to.Begin(r.Heading, cases)
	for _, result := range r.Results {
		err = errors.Join(err, to.Row(result))
	}
	return errors.Join(err, to.End(r.Comparisons()))
}

type jsonPrinter struct{ *json.Encoder }

// NewJSON returns a Printer of JSON Lines: the heading, each result, and a summary.
func NewJSON(w io.Writer) Printer { return jsonPrinter{json.NewEncoder(w)} }

func (p jsonPrinter) Begin(heading Heading, _ []string) error { return p.Encode(heading) }

func (p jsonPrinter) Row(result Result) error { return p.Encode(result) }

func (p jsonPrinter) End(comparisons []Comparison) error {
	return p.Encode(map[string]any{"summary": comparisons})
}

// ReadReport reads what NewJSON's printer wrote, with or without the summary.
func ReadReport(from io.Reader) (*Report, error) {
	decoder, report := json.NewDecoder(from), &Report{}
	if err := decoder.Decode(&report.Heading); err != nil || len(report.Libraries) == 0 {
		return nil, errors.New("it does not begin with the heading that bench --json prints")
	}
	for decoder.More() {
		var result Result
		if err := decoder.Decode(&result); err != nil {
			return nil, fmt.Errorf("result %d: %w", len(report.Results)+1, err)
		}
		if result.Case == "" {
			continue
		}
		matches := func(t Timing, l Library) bool { return t.Library == l.Name && t.Seconds >= 0 && t.Rate >= 0 }
		if !slices.EqualFunc(result.Timings, report.Libraries, matches) {
			return nil, fmt.Errorf("the timings of %s do not match the heading", result.Case)
		}
		report.Results = append(report.Results, result)
	}
	return report, nil
}

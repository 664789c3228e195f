package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// A Heading opens a report.
type Heading struct {
	Device    string    `json:"device"`
	Libraries []Library `json:"libraries"`
}

// A Report is a run's results so far.
type Report struct {
	Heading
	Results []Result
}

// A Comparison sums up the speed of one of our modes over that of a peer, on
// the cases that both ran. Above 1, ours is the faster.
type Comparison struct {
	Library       string  `json:"library"`
	Peer          string  `json:"peer"`
	Cases         int     `json:"cases"`
	GeometricMean float64 `json:"geometricMean"`
	Lowest        float64 `json:"lowest"`
	LowestCase    string  `json:"lowestCase"`
}

// A pair is the positions, among the libraries, of one of our modes and a peer.
type pair struct{ ours, peer int }

func (h *Heading) pairs() (pairs []pair) {
	for peer, p := range h.Libraries {
		for ours, o := range h.Libraries {
			if p.Peer && !o.Peer {
				pairs = append(pairs, pair{ours, peer})
			}
		}
	}
	return pairs
}

// ratio is 0 unless both libraries ran the case.
func (r *Result) ratio(p pair) float64 {
	if r.Timings[p.ours].Seconds == 0 {
		return 0
	}
	return r.Timings[p.peer].Seconds / r.Timings[p.ours].Seconds
}

// Comparisons returns one entry for each pair of libraries with a case in common.
func (r *Report) Comparisons() []Comparison {
	list := []Comparison{}
	for _, p := range r.pairs() {
		c := Comparison{Library: r.Libraries[p.ours].Name, Peer: r.Libraries[p.peer].Name, Lowest: math.Inf(1)}
		logs := 0.0
		for _, result := range r.Results {
			ratio := result.ratio(p)
			if ratio == 0 {
				continue
			}
			c.Cases, logs = c.Cases+1, logs+math.Log(ratio)
			if ratio < c.Lowest {
				c.Lowest, c.LowestCase = ratio, result.Case
			}
		}
		if c.Cases > 0 {
			c.GeometricMean = math.Exp(logs / float64(c.Cases))
			list = append(list, c)
		}
	}
	return list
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

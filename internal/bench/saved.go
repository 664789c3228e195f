package bench

import (
	"fmt"
	"slices"
)

// A savedRun stands in for libraries that an earlier run timed, so that they need not run again.
type savedRun struct {
	libraries []Library
	results   []Result
	columns   []int // for each library, its position among a result's timings
}

// AddSaved shows each library of an earlier run on the same device as a peer.
func (s *Rig) AddSaved(report *Report, path string) error {
	if report.Device != s.Device() {
		return fmt.Errorf("%s was measured on %s, and this is %s", path, report.Device, s.Device())
	}
	s.saved = savedRun{results: report.Results}
	for _, wasPeer := range []bool{true, false} { // a plot is drawn beside the first
		for i, l := range report.Libraries {
			if l.Peer == wasPeer {
				s.saved.libraries = append(s.saved.libraries, Library{Name: "saved " + l.Name, About: "from " + path, Peer: true})
				s.saved.columns = append(s.saved.columns, i)
			}
		}
	}
	return nil
}

// timings has no time for a library in which the case failed or did not run.
func (r *savedRun) timings(c *Case) (timings []Timing) {
	row := slices.IndexFunc(r.results, func(result Result) bool { return result.Case == c.Text })
	for i, l := range r.libraries {
		timing := Timing{Library: l.Name}
		if row >= 0 {
			saved := r.results[row].Timings[r.columns[i]]
			timing.Seconds, timing.Rate = saved.Seconds, saved.Rate
		}
		timings = append(timings, timing)
	}
	return timings
}

package bench

import (
	"cmp"
	"math"
	"slices"
)

// A case is slow if it takes longer than the peer's time over slowRatio, plus slowSeconds. The
// seconds forgive the smallest calls, whose time is the driver's cost of a launch.
const slowRatio, slowSeconds = 0.85, 3e-6

// worstShown is how many of the lowest ratios a summary lists.
const worstShown = 10

// A Comparison sums up the speed of one of our modes over that of a peer, on
// the cases that both ran. Above 1, ours is the faster.
type Comparison struct {
	Library string `json:"library"`
	Peer    string `json:"peer"`
	Statistics
	Worst    []Ratio            `json:"worst"`
	Families []FamilyStatistics `json:"families"`
}

// Statistics describe the ratios of some cases.
type Statistics struct {
	Cases         int     `json:"cases"`
	GeometricMean float64 `json:"geometricMean"`
	Median        float64 `json:"median"`
	Won           float64 `json:"won"`  // the share of cases with a ratio above 1
	Slow          int     `json:"slow"` // the number of slow cases
	Lowest        float64 `json:"lowest"`
	LowestCase    string  `json:"lowestCase"`
}

// FamilyStatistics are those of related routines.
type FamilyStatistics struct {
	Family string `json:"family"`
	Statistics
}

// A Ratio is the peer's time for a case over ours.
type Ratio struct {
	Case        string  `json:"case"`
	Ratio       float64 `json:"ratio"`
	Seconds     float64 `json:"seconds"`
	PeerSeconds float64 `json:"peerSeconds"`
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

// ratios returns the cases that both libraries ran, the lowest first.
func (r *Report) ratios(p pair) (ratios []Ratio) {
	for _, result := range r.Results {
		if ratio := result.ratio(p); ratio > 0 {
			ratios = append(ratios, Ratio{
				Case: result.Case, Ratio: ratio, Seconds: result.Timings[p.ours].Seconds, PeerSeconds: result.Timings[p.peer].Seconds,
			})
		}
	}
	slices.SortStableFunc(ratios, func(a, b Ratio) int { return cmp.Compare(a.Ratio, b.Ratio) })
	return ratios
}

// Comparisons returns one entry for each pair of libraries with a case in common.
func (r *Report) Comparisons() []Comparison {
	list := []Comparison{}
	for _, p := range r.pairs() {
		ratios := r.ratios(p)
		if len(ratios) == 0 {
			continue
		}
		c := Comparison{
			Library: r.Libraries[p.ours].Name, Peer: r.Libraries[p.peer].Name,
			Statistics: statistics(ratios), Worst: ratios[:min(worstShown, len(ratios))],
		}
		for _, f := range byFamily(ratios) {
			c.Families = append(c.Families, FamilyStatistics{f.title, statistics(f.ratios)})
		}
		list = append(list, c)
	}
	return list
}

// statistics takes ratios that are sorted.
func statistics(ratios []Ratio) Statistics {
	s := Statistics{Cases: len(ratios), Lowest: ratios[0].Ratio, LowestCase: ratios[0].Case}
	var values []float64
	var logs float64
	for _, r := range ratios {
		values, logs = append(values, r.Ratio), logs+math.Log(r.Ratio)
		if r.Ratio > 1 {
			s.Won++
		}
		if r.Seconds > r.PeerSeconds/slowRatio+slowSeconds {
			s.Slow++
		}
	}
	s.GeometricMean, s.Median, s.Won = math.Exp(logs/float64(s.Cases)), median(values), s.Won/float64(s.Cases)
	return s
}

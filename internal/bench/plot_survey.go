package bench

import (
	"errors"
	"fmt"
	"html"
	"math"
)

// The layout of a survey's plot, in pixels. The legend is to the right of the frame.
const (
	surveyWidth, surveyHeight = 910, 480
	surveyLeft, surveyRight   = 64, 710
	surveyTop, surveyBottom   = 56, 430
)

// markers are paths around a point. With the colours, they tell every family apart.
var markers = []string{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m0-4.5l4.5 8h-9z", "m-3-3h6v6h-6z"}

// plotSurvey draws each case's ratio against our time, for our first mode and the first peer.
func (r *Report) plotSurvey(s *svg) error {
	pairs := r.pairs()
	if len(pairs) == 0 || len(r.ratios(pairs[0])) == 0 {
		return errors.New("nothing to plot: a survey is drawn beside a peer")
	}
	ours, peer, ratios := r.Libraries[pairs[0].ours].Name, r.Libraries[pairs[0].peer].Name, r.ratios(pairs[0])
	s.begin(surveyWidth, surveyHeight)
	s.text(surveyLeft, 22, "start", r.Device)
	s.text(surveyLeft, 42, "start", fmt.Sprintf("The speed of %s over that of %s, in %d cases", ours, peer, len(ratios)))
	s.text((surveyLeft+surveyRight)/2, surveyBottom+38, "middle", "time of a call to "+ours)
	x, y := drawTimeAxis(s, ratios), drawRatioAxis(s, ratios)
	for i, f := range byFamily(ratios) {
		mark := func(x, y float64, title string) {
			s.add(`<path d="M%.1f %.1f%s" fill="%s" fill-opacity="0.8"><title>%s</title></path>`,
				x, y, markers[i/len(colours)%len(markers)], colours[i%len(colours)], html.EscapeString(title))
		}
		legend := float64(surveyTop + 6 + 20*i)
		mark(surveyRight+24, legend, f.title)
		s.text(surveyRight+36, legend+4, "start", f.title)
		for _, ratio := range f.ratios {
			mark(x(ratio.Seconds), y(ratio.Ratio), ratio.Case+": "+figure(ratio.Ratio))
		}
	}
	return nil
}

// drawTimeAxis has a line at each power of ten, and returns the position of a time.
func drawTimeAxis(s *svg, ratios []Ratio) func(seconds float64) float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range ratios {
		power := math.Floor(math.Log10(r.Seconds))
		low, high = min(low, power), max(high, power+1)
	}
	x := func(seconds float64) float64 {
		return surveyLeft + (surveyRight-surveyLeft)*(math.Log10(seconds)-low)/(high-low)
	}
	for power := low; power <= high; power++ {
		label := fmt.Sprintf("%g ms", math.Pow(10, power+3))
		if power < -3 {
			label = fmt.Sprintf("%g µs", math.Pow(10, power+6))
		}
		at := x(math.Pow(10, power))
		s.add(`<path d="M%.1f %dV%d" stroke="#ddd"/>`, at, surveyTop, surveyBottom)
		s.text(at, surveyBottom+18, "middle", label)
	}
	return x
}

// drawRatioAxis has a line at each power of two, darker at 1, and returns the position of a ratio.
func drawRatioAxis(s *svg, sorted []Ratio) func(ratio float64) float64 {
	low := min(-1, math.Floor(math.Log2(sorted[0].Ratio)))
	high := max(1, math.Ceil(math.Log2(sorted[len(sorted)-1].Ratio)))
	y := func(ratio float64) float64 {
		return surveyBottom - (surveyBottom-surveyTop)*(math.Log2(ratio)-low)/(high-low)
	}
	for power := low; power <= high; power++ {
		ratio, colour := math.Exp2(power), "#ddd"
		if power == 0 {
			colour = "#333"
		}
		s.add(`<path d="M%d %.1fH%d" stroke="%s"/>`, surveyLeft, y(ratio), surveyRight, colour)
		s.text(surveyLeft-6, y(ratio)+4, "end", fmt.Sprintf("%.3g ×", ratio))
	}
	return y
}

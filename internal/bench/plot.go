package bench

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
)

// The layout of the plot, in pixels.
const (
	panelWidth, panelHeight = 440, 310
	panelsAcross            = 2
	headerHeight            = 56
	plotLeft, plotRight     = 52, panelWidth - 20
	plotTop, plotBottom     = 28, panelHeight - 44
)

// Okabe and Ito's palette, which readers with colour blindness can tell apart.
var colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}

// A panel holds the results of cases that differ only in size.
type panel struct {
	title  string
	points []point
}

type point struct {
	size float64
	Result
}

// Plot draws the report as SVG: a survey as ratios, and anything else as rates.
func (r *Report) Plot(w io.Writer) error {
	var s svg
	draw := r.plotRates
	if len(r.Seeds) > 0 {
		draw = r.plotSurvey
	}
	if err := draw(&s); err != nil {
		return err
	}
	_, err := io.WriteString(w, s.String()+"</svg>\n")
	return err
}

// plotRates draws rate against size, with a panel for each kind of case that was run at several
// sizes. The size of a case with several is their geometric mean.
func (r *Report) plotRates(s *svg) error {
	panels := r.panels()
	if len(panels) == 0 {
		return errors.New("nothing to plot: no case was run at two sizes or more")
	}
	width := panelWidth * min(len(panels), panelsAcross)
	height := headerHeight + panelHeight*((len(panels)+panelsAcross-1)/panelsAcross)
	s.begin(width, height)
	s.text(plotLeft, 22, "start", r.Device)
	for i, l := range r.Libraries {
		x := float64(plotLeft + 100*i)
		s.add(`<path d="M%g 40h20" stroke="%s" stroke-width="3"/>`, x, colours[i%len(colours)])
		s.text(x+26, 44, "start", l.Name)
	}
	for i, p := range panels {
		s.add(`<g transform="translate(%d %d)">`, panelWidth*(i%panelsAcross), headerHeight+panelHeight*(i/panelsAcross))
		p.draw(s)
		s.add(`</g>`)
	}
	return nil
}

func (r *Report) panels() (panels []*panel) {
	for _, result := range r.Results {
		c, err := Parse(result.Case)
		if err != nil || len(c.sizes()) == 0 {
			continue
		}
		title := strings.Join(slices.Delete(strings.Split(c.Text, ":"), 1, 2), " ")
		i := slices.IndexFunc(panels, func(p *panel) bool { return p.title == title })
		if i < 0 {
			i, panels = len(panels), append(panels, &panel{title: title})
		}
		panels[i].points = append(panels[i].points, point{c.logSize(), result})
	}
	return slices.DeleteFunc(panels, func(p *panel) bool {
		slices.SortStableFunc(p.points, func(a, b point) int { return cmp.Compare(a.size, b.size) })
		return p.points[0].size == p.points[len(p.points)-1].size
	})
}

func (c *Case) logSize() (mean float64) {
	for _, name := range c.sizes() {
		mean += math.Log2(float64(*c.Size(name)))
	}
	return mean / float64(len(c.sizes()))
}

func (p *panel) draw(s *svg) {
	x, y := p.drawSizeAxis(s), p.drawRateAxis(s)
	// Backwards, so that ours lies on top.
	for library := range slices.Backward(p.points[0].Timings) {
		colour, line := colours[library%len(colours)], ""
		for _, point := range p.points {
			if rate := point.Timings[library].Rate; rate > 0 {
				line += fmt.Sprintf("%.1f,%.1f ", x(point.size), y(rate))
				s.add(`<circle cx="%.1f" cy="%.1f" r="2.5" fill="%s"/>`, x(point.size), y(rate), colour)
			}
		}
		s.add(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`, strings.TrimSpace(line), colour)
	}
}

// drawSizeAxis returns the position of the logarithm of a size.
func (p *panel) drawSizeAxis(s *svg) func(float64) float64 {
	low, high := math.Floor(p.points[0].size), math.Ceil(p.points[len(p.points)-1].size)
	x := func(size float64) float64 { return plotLeft + (plotRight-plotLeft)*(size-low)/(high-low) }
	for power := low; power <= high; power += math.Ceil((high - low) / 8) {
		label := fmt.Sprint(math.Exp2(power))
		if high > 16 {
			label = fmt.Sprint("2^", power)
		}
		s.add(`<path d="M%.1f %dv5" stroke="#888"/>`, x(power), plotBottom)
		s.text(x(power), plotBottom+18, "middle", label)
	}
	s.text((plotLeft+plotRight)/2, plotBottom+35, "middle", "size")
	return x
}

// drawRateAxis returns the position of a rate.
func (p *panel) drawRateAxis(s *svg) func(float64) float64 {
	highest := 1e-3
	for _, point := range p.points {
		for _, timing := range point.Timings {
			highest = max(highest, timing.Rate)
		}
	}
	// The smallest step of 1, 2 or 5 times a power of ten that needs at most seven lines.
	step := math.Pow(10, math.Floor(math.Log10(highest))-1)
	for _, factor := range []float64{2, 2.5, 2, 2} {
		if highest > 7*step {
			step *= factor
		}
	}
	lines, scale, unit := math.Ceil(highest/step), 1.0, p.points[0].Unit
	if step >= 1000 {
		scale, unit = 1000, strings.Replace(unit, "G", "T", 1)
	}
	y := func(rate float64) float64 { return plotBottom - (plotBottom-plotTop)*rate/(lines*step) }
	for i := 0.0; i <= lines; i++ {
		s.add(`<path d="M%d %.1fH%d" stroke="#ddd"/>`, plotLeft, y(i*step), plotRight)
		s.text(plotLeft-6, y(i*step)+4, "end", fmt.Sprintf("%.4g", i*step/scale))
	}
	s.add(`<text x="%d" y="%d" font-weight="bold">%s</text>`, plotLeft, plotTop-10, html.EscapeString(p.title+", "+unit))
	return y
}

type svg struct{ strings.Builder }

func (s *svg) begin(width, height int) {
	s.add(`<!-- Generated by clblas bench. -->`)
	s.add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="sans-serif" font-size="12" fill="#333">`, width, height)
	s.add(`<rect width="100%%" height="100%%" fill="white"/>`)
}

func (s *svg) add(format string, args ...any) { s.WriteString(fmt.Sprintf(format, args...) + "\n") }

func (s *svg) text(x, y float64, anchor, text string) {
	s.add(`<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`, x, y, anchor, html.EscapeString(text))
}

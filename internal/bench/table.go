package bench

import (
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"clblas/internal/client"
)

// A table prints a report for people: as aligned text, or as Markdown.
type table struct {
	w        io.Writer
	markdown bool
	heading  Heading
	widths   []int
	kernels  []string // of all the rows
}

// NewText returns a Printer for a terminal.
func NewText(w io.Writer) Printer { return &table{w: w} }

// NewMarkdown returns a Printer for documentation.
func NewMarkdown(w io.Writer) Printer { return &table{w: w, markdown: true} }

func (t *table) Begin(heading Heading, cases []string) error {
	t.heading = heading
	text := t.note("Device: %s", heading.Device)
	if len(heading.Seeds) > 0 {
		text += t.note("Seeds of the survey: %s", strings.Trim(fmt.Sprint(heading.Seeds), "[]"))
	}
	titles, ours := []string{"Case"}, 0
	for _, l := range heading.Libraries {
		if l.About != "" {
			text += t.note("%s: %s", l.Name, l.About)
		}
		if titles = append(titles, l.Name+" µs"); !l.Peer {
			titles, ours = append(titles, "Rate"), ours+1
		}
	}
	for _, p := range heading.pairs() {
		title := "× " + heading.Libraries[p.peer].Name
		if ours > 1 {
			title = heading.Libraries[p.ours].Name + " " + title
		}
		titles = append(titles, title)
	}
	t.setWidths(titles, cases)
	return t.write(text + t.titles(titles))
}

func (t *table) titles(titles []string) string {
	if t.markdown {
		return "\n" + t.line(titles) + "|---|" + strings.Repeat("--:|", len(titles)-1) + "\n"
	}
	return "\n" + t.line(titles)
}

func (t *table) setWidths(titles, cases []string) {
	for _, title := range titles {
		width := utf8.RuneCountInString(title)
		if title == "Rate" {
			width = len("12.3 TFLOP/s")
		}
		t.widths = append(t.widths, width)
	}
	for _, name := range cases {
		t.widths[0] = max(t.widths[0], len(name))
	}
}

func (t *table) Row(result Result) error {
	cells, failures := []string{result.Case}, ""
	for i, timing := range result.Timings {
		t.kernels = append(t.kernels, timing.Kernels...)
		if timing.Error == "" {
			cells = append(cells, figure(timing.Seconds*1e6))
		} else {
			cells = append(cells, "failed")
			failures += fmt.Sprintf("  %s: %s\n", timing.Library, timing.Error)
		}
		if !t.heading.Libraries[i].Peer {
			cells = append(cells, FormatRate(timing.Rate, result.Unit))
		}
	}
	for _, p := range t.heading.pairs() {
		cells = append(cells, figure(result.ratio(p)))
	}
	if t.markdown {
		return t.write(t.line(cells))
	}
	return t.write(t.line(cells) + failures)
}

func (t *table) End(comparisons []Comparison) error {
	text := ""
	for _, c := range comparisons {
		if c.Cases > 1 {
			text += t.summary(c)
		}
	}
	if t.kernels != nil {
		text += "\n" + t.note("%v", client.CountKernels(t.kernels))
	}
	return t.write(text)
}

func (t *table) summary(c Comparison) string {
	text := "\n" + t.note("%s is %s × %s (geometric mean of %d cases); lowest %s ×, in %s",
		c.Library, figure(c.GeometricMean), c.Peer, c.Cases, figure(c.Lowest), c.LowestCase)
	text += t.note("The median is %s ×, and %s is the faster in %.0f%% of the cases", figure(c.Median), c.Library, 100*c.Won)
	text += t.note("Slow cases, which take longer than %s's time / %g + %g µs: %d", c.Peer, slowRatio, slowSeconds*1e6, c.Slow)
	if len(c.Families) > 1 {
		rows := [][]string{{"Family", "Cases", "Geometric mean", "Median", "Won", "Slow", "Lowest"}}
		for _, f := range c.Families {
			rows = append(rows, []string{f.Family, fmt.Sprint(f.Cases), figure(f.GeometricMean), figure(f.Median),
				fmt.Sprintf("%.0f%%", 100*f.Won), fmt.Sprint(f.Slow), figure(f.Lowest)})
		}
		text += t.grid(rows)
	}
	if c.Cases > len(c.Worst) {
		rows := [][]string{{"Worst cases", c.Library + " µs", c.Peer + " µs", "× " + c.Peer}}
		for _, r := range c.Worst {
			rows = append(rows, []string{r.Case, figure(r.Seconds * 1e6), figure(r.PeerSeconds * 1e6), figure(r.Ratio)})
		}
		text += t.grid(rows)
	}
	return text
}

// grid formats a whole table, whose first row has the titles.
func (t *table) grid(rows [][]string) string {
	g := table{markdown: t.markdown, widths: make([]int, len(rows[0]))}
	for _, row := range rows {
		for i, cell := range row {
			g.widths[i] = max(g.widths[i], utf8.RuneCountInString(cell))
		}
	}
	text := g.titles(rows[0])
	for _, row := range rows[1:] {
		text += g.line(row)
	}
	return text
}

func (t *table) note(format string, args ...any) string {
	if t.markdown {
		format = "- " + format
	}
	return fmt.Sprintf(format+"\n", args...)
}

func (t *table) line(cells []string) string {
	if t.markdown {
		return "| " + strings.Join(cells, " | ") + " |\n"
	}
	line := fmt.Sprintf("%-*s", t.widths[0], cells[0])
	for i := 1; i < len(cells); i++ {
		line += fmt.Sprintf("  %*s", t.widths[i], cells[i])
	}
	return line + "\n"
}

func (t *table) write(text string) error {
	_, err := io.WriteString(t.w, text)
	return err
}

// figure writes a measurement to three digits or more, and a missing one as a dash.
func figure(value float64) string {
	if value == 0 {
		return "-"
	}
	return fmt.Sprintf("%.*f", max(0, 2-int(math.Floor(math.Log10(value)))), value)
}

// FormatRate writes a rate given in GFLOP/s or GB/s, in tera- if it is large.
func FormatRate(rate float64, unit string) string {
	switch {
	case rate == 0:
		return "-"
	case rate >= 1000:
		return figure(rate/1000) + " " + strings.Replace(unit, "G", "T", 1)
	}
	return figure(rate) + " " + unit
}

package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// traffic is what became of a program's level-3 calls, summed over its processes.
type traffic struct {
	Rows     []trafficRow `json:"rows"`
	Troubles []string     `json:"troubles,omitempty"` // the last failure of each process
}

type trafficRow struct {
	Routine string  `json:"routine"`
	Outcome string  `json:"outcome"`
	Calls   int64   `json:"calls"`
	Flops   float64 `json:"flops"`
}

// readTraffic reads what preload/report.c writes.
func readTraffic(file io.Reader) (t traffic, err error) {
	reader := csv.NewReader(file)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = '\t', -1, true
	lines, err := reader.ReadAll()
	for _, fields := range lines {
		if len(fields) == 4 {
			calls, _ := strconv.ParseInt(fields[2], 10, 64)
			flops, _ := strconv.ParseFloat(fields[3], 64)
			t.add(trafficRow{Routine: fields[0], Outcome: fields[1], Calls: calls, Flops: flops})
		} else if trouble := fields[len(fields)-1]; !slices.Contains(t.Troubles, trouble) {
			t.Troubles = append(t.Troubles, trouble)
		}
	}
	slices.SortStableFunc(t.Rows, func(a, b trafficRow) int { return cmp.Compare(b.Flops, a.Flops) })
	return t, err
}

func (t *traffic) add(row trafficRow) {
	i := slices.IndexFunc(t.Rows, func(r trafficRow) bool { return r.Routine == row.Routine && r.Outcome == row.Outcome })
	if i < 0 {
		t.Rows = append(t.Rows, row)
		return
	}
	t.Rows[i].Calls += row.Calls
	t.Rows[i].Flops += row.Flops
}

func (t traffic) String() string {
	if len(t.Rows) == 0 {
		return "clblas: no level-3 call was seen. The program made none, has its BLAS linked statically, or did not exit normally.\n"
	}
	var all, sent trafficRow
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "routine\toutcome\tcalls\tGFLOP")
	for _, row := range t.Rows {
		fmt.Fprintf(table, "%s\t%s\t%d\t%.3f\n", row.Routine, row.Outcome, row.Calls, row.Flops/1e9)
		if all.Calls, all.Flops = all.Calls+row.Calls, all.Flops+row.Flops; row.Outcome == "sent" {
			sent.Calls, sent.Flops = sent.Calls+row.Calls, sent.Flops+row.Flops
		}
	}
	_ = table.Flush() // A strings.Builder takes everything.
	for _, trouble := range t.Troubles {
		fmt.Fprintln(&text, trouble)
	}
	return fmt.Sprintf("clblas: sent %d of %d level-3 calls, with %.1f%% of their work.\n%s",
		sent.Calls, all.Calls, 100*sent.Flops/max(all.Flops, 1), &text)
}

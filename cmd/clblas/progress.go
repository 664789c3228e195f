package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress shows how far a long job has come, on standard error: a bar on a
// terminal, and in a log a line at every tenth.
type progress struct {
	bar    *progressbar.ProgressBar
	tenths int
}

const progressSteps = 1000

func newProgress() *progress {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return &progress{}
	}
	return &progress{bar: progressbar.NewOptions(progressSteps,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionClearOnFinish())}
}

func (p *progress) show(fraction float64, doing string) {
	steps := min(int(fraction*progressSteps), progressSteps-1)
	if p.bar != nil {
		p.bar.Describe(doing)
		_ = p.bar.Set(steps)
	} else if tenths := steps * 10 / progressSteps; tenths > p.tenths {
		p.tenths = tenths
		fmt.Fprintf(os.Stderr, "%3d%% %s\n", 10*tenths, doing)
	}
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}

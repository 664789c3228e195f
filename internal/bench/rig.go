package bench

import (
	"fmt"
	"runtime"
	"time"

	"clblas/core/cl"
	"clblas/internal/client"
)

// Math is a value of clblasMathMode.
type Math int

// The math modes.
const (
	DefaultMath Math = iota
	StrictMath
)

// Options say how cases are timed.
type Options struct {
	Modes   []Math        // the modes to time; with none, the library's own is left as it is
	Queues  int           // how many queues each call is given; at least 1
	Samples int           // the number of batches whose median is taken
	Batch   time.Duration // about how long a batch should last
	Calls   int           // if not 0, the number of calls in a batch
	Check   bool          // whether to compare results first: with the peers', or if there are none, with gonum's
}

// A Library is one column of the results.
type Library struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
	Peer  bool   `json:"peer"`
}

// A Rig times cases on one device.
type Rig struct {
	Options
	lib        *client.Library
	device     *clMemory
	info       cl.DeviceInfo
	store      *store
	contenders []*contender
}

// Open sets up a rig, which the caller closes.
func Open(lib *client.Library, device cl.Device, options Options) (*Rig, error) {
	info, err := device.Info()
	if err != nil {
		return nil, fmt.Errorf("cannot query the device: %w", err)
	}
	context, err := cl.NewContext(device)
	if err != nil {
		return nil, fmt.Errorf("cannot make a context on %s: %w", info.Name, err)
	}
	s := &Rig{Options: options, lib: lib, info: info, device: &clMemory{context: context}}
	s.store = &store{memory: s.device}
	for range max(options.Queues, 1) {
		queue, err := context.NewQueue(device, true)
		if err != nil {
			s.Close()
			return nil, fmt.Errorf("cannot make a queue on %s: %w", info.Name, err)
		}
		s.device.queues = append(s.device.queues, queue)
	}
	modes := options.Modes
	if len(modes) == 0 {
		modes = []Math{Math(lib.Call("clblasGetMathMode"))}
	}
	for _, mode := range modes {
		name := map[Math]string{DefaultMath: "clBLAS", StrictMath: "strict"}[mode]
		bind := func(c *Case) (job, error) { return s.bind(c, mode), nil }
		s.contenders = append(s.contenders, &contender{Library{Name: name}, s.store, bind})
	}
	return s, nil
}

// Close releases the rig's buffers, queues and context.
func (s *Rig) Close() {
	_ = s.device.finish()
	for _, c := range s.contenders {
		c.store.releaseAll()
	}
	for _, queue := range s.device.queues {
		queue.Release()
	}
	s.device.context.Release()
}

// Device names the device and its driver.
func (s *Rig) Device() string { return s.info.Name + ", driver " + s.info.Driver }

func (s *Rig) heading() Heading {
	heading := Heading{Device: s.Device()}
	for _, c := range s.contenders {
		heading.Libraries = append(heading.Libraries, c.Library)
	}
	return heading
}

func (s *Rig) bind(c *Case, mode Math) job {
	call, setMode := s.bindTo(c, s.store.buffer), s.lib.Bind("clblasSetMathMode", int(mode))
	return job{start: func(times int) error {
		if err := s.repeat(setMode, 1); err != nil {
			return err
		}
		return s.repeat(call, times)
	}}
}

// bindTo prepares the case's call to our library on the given buffers.
func (s *Rig) bindTo(c *Case, buffer func(*operand) uintptr) *client.Bound {
	args := append(c.clblasArguments(buffer), len(s.device.queues), s.device.queues, 0, nil, nil)
	return s.lib.Bind("clblas"+c.title(), args...)
}

func (c *Case) clblasArguments(buffer func(*operand) uintptr) (args []any) {
	for _, arg := range c.arguments() {
		switch v := arg.(type) {
		case scratch:
			args = append(args, nil)
		case scalar:
			args = append(args, v.value)
		case *operand:
			args = append(append(args, cl.Mem(buffer(v)), v.offset), c.steps(v)...)
		default:
			args = append(args, arg)
		}
	}
	return append(args, c.batchCount()...)
}

func (s *Rig) repeat(call *client.Bound, times int) error {
	runtime.LockOSThread() // the message is the calling thread's
	defer runtime.UnlockOSThread()
	if status := call.Repeat(times); status != cl.Success {
		return fmt.Errorf("%s (status %d)", s.lib.LastError(), int(status))
	}
	return nil
}

// Run measures the cases in turn, printing each result as it comes. A case
// that fails is a result like any other.
func (s *Rig) Run(cases []*Case, printer Printer) (*Report, error) {
	report := &Report{Heading: s.heading()}
	var names []string
	for _, c := range cases {
		names = append(names, c.Text)
	}
	if err := printer.Begin(report.Heading, names); err != nil {
		return nil, err
	}
	for _, c := range cases {
		result := s.Measure(c)
		report.Results = append(report.Results, result)
		if err := printer.Row(result); err != nil {
			return nil, err
		}
	}
	return report, printer.End(report.Comparisons())
}

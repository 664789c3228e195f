package core

import "clblas/core/cl"

// launch gathers the arguments of one kernel, in the order of its parameters, and runs it.
type launch struct {
	call    *Call
	program *program
	more    bool // another command of the call will follow
}

// launch begins to launch a program, which is nil if it could not be had.
func (c *Call) launch(p *program) launch {
	c.args.Reset()
	return launch{call: c, program: p}
}

func arg[T any](l launch, value T) launch {
	cl.Arg(&l.call.args, value)
	return l
}

func (l launch) int(v int32) launch     { return arg(l, v) }
func (l launch) long(v int64) launch    { return arg(l, v) }
func (l launch) mem(m cl.Mem) launch    { return arg(l, m) }
func (l launch) matrix(m matrix) launch { return arg(l.mem(m.mem), m.layout) }
func (l launch) vector(v vector) launch { return arg(l.mem(v.mem), [3]int64{v.off, v.inc, v.stride}) }

func (l launch) real(v float64) launch {
	if l.call.precision.isDouble() {
		return arg(l, v)
	}
	return arg(l, float32(v))
}

func (l launch) scalar(v complex128) launch {
	switch l.call.precision {
	case Complex:
		return arg(l, complex64(v))
	case DoubleComplex:
		return arg(l, v)
	}
	return l.real(real(v))
}

// followed says that this is not the call's last command, which spares it an event on an in-order queue.
func (l launch) followed() launch { return l.followedIf(true) }

func (l launch) followedIf(more bool) launch {
	l.more = more
	return l
}

// ahead says the same of every command that the steps enqueue.
func (c *Call) ahead(steps func()) {
	before := c.more
	c.more = true
	steps()
	c.more = before
}

// groupsPerRound keeps a launch within 2^31 work-items, which every driver can count.
const groupsPerRound = 1 << 23

// run enqueues the kernel, and says whether it did. A failure is the call's, unless it is that of a
// vendor kernel itself: that one is set aside, and the caller goes on with a portable one.
func (l launch) run(groups int64) bool {
	c, p := l.call, l.program
	if p == nil || c.failed() {
		return false
	}
	if c.Verbose() {
		c.settings.logf(logEverything, "  kernel %s %v groups=%d", p.kernel.Name, p.defines, groups)
	}
	kernel, err := p.takeKernel()
	round, total := int64(0), groups*p.spacing
	if err == nil {
		for ; round*groupsPerRound < total; round++ {
			c.args.SetGrid(p.group, min(total-round*groupsPerRound, groupsPerRound), round)
			var event cl.Event
			if event, err = c.queue.Enqueue(kernel, &c.args, c.waitList(), c.needsEvent(l.more)); err != nil {
				break
			}
			c.follow(event)
		}
		p.returnKernel(kernel)
	}
	switch {
	case err == nil:
	case p.kernel.Vendor && round == 0 && !blamesCaller(statusOf(err)):
		p.setAside(c.settings, err)
	default:
		c.fail(statusOf(err), "launching the kernel %s: %v", p.kernel.Name, err)
	}
	return err == nil
}

func blamesCaller(status cl.Status) bool {
	switch status {
	case cl.InvalidContext, cl.InvalidCommandQueue, cl.InvalidMemObject, cl.InvalidEventWaitList, cl.AllocationFailure:
		return true
	}
	return false
}

// blank enqueues the setting of every bit in a buffer's first bytes, a multiple of 4.
func (c *Call) blank(mem cl.Mem, bytes int64) error {
	event, err := c.queue.Fill(mem, blankPattern, 0, uint64(bytes), c.waitList())
	if err == nil {
		c.follow(event)
	}
	return err
}

var blankPattern = []byte{0xFF, 0xFF, 0xFF, 0xFF}

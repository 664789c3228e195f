package stream

import (
	"errors"

	"clblas/core/arch"
	"clblas/core/arith"
	"clblas/core/cl"
	"clblas/core/device"
	"clblas/core/settings"
	"clblas/kernels"
)

// Kernel is a program that a stream can launch with the arguments A, or none, if it could not be had.
type Kernel[A any] struct {
	stream   *Stream
	program  *device.Program
	followed bool
	work     int64 // of a group, if the groups may be spaced out
}

// Load returns a kernel, and builds it if need be. There is none if the call has failed, the driver
// refuses it its group, or it is a vendor kernel that does not work.
func Load[A any](s *Stream, b kernels.Build[A]) Kernel[A] {
	return Kernel[A]{stream: s, program: s.load(b.Key)}
}

// Fit is Load for a kernel that works in a group of any power of two. It halves the group until the
// driver accepts it.
func Fit[A any](s *Stream, b kernels.Build[A]) Kernel[A] {
	return Kernel[A]{stream: s, program: s.fit(b.Key)}
}

// Exists says whether there is a kernel.
func (k Kernel[A]) Exists() bool { return k.program != nil }

// Works says whether there is a kernel, and no launch has set it aside since it was loaded.
func (k Kernel[A]) Works() bool { return k.Exists() && !k.program.IsSetAside() }

// Group returns the work-items of the kernel's groups. With no kernel it is 1, so that planning can go on.
func (k Kernel[A]) Group() int64 {
	if k.program == nil {
		return 1
	}
	return k.program.Group
}

// FollowedIf says that this launch is not the call's last command, as Stream.Ahead does.
func (k Kernel[A]) FollowedIf(more bool) Kernel[A] {
	k.followed = more
	return k
}

// Spaced lets a CPU space the groups out with idle ones, given the multiplications in each.
// The kernel must begin with a test of is_idle_group.
func (k Kernel[A]) Spaced(work int64) Kernel[A] {
	k.work = work
	return k
}

// Run enqueues the kernel, and says whether it did. A failure is the call's, unless it is that of a
// vendor kernel itself: that one is set aside, and the caller goes on with a portable one.
func (k Kernel[A]) Run(groups int64, args *A) bool {
	if k.program == nil || k.stream.Failed() {
		return false
	}
	kernels.Build[A]{Key: k.program.Key}.SetArgs(&k.stream.launch, args)
	return k.stream.run(k.program, groups, spacingBits(k.stream.Device.Device, groups, k.work), k.followed)
}

func (s *Stream) load(key kernels.Key) *device.Program {
	if s.Failed() {
		return nil
	}
	p := s.Device.Program(key)
	if p.IsSetAside() {
		return nil
	}
	if !p.Ready() {
		if err := s.Device.Build(p); err != nil {
			s.kernelFailed(p, "building", err)
			return nil
		}
	}
	if !p.FitsItsGroup() {
		return nil
	}
	if !p.IsTrusted() && s.trial == nil {
		if err := s.Device.Judge(p, func() (bool, error) { return s.try(p) }); err != nil {
			s.kernelFailed(p, "checking", err)
			return nil
		}
	}
	return p
}

func (s *Stream) fit(key kernels.Key) *device.Program {
	for ; key.Group > 0 && !s.Failed(); key.Group /= 2 {
		if p := s.load(key); p != nil {
			return p
		}
	}
	s.Fail("the device can run the kernel %s in no group size: %w", key.Name, cl.InvalidWorkGroupSize)
	return nil
}

// spacingBits returns the logarithm of the groups to launch for each that does work. A CPU driver deals
// groups out in long runs, which balances a few large ones badly, and idle ones shorten the runs. They
// are left out as far as the groups are small, or so few or so many that they balance anyway.
func spacingBits(d *arch.Device, groups, work int64) int64 {
	const workPerIdleGroup = 1 << 14 // which makes them cost a few percent
	const runsPerUnit = 32           // that are enough
	if !d.CPU || d.Units == 1 || groups <= d.Units {
		return 0
	}
	run := min(256, arith.CeilPow2(32*d.Units))
	return int64(arith.Log2(arith.FloorPow2(min(run, work/workPerIdleGroup, run*runsPerUnit*d.Units/groups))))
}

// groupsPerRound keeps a launch within 2^31 work-items, which every driver can count.
const groupsPerRound = 1 << 23

func (s *Stream) run(p *device.Program, groups, spacingBits int64, followed bool) bool {
	round, total := int64(0), groups<<spacingBits
	if s.Settings.Log == settings.LogEverything {
		s.Settings.Logf(settings.LogEverything, "  kernel %v group=%d groups=%d idle=%d", p.Variant, p.Group, groups, total-groups)
	}
	kernel, err := p.TakeKernel()
	if err == nil {
		for ; round*groupsPerRound < total; round++ {
			s.launch.SetGrid(cl.Grid{
				Items: p.Group, Groups: min(total-round*groupsPerRound, groupsPerRound),
				SpacingBits: spacingBits, Round: round, ForPoCL: s.Device.IsPoCL,
			})
			var event cl.Event
			if event, err = s.Queue.Enqueue(kernel, &s.launch, s.waitList(), s.needsEvent(followed)); err != nil {
				break
			}
			s.follow(event)
		}
		p.ReturnKernel(kernel)
	}
	switch {
	case err == nil && s.trial != nil:
		s.trial.reached = s.trial.reached || p == s.trial.program
	case err == nil:
		p.NoteLaunch()
	case round == 0 && !blamesCaller(err):
		s.kernelFailed(p, "launching", err)
	default:
		s.Fail("launching the kernel %s: %w", p.Name, err)
	}
	return err == nil
}

// kernelFailed handles a kernel that could not be built or launched, or has failed its trial, and so has written nothing.
func (s *Stream) kernelFailed(p *device.Program, step string, err error) {
	if !p.Vendor || s.Settings.NoFallback {
		s.Fail("%s the kernel %s: %w", step, p.Name, err)
		return
	}
	p.SetAside()
	s.Settings.Logf(settings.LogErrors, "the vendor kernel %v gives way to a portable one: %v", p.Variant, err)
}

func blamesCaller(err error) bool {
	switch status, _ := errors.AsType[cl.Status](err); status {
	case cl.InvalidContext, cl.InvalidCommandQueue, cl.InvalidMemObject, cl.InvalidEventWaitList, cl.AllocationFailure:
		return true
	}
	return false
}

// LastLaunch returns a copy of the grid and arguments of the latest launch.
func (s *Stream) LastLaunch() *cl.Launch { return new(s.launch) }

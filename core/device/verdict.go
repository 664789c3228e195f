package device

import (
	"fmt"

	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/kernels"
)

// verdict is what is known of a program's results. In the disk cache it is a byte before the binary.
type verdict uint8

const (
	untried verdict = iota
	right
	wrong
)

var errWrong = fmt.Errorf("its results on this device differ from the portable kernel's: %w", cl.BuildProgramFailure)

// needsTrial says whether a program must prove itself on the device before it is used.
func (d *Device) needsTrial(key kernels.Key) bool { return key.Vendor && !d.Family.HasRun }

// IsTrusted says whether a program that is ready may be used with no trial.
func (p *Program) IsTrusted() bool { return p.trusted.Load() }

// Judge says why a program that is ready must not be used, if it must not. It holds a trial unless there has
// been one, in this process or in that which cached the program. A trial that fails to run decides nothing.
func (d *Device) Judge(p *Program, trial func() (agrees bool, err error)) error {
	p.judging.Lock()
	defer p.judging.Unlock()
	if p.verdict == untried {
		agrees, err := trial()
		if err != nil {
			return err
		}
		if p.verdict = wrong; agrees {
			p.verdict = right
		}
		d.save(p)
	}
	if p.verdict != right {
		return errWrong
	}
	p.trusted.Store(true)
	return nil
}

// Twin returns a device that shares the programs of d, but has another description, and workspace of its own.
// It must be closed before d is released.
func (d *Device) Twin(described *arch.Device) (twin *Device, closeTwin func()) {
	twin = &Device{Device: described, Context: d.Context, IsPoCL: d.IsPoCL, id: d.id, cache: d.cache, programs: d.programs}
	twin.Pool.limit = described.Workspace
	return twin, twin.Pool.release
}

// NewQueue makes an in-order queue that no caller knows of.
func (d *Device) NewQueue() (cl.Queue, error) { return d.Context.NewQueue(d.id, true) }

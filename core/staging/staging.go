// Package staging computes level 3 on operands that lie in host memory, and moves large blocks between
// the host and a buffer.
//
// The output is cut into tasks, which are dealt to the devices in turn. A task is a series of steps on
// square tiles of the inputs. The tiles travel through a ring of pinned buffers while the earlier steps
// run, and stay on the device for as long as they are wanted and fit. The calling thread drives all
// the devices, and other threads only help it to copy.
//
// In a view of host memory, Mem is the address of the array.
package staging

import (
	"clblas/core/stream"
	"clblas/core/view"
)

// A Term is Alpha A B.
type Term struct {
	Alpha complex128
	A, B  view.Matrix
}

// Multiply computes C = the sum of the terms + beta C, on the stored part of C, and waits for it.
func Multiply(devices []stream.Config, terms []Term, beta complex128, c view.Matrix) (Finished, error) {
	if c.HasContiguousColumns() {
		return run(devices, newProduct(terms, beta, c))
	}
	transposed := make([]Term, len(terms))
	for i, term := range terms {
		transposed[i] = Term{term.Alpha, term.B.T(), term.A.T()}
	}
	finished, err := run(devices, newProduct(transposed, beta, c.T()))
	return finished.T(), err
}

// Triangular computes B = alpha A^-1 B if it is to solve, or else B = alpha A B, and waits for it.
func Triangular(devices []stream.Config, solve bool, alpha complex128, a, b view.Matrix) (Finished, error) {
	if alpha == 0 {
		return Multiply(devices, nil, 0, b)
	}
	return run(devices, newTriangular(solve, alpha, a, b))
}

// A Corner is the first rows of the first columns of a matrix.
type Corner struct{ Rows, Cols int64 }

// Finished says how far a call got before it failed. The elements in any of its corners have their
// results. The others have their old values, if the call needs those.
type Finished [3]Corner

// T says the same of the transposed output.
func (f Finished) T() Finished {
	for i, corner := range f {
		f[i] = Corner{Rows: corner.Cols, Cols: corner.Rows}
	}
	return f
}

func run(devices []stream.Config, j *job) (finished Finished, err error) {
	defer dismissCrew()
	var workers []*worker
	failed := true // unless the end is reached, which a panic also prevents
	defer func() {
		for _, w := range workers {
			w.close(failed)
		}
	}()
	for _, config := range devices {
		w, err := openWorker(config, j, len(devices) == 1)
		if err != nil {
			return finished, err
		}
		workers = append(workers, w)
	}
	cut := chooseCut(j, workers)
	turn := 0
	for t := range j.tasks(cut) {
		workers[turn%len(workers)].expect(t)
		turn++
	}

	// Each device is given its next task before its last is collected, so that it need not wait for the host.
	// Tasks are collected in order, down each panel of columns, which is why three corners tell what is finished.
	var underWay []result
	untouched := j.out.IsFull()
	collectFirst := func() error {
		if untouched { // The devices are busy now.
			touchPages(regionOf(&j.out))
			untouched = false
		}
		r := underWay[0]
		underWay = underWay[1:]
		return r.collect(func(cols int64) {
			finished = Finished{{j.out.Rows, r.col}, {r.row, r.col + r.out.Cols}, {r.row + r.out.Rows, r.col + cols}}
		})
	}
	turn = 0
	for t := range j.tasks(cut) {
		r, err := workers[turn%len(workers)].start(t)
		turn++
		if underWay = append(underWay, r); err == nil && len(underWay) > len(workers) {
			err = collectFirst()
		}
		if err != nil {
			return finished, err
		}
	}
	for len(underWay) > 0 && err == nil {
		err = collectFirst()
	}
	failed = err != nil
	return finished, err
}

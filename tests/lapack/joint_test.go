//go:build card

package lapack

import (
	"reflect"
	"testing"

	"clblas/core/lapack"
	"clblas/core/stream"
	"clblas/internal/spec"
)

// eachCooperatingTarget leaves out the devices that have no vendor kernels for panels.
func eachCooperatingTarget(t *testing.T, test func(*trial)) {
	eachTarget(t, func(t *trial) {
		if !t.config.Device.GroupsCooperate() {
			t.Skip("the device's groups do not cooperate")
		}
		t.each("", test)
	})
}

// With no patience, the first group to start does the work of all.
func TestOneGroupAloneGivesTheSameFactors(t *testing.T) {
	eachCooperatingTarget(t, func(t *trial) {
		matrix := t.draw(1100, 70)
		factor := func() (lu dense, pivots []int, qr dense, tau []complex128) {
			a, p, info := t.getrf(matrix)
			t.expectInfo(info, 0, 0)
			b, scalars := t.geqrf(matrix)
			return a.download()[0], p.integers(0), b.download()[0], scalars.scalars()
		}
		lu, pivots, qr, tau := factor()
		t.expectLU(lu, 0, pivots, matrix)
		t.expectQR(qr, 0, tau, matrix)

		defer func(usual int32) { lapack.Patience = usual }(lapack.Patience)
		lapack.Patience = 0
		luAlone, pivotsAlone, qrAlone, tauAlone := factor()
		if !reflect.DeepEqual(luAlone, lu) || !reflect.DeepEqual(pivotsAlone, pivots) {
			t.Error("LU differs")
		}
		if !reflect.DeepEqual(qrAlone, qr) || !reflect.DeepEqual(tauAlone, tau) {
			t.Error("QR differs")
		}
	})
}

// Each panel needs most of the compute units, so those of different queues cannot run side by side.
func TestTallPanelsOnSeveralQueues(t *testing.T) {
	eachCooperatingTarget(t, func(t *trial) {
		const queues, n = 3, 8
		d := t.config.Device
		matrix := t.draw(int(d.Units*d.Group*3/4), n)
		type job struct {
			trial
			a, pivots, info, tau *operand
		}
		jobs := make([]job, queues)
		for i := range jobs {
			j := &jobs[i]
			j.trial = *t
			j.config.Queue = must(d.Context.NewQueue(chooseDevice(t.T), true))
			t.Cleanup(j.config.Queue.Release)
			j.a, j.tau = j.upload(matrix), j.newVectors(t.precision, n, 1)
			j.pivots, j.info = j.newVectors(spec.Index, n, 1), j.newVectors(spec.Index, 1, 1)
		}
		for range 5 {
			for _, j := range jobs {
				j.call(func(s *stream.Stream) {
					lapack.Getrf(s, j.a.Matrix, j.pivots.Vector(), j.info.Vector())
					lapack.Geqrf(s, j.a.Matrix, j.tau.Vector())
				})
				t.require(j.config.Queue.Flush())
			}
		}
		want := jobs[0].a.download()
		for i, j := range jobs[1:] {
			if !reflect.DeepEqual(j.a.download(), want) {
				t.Errorf("queue %d has other results than queue 0", i+1)
			}
		}
	})
}

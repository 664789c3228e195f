package lapack

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/internal/spec"
)

// trial makes calls on one target, with operands that lie one way.
type trial struct {
	*testing.T
	config    stream.Config
	element   view.Type
	precision spec.Precision
	storage   storage
	workspace int64 // the most bytes that a call may borrow at once
	random    *rand.Rand
}

func newTrial(t *testing.T, config stream.Config, element view.Type) *trial {
	return &trial{
		T: t, config: config, element: element, precision: spec.Precision(strings.ToUpper(element.String())[0]),
		storage: byColumns, workspace: config.Device.LargestBlock, random: rand.New(rand.NewPCG(1, 2)),
	}
}

// storage is a way for a matrix to lie in its buffer.
type storage string

const (
	byColumns storage = "by-columns"
	byRows    storage = "by-rows"
	scattered storage = "scattered" // Neither stride is 1, and the rows are reversed.
)

// storages leaves the contiguous ones to the numerical suite in the short form.
func storages() []storage {
	if *long {
		return []storage{byColumns, byRows, scattered}
	}
	return []storage{scattered}
}

// each runs a subtest for each storage.
func (t *trial) each(name string, test func(*trial)) {
	for _, way := range storages() {
		t.Run(fmt.Sprint(name, "/", way), func(sub *testing.T) {
			own := *t
			own.T, own.storage, own.random = sub, way, rand.New(rand.NewPCG(1, 2))
			test(&own)
		})
	}
}

// withWorkspace returns the trial with a limit on its workspace.
func (t trial) withWorkspace(bytes int64) *trial {
	t.workspace = bytes
	return &t
}

func (t *trial) require(err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// call runs some steps on a stream of their own.
func (t *trial) call(steps func(*stream.Stream)) {
	t.Helper()
	d := t.config.Device
	defer func(usual int64) { d.LargestBlock = usual }(d.LargestBlock)
	d.LargestBlock = t.workspace
	var s stream.Stream
	s.Open(t.config)
	steps(&s)
	_, err := s.Close()
	t.require(err)
}

// draw returns a matrix whose parts are between -1 and 1.
func (t *trial) draw(rows, cols int) dense {
	return tabulate(rows, cols, func(_, _ int) complex128 {
		return t.precision.Round(complex(2*t.random.Float64()-1, 2*t.random.Float64()-1))
	})
}

// padding fills the buffers outside their views, and must still be there afterwards.
const padding = 777

// operand is a batch of matrices on the device.
type operand struct {
	view.Matrix
	trial     *trial
	precision spec.Precision
	length    int64 // of the buffer
}

// uploadAs makes a batch of matrices. The elements that are not stored are left as padding.
func (t *trial) uploadAs(precision spec.Precision, way storage, members []dense, stored func(i, j int) bool) *operand {
	rows, cols := int64(len(members[0])), int64(len(members[0][0]))
	m := view.Dense(0, t.element, rows, cols)
	switch way {
	case byColumns:
		m.ColStride = rows + 3
	case byRows:
		m.RowStride, m.ColStride = cols+3, 1
	case scattered:
		m.RowStride, m.ColStride = 2, 2*rows+1
	}
	m.Offset, m.Batch, m.BatchStride = 5, int64(len(members)), m.Index(rows-1, cols-1)+4
	o := &operand{Matrix: m, trial: t, precision: precision, length: m.Offset + m.Batch*m.BatchStride}
	if way == scattered {
		o.Matrix = m.RowsReversed()
	}

	contents := slices.Repeat([]complex128{padding}, int(o.length))
	for member, values := range members {
		one := o.Member(int64(member))
		for i, row := range values {
			for j, value := range row {
				if stored(i, j) {
					contents[one.Index(int64(i), int64(j))] = value
				}
			}
		}
	}
	bytes := precision.Encode(contents...)
	o.Mem = must(t.config.Device.Context.NewBuffer(cl.ReadWrite, uint64(len(bytes)), nil))
	t.Cleanup(o.Mem.Release)
	t.require(t.config.Queue.Write(o.Mem, 0, bytes))
	return o
}

func everywhere(_, _ int) bool { return true }
func nowhere(_, _ int) bool    { return false }

func (t *trial) upload(members ...dense) *operand {
	return t.uploadAs(t.precision, t.storage, members, everywhere)
}

// newVectors makes room for a batch of pivots, infos or taus.
func (t *trial) newVectors(precision spec.Precision, n, batch int) *operand {
	return t.uploadAs(precision, byColumns, slices.Repeat([]dense{identity(n, 1)}, batch), nowhere)
}

// download returns the stored parts of the members, and checks that the rest of the buffer is as it was.
func (o *operand) download() (members []dense) {
	o.trial.Helper()
	bytes := make([]byte, o.length*int64(o.precision.Size()))
	o.trial.require(o.trial.config.Queue.Read(o.Mem, 0, bytes))
	contents := o.precision.Decode(bytes)
	for member := range o.Batch {
		one := o.Member(member)
		members = append(members, tabulate(int(o.Rows), int(o.Cols), func(i, j int) (value complex128) {
			if int64(i-j) <= o.Below && int64(j-i) <= o.Above {
				index := one.Index(int64(i), int64(j))
				value, contents[index] = contents[index], padding
			}
			return value
		}))
	}
	if i := slices.IndexFunc(contents, func(v complex128) bool { return v != padding }); i >= 0 {
		o.trial.Errorf("element %d of a buffer is outside its view, and became %v", i, contents[i])
	}
	return members
}

// integers returns one member of a batch of pivots or infos.
func (o *operand) integers(member int) (values []int) {
	for _, row := range o.download()[member] {
		values = append(values, int(real(row[0])))
	}
	return values
}

func (t *trial) expectInfo(info *operand, member, want int) {
	if t.Helper(); info.integers(member)[0] != want {
		t.Errorf("info of member %d is %d, want %d", member, info.integers(member)[0], want)
	}
}

// expectNear applies LAPACK's test: the error is below 30 n u times the norm, where n is the longer side.
func (t *trial) expectNear(what string, got, want dense, norm float64) {
	t.Helper()
	unit := 0x1p-24
	if t.element.IsDouble() {
		unit = 0x1p-53
	}
	if ratio := got.minus(want).norm() / (float64(max(want.size())) * unit * norm); !(ratio < 30) {
		t.Errorf("the test ratio of %s is %.3g", what, ratio)
	}
}

// exponents returns those of the least and the greatest normal numbers.
func (t *trial) exponents() (least, greatest int) {
	if t.element.IsDouble() {
		return -1022, 1023
	}
	return -126, 127
}

// rounded returns the matrix as the device holds it.
func (t *trial) rounded(d dense) dense {
	return d.mapped(func(_, _ int, v complex128) complex128 { return t.precision.Round(v) })
}

func (t *trial) drawBatch(batch, rows, cols int) (members []dense) {
	for range batch {
		members = append(members, t.draw(rows, cols))
	}
	return members
}

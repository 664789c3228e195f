package conformance

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"clblas/core/cl"
	"clblas/internal/spec"
)

// This is a model of the argument checks, in unbounded integers. It shares nothing with the library,
// nor with the layouts of the suite.

const (
	invalidDim = -1017
	// These are the statuses of the operand A or X. Those of B, C and Y follow on.
	invalidMat, invalidVec           = -1022, -1019
	invalidLeadDim, invalidInc       = -1016, -1013
	insufficientMat, insufficientVec = -1011, -1008
)

// A demand is what a call asks of one operand.
type demand struct {
	letter                      byte // the operand that its statuses name: A, B, C, X or Y
	ignored, optional, zeroSize bool
	badStep, badStride          bool
	elements                    *big.Int
}

func status(letter byte, ofMatrix, ofVector int) cl.Status {
	if letter >= 'X' {
		return cl.Status(ofVector + int(letter-'X'))
	}
	return cl.Status(ofMatrix + int(letter-'A'))
}

func unsigned(n int) *big.Int { return new(big.Int).SetUint64(uint64(n)) }

func plus(terms ...*big.Int) *big.Int {
	sum := new(big.Int)
	for _, t := range terms {
		sum.Add(sum, t)
	}
	return sum
}

// reach returns (count-1)*step + length.
func reach(count, step, length *big.Int) *big.Int {
	return plus(new(big.Int).Mul(plus(count, big.NewInt(-1)), step), length)
}

type model struct {
	*testCase
	demands  []demand
	badSizes bool
}

// lined adds an operand of evenly spaced lines. A vector's lines are its elements.
func (m *model) lined(letter byte, output bool, lines int, length, step *big.Int) *demand {
	p, batch := m.Positions[len(m.demands)], unsigned(m.Batch)
	extent, stride := reach(unsigned(lines), step, length), unsigned(p.Stride)
	inTurn := stride.Cmp(extent) >= 0
	sideBySide := stride.Cmp(length) >= 0 && reach(batch, stride, length).Cmp(step) <= 0
	m.demands = append(m.demands, demand{
		letter:    letter,
		zeroSize:  lines == 0 || length.Sign() == 0 || m.Batch == 0,
		badStep:   step.Cmp(length) < 0,
		badStride: output && m.Batch != 1 && !inTurn && !sideBySide,
		elements:  plus(unsigned(p.Off), reach(batch, stride, extent)),
	})
	return &m.demands[len(m.demands)-1]
}

// writes says whether a matrix is an output. Of those that have batches, that is the last.
func (m *model) writes(letter byte) bool {
	return letter == 'C' || !m.Takes("C") && m.Level >= 3 && letter == choose[byte](m.Takes("B"), 'B', 'A')
}

func (m *model) ld() *big.Int { return unsigned(m.Positions[len(m.demands)].LD) }

func (m *model) matrix(letter byte, rows, cols int, transposed bool) *demand {
	if transposed != m.RowMajor {
		rows, cols = cols, rows
	}
	return m.lined(letter, m.writes(letter), cols, unsigned(rows), m.ld())
}

func (m *model) vector(letter byte, n int) {
	inc := big.NewInt(int64(m.Positions[len(m.demands)].Inc))
	m.lined(letter, letter == 'Y', n, big.NewInt(1), inc.Abs(inc))
}

func (m *model) adjacent(letter byte, count *big.Int) { m.lined(letter, false, 1, count, count) }

func (m *model) results(letters string) {
	for _, letter := range []byte(letters) {
		m.adjacent(letter, big.NewInt(1))
	}
}

func (m *model) levelOne() {
	if m.Takes("X") {
		m.vector('X', m.N)
	}
	if m.Takes("Y") {
		m.vector('Y', m.N)
	}
	switch m.Name {
	case "dot", "dotu", "dotc", "nrm2":
		m.results("Y")
	case "asum", "amax", "sum", "amin":
		m.results("X")
	case "axpyQuotient", "scalQuotient":
		m.results("XY")
		m.demands[len(m.demands)-2].optional, m.demands[len(m.demands)-1].optional = true, true
	case "rotg":
		m.results("XYXY")
	case "rotm":
		m.adjacent('Y', big.NewInt(5))
	case "rotmg":
		m.results("XYXY")
		m.adjacent('Y', big.NewInt(5))
	}
}

// elementwise adds the matrices of a routine that takes each element on its own.
func (m *model) elementwise() {
	m.matrix('A', m.M, m.N, m.TransA != spec.NoTrans)
	if m.Takes("B") {
		m.matrix('B', m.M, m.N, m.TransB != spec.NoTrans)
	}
	if m.Takes("C") {
		m.matrix('C', m.M, m.N, false)
	}
	if m.Takes("X") {
		m.vector('X', choose(m.Right, m.N, m.M))
	}
}

func (m *model) levelTwo() {
	if m.Elementwise() {
		m.elementwise()
		return
	}
	rows, one := choose(m.Takes("m"), m.M, m.N), big.NewInt(1)
	switch {
	case m.Name == "gbmv":
		width := plus(unsigned(m.KL), unsigned(m.KU), one)
		m.lined('A', false, choose(m.RowMajor, m.M, m.N), width, m.ld()).zeroSize = m.M == 0 || m.N == 0
	case m.Name[1] == 'b':
		m.lined('A', false, m.N, plus(unsigned(m.K), one), m.ld())
	case m.Name[1] == 'p':
		count := new(big.Int).Mul(unsigned(m.N), plus(unsigned(m.N), one))
		m.adjacent('A', count.Rsh(count, 1))
	default:
		m.matrix('A', rows, m.N, false)
	}
	x, y := m.N, rows
	if strings.HasPrefix(m.Name, "ger") || m.TransA != spec.NoTrans {
		x, y = y, x
	}
	m.vector('X', x)
	if m.Takes("Y") {
		m.vector('Y', y)
	}
}

func (m *model) levelThree() {
	switch order := choose(m.Right, m.N, m.M); {
	case strings.HasPrefix(m.Name, "gemm"):
		m.matrix('A', m.M, m.K, m.TransA != spec.NoTrans).ignored = m.K == 0
		m.matrix('B', m.K, m.N, m.TransB != spec.NoTrans).ignored = m.K == 0
		m.matrix('C', m.M, m.N, false)
	case m.Takes("side"):
		m.matrix('A', order, order, false)
		m.matrix('B', m.M, m.N, false)
		if m.Takes("C") {
			m.matrix('C', m.M, m.N, false)
		}
	default:
		m.matrix('A', m.N, m.K, m.TransA != spec.NoTrans)
		if m.Takes("B") {
			m.matrix('B', m.N, m.K, m.TransA != spec.NoTrans)
		}
		m.matrix('C', m.N, m.N, false)
	}
}

// factorization adds the operands of a routine from LAPACK, and refuses sizes that do not go together.
func (m *model) factorization() {
	rows, cols, one := choose(m.Takes("m"), m.M, m.N), m.N, big.NewInt(1)
	if m.Takes("C") {
		rows, cols = choose(m.Right, m.N, m.M), m.K
	}
	exceeds := func(a, b int) bool { return uint64(a) > uint64(b) }
	m.badSizes = exceeds(m.M, math.MaxInt32) || exceeds(m.N, math.MaxInt32) ||
		(m.Takes("k") || m.Name == "gels") && exceeds(cols, rows) || m.Takes("k") && (m.K == 0 || exceeds(m.K, cols))

	m.matrix('A', rows, cols, false)
	if m.Takes("B") {
		m.matrix('B', rows, m.K, false)
	}
	if m.Takes("C") {
		m.matrix('C', m.M, m.N, false)
	}
	if count := unsigned(choose(m.Takes("k"), m.K, min(rows, cols))); m.Takes("Pivots") || m.Takes("Tau") {
		m.lined('X', m.Operation == "getrf", 1, count, count)
	}
	if m.Takes("Info") {
		m.adjacent('Y', one)
	}
}

func newModel(c *testCase) *model {
	m := &model{testCase: c}
	[]func(){m.levelOne, m.levelTwo, m.levelThree, m.factorization}[c.Level-1]()
	return m
}

// isListable says whether lists of offsets mean the same as the strides. They do not if they would wrap,
// or make the outputs overlap, which is not checked in a list.
func (m *model) isListable() bool {
	return !m.demands[2].badStride && !slices.ContainsFunc(m.Positions, func(p spec.Position) bool {
		return m.Batch > 0 && !reach(unsigned(m.Batch), unsigned(p.Stride), unsigned(p.Off)).IsUint64()
	})
}

// A supply is what a call is given for one operand.
type supply struct {
	null     bool
	elements int64 // that fit whole
}

// The faults of a call that are not in its sizes or operands.
type faults struct {
	badEnum, noQueues, nullQueueList, nullQueue, nullWaitList, nullEvent bool
}

func (m *model) forbiddenTranspose() bool {
	if !m.Precision.IsComplex() {
		return false
	}
	return (m.Name == "syrk" || m.Name == "syr2k") && m.TransA == spec.ConjTrans ||
		(m.Name == "herk" || m.Name == "her2k") && m.TransA == spec.Trans
}

func (d *demand) status(s supply) cl.Status {
	switch {
	case d.ignored, d.optional && s.null:
		return cl.Success
	case d.zeroSize:
		return invalidDim
	case d.badStep:
		return status(d.letter, invalidLeadDim, invalidInc)
	case d.badStride:
		return cl.InvalidValue
	case s.null:
		return status(d.letter, invalidMat, invalidVec)
	case d.elements.Cmp(big.NewInt(s.elements)) > 0:
		return status(d.letter, insufficientMat, insufficientVec)
	default:
		return cl.Success
	}
}

// status returns the first failure in the documented order.
func (m *model) status(supplies []supply, f faults) cl.Status {
	if f.badEnum || m.forbiddenTranspose() {
		return cl.InvalidValue
	}
	if m.badSizes || m.Listed && m.Batch == 0 {
		return invalidDim
	}
	for i, d := range m.demands {
		if s := d.status(supplies[i]); s != cl.Success {
			return s
		}
	}
	switch {
	case f.noQueues, f.nullQueueList:
		return cl.InvalidValue
	case f.nullQueue:
		return cl.InvalidCommandQueue
	case f.nullWaitList, f.nullEvent:
		return cl.InvalidEventWaitList
	default:
		return cl.Success
	}
}

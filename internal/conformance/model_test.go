package conformance

import (
	"math/big"
	"strings"

	"clblas/core/cl"
)

// This is a model of the argument checks, in unbounded integers. It shares nothing with the library,
// nor with the layouts of the suite.

const (
	invalidDim = -1017
	// These are for the letter A or X. Later letters follow on.
	invalidMat, invalidVec           = -1022, -1019
	invalidLeadDim, invalidInc       = -1016, -1013
	insufficientMat, insufficientVec = -1011, -1008
)

// A demand is what a call asks of one operand.
type demand struct {
	letter             byte // that its statuses have
	ignored, zeroSize  bool
	badStep, badStride bool
	elements           *big.Int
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
	demands []demand
}

// lined adds an operand of evenly spaced lines. A vector's lines are its elements.
func (m *model) lined(letter byte, output bool, lines int, length, step *big.Int) *demand {
	p, batch := m.positions[len(m.demands)], unsigned(m.batch)
	extent, stride := reach(unsigned(lines), step, length), unsigned(p.stride)
	inTurn := stride.Cmp(extent) >= 0
	sideBySide := stride.Cmp(length) >= 0 && reach(batch, stride, length).Cmp(step) <= 0
	m.demands = append(m.demands, demand{
		letter:    letter,
		zeroSize:  lines == 0 || length.Sign() == 0 || m.batch == 0,
		badStep:   step.Cmp(length) < 0,
		badStride: output && m.batch != 1 && !inTurn && !sideBySide,
		elements:  plus(unsigned(p.off), reach(batch, stride, extent)),
	})
	return &m.demands[len(m.demands)-1]
}

func (m *model) ld() *big.Int { return unsigned(m.positions[len(m.demands)].ld) }

func (m *model) matrix(letter byte, rows, cols int, transposed bool) *demand {
	if transposed != m.rowMajor {
		rows, cols = cols, rows
	}
	return m.lined(letter, letter == 'C', cols, unsigned(rows), m.ld())
}

func (m *model) vector(letter byte, n int) {
	inc := big.NewInt(int64(m.positions[len(m.demands)].inc))
	m.lined(letter, letter == 'Y', n, big.NewInt(1), inc.Abs(inc))
}

func (m *model) adjacent(letter byte, count *big.Int) { m.lined(letter, false, 1, count, count) }

func (m *model) results(letters string) {
	for _, letter := range []byte(letters) {
		m.adjacent(letter, big.NewInt(1))
	}
}

func (m *model) levelOne() {
	if m.takes("X") {
		m.vector('X', m.n)
	}
	if m.takes("Y") {
		m.vector('Y', m.n)
	}
	switch m.name {
	case "dot", "dotu", "dotc", "nrm2":
		m.results("Y")
	case "asum", "amax":
		m.results("X")
	case "rotg":
		m.results("XYXY")
	case "rotm":
		m.adjacent('Y', big.NewInt(5))
	case "rotmg":
		m.results("XYXY")
		m.adjacent('Y', big.NewInt(5))
	}
}

func (m *model) levelTwo() {
	rows, one := choose(m.takes("m"), m.m, m.n), big.NewInt(1)
	switch {
	case m.name == "gbmv":
		width := plus(unsigned(m.kl), unsigned(m.ku), one)
		m.lined('A', false, choose(m.rowMajor, m.m, m.n), width, m.ld()).zeroSize = m.m == 0 || m.n == 0
	case m.name[1] == 'b':
		m.lined('A', false, m.n, plus(unsigned(m.k), one), m.ld())
	case m.name[1] == 'p':
		count := new(big.Int).Mul(unsigned(m.n), plus(unsigned(m.n), one))
		m.adjacent('A', count.Rsh(count, 1))
	default:
		m.matrix('A', rows, m.n, false)
	}
	x, y := m.n, rows
	if strings.HasPrefix(m.name, "ger") || m.transA != noTrans {
		x, y = y, x
	}
	m.vector('X', x)
	if m.takes("Y") {
		m.vector('Y', y)
	}
}

func (m *model) levelThree() {
	switch order := choose(m.right, m.n, m.m); {
	case strings.HasPrefix(m.name, "gemm"):
		m.matrix('A', m.m, m.k, m.transA != noTrans).ignored = m.k == 0
		m.matrix('B', m.k, m.n, m.transB != noTrans).ignored = m.k == 0
		m.matrix('C', m.m, m.n, false)
	case m.takes("side"):
		m.matrix('A', order, order, false)
		m.matrix('B', m.m, m.n, false)
		if m.takes("C") {
			m.matrix('C', m.m, m.n, false)
		}
	default:
		m.matrix('A', m.n, m.k, m.transA != noTrans)
		if m.takes("B") {
			m.matrix('B', m.n, m.k, m.transA != noTrans)
		}
		m.matrix('C', m.n, m.n, false)
	}
}

func newModel(c *testCase) *model {
	m := &model{testCase: c}
	[]func(){m.levelOne, m.levelTwo, m.levelThree}[c.level-1]()
	return m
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
	if !m.precision.complex {
		return false
	}
	return (m.name == "syrk" || m.name == "syr2k") && m.transA == conjTrans ||
		(m.name == "herk" || m.name == "her2k") && m.transA == trans
}

func (d *demand) status(s supply) cl.Status {
	switch {
	case d.ignored:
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

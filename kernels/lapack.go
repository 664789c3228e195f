package kernels

import (
	"clblas/core/cl"
	"clblas/core/view"
)

// The kernels of the factorizations.
var (
	Potrf        = define[PotrfOptions, PotrfArgs](Definition{File: "lapack/potrf.cl"})
	PotrfChained = define[PotrfChainedOptions, PotrfChainedArgs](Definition{File: "lapack/potrf_chained.cl"})
	PotrfCPU     = define[PotrfCPUOptions, PotrfArgs](Definition{File: "lapack/potrf_cpu.cl"})

	Getrf          = define[GetrfOptions, GetrfArgs](Definition{File: "lapack/getrf.cl"})
	GetrfTall      = define[ColsOptions, GetrfTallArgs](Definition{File: "lapack/getrf_tall.cl"})
	GetrfJoint     = define[GetrfJointOptions, GetrfJointArgs](Definition{File: "lapack/getrf_joint.cl"})
	GetrfCPU       = define[ColsOptions, LUPanel](Definition{File: "lapack/getrf_cpu.cl"})
	Interchange    = define[ColsOptions, InterchangeArgs](Definition{File: "lapack/interchange.cl"})
	InterchangeCPU = define[ColsOptions, InterchangeArgs](Definition{File: "lapack/interchange_cpu.cl"})
	PlanMoves      = define[MovesOptions, PlanMovesArgs](Definition{File: "lapack/plan_moves.cl"})
	MoveRows       = define[MovesOptions, MoveRowsArgs](Definition{File: "lapack/move_rows.cl"})

	Geqrf      = define[GeqrfOptions, GeqrfArgs](Definition{File: "lapack/geqrf.cl"})
	GeqrfJoint = define[GeqrfJointOptions, GeqrfJointArgs](Definition{File: "lapack/geqrf_joint.cl"})
	GeqrfCPU   = define[NoOptions, QRPanel](Definition{File: "lapack/geqrf_cpu.cl"})
	Reflect    = define[NoOptions, ReflectArgs](Definition{File: "lapack/reflect.cl"})
	Reflectors = define[PatchOptions, ReflectorsArgs](Definition{File: "lapack/reflectors.cl"})
	Rescale    = define[PatchOptions, RescaleArgs](Definition{File: "lapack/rescale.cl"})
	FindZero   = define[NoOptions, FindZeroArgs](Definition{File: "lapack/find_zero.cl"})
)

// ColsOptions has the most columns that a group takes.
type ColsOptions struct{ Cols int64 }

// PatchOptions has the rows and columns that a group takes.
type PatchOptions struct{ Rows, Cols int64 }

// PotrfOptions is for the Cholesky factorization of a diagonal block on a GPU.
type PotrfOptions struct {
	Tiles int64 // along the block's side, each as large as the square that the work-items form
}

// PotrfCPUOptions is for the same on a CPU.
type PotrfCPUOptions struct {
	Order int64 // of the largest block
}

// PotrfArgs describes a diagonal block.
type PotrfArgs struct {
	N      int32
	Before int32 // the columns of the whole matrix that come before it
	A      view.Matrix
	Info   view.Vector
}

// PotrfChainedOptions is for the Cholesky factorization of a panel, by groups that wait for one another.
type PotrfChainedOptions struct {
	Blocks  int64 // of order 16, along the side of a group's tile
	Spacing int64 // of the counters
	MMA     bool  // The products run on the matrix units, which takes doubles and four blocks.
}

func (PotrfChainedOptions) needVendor() bool { return true }

// PotrfChainedArgs describes some columns of a matrix, from the diagonal down.
type PotrfChainedArgs struct {
	M, N     int32
	Before   int32 // the columns of the whole matrix that come before them
	Members  int32
	A        view.Matrix
	Info     view.Vector
	Counters cl.Mem // which are zero before the matrix's first panel
}

// LUPanel describes some columns of a matrix, from the diagonal down.
type LUPanel struct {
	M, N         int32
	Before       int32 // the columns of the whole matrix that come before it
	A            view.Matrix
	Pivots, Info view.Vector // of the whole matrix
}

// GetrfOptions is the part of a panel that a work-item holds.
type GetrfOptions struct{ ItemRows, Cols int64 }

// GetrfArgs adds the columns on either side of the panel that the kernel brings up to date.
type GetrfArgs struct {
	LUPanel
	Left, Right int32
}

// Steps says which steps of a panel a launch takes. They are numbered from -1.
type Steps struct {
	First, End int32
	Groups     int32  // that share the rows. If there are several, a launch takes one step.
	Exchange   cl.Mem // through which they pass their results to the next launch
}

// GetrfTallArgs describes some steps of an LU panel.
type GetrfTallArgs struct {
	LUPanel
	Steps
}

// Meetings says how the groups that hold a panel meet within a launch. They take a round for each column.
type Meetings struct {
	Groups     int32
	FirstRound int32 // counted from when the mail was cleared
	Patience   int32 // how often a group looks for the others, before it does their work
	Mail       cl.Mem
}

// GetrfJointOptions is for an LU panel of which each work-item holds one row.
type GetrfJointOptions struct {
	Cols  int64
	Joint bool // Several groups hold one matrix. Otherwise each group has a member to itself.
}

func (GetrfJointOptions) needVendor() bool { return true }

// GetrfJointArgs describes such a panel.
type GetrfJointArgs struct {
	LUPanel
	Meetings
}

// InterchangeArgs describes the interchanges of Count pivots, from the one at Before. A begins at that row.
type InterchangeArgs struct {
	M             int32
	Cols          int64
	Before, Count int32
	Backwards     bool
	A             view.Matrix
	Pivots        view.Vector
}

// MovesOptions has the interchanges that are composed into one table of moves.
type MovesOptions struct{ Pairs int64 }

// PlanMovesArgs describes interchanges as InterchangeArgs does, and where their tables are written.
type PlanMovesArgs struct {
	M             int32
	Before, Count int32
	Backwards     bool
	Pivots        view.Vector
	Tables        cl.Mem
}

// MoveRowsArgs describes the columns to which the tables of Count interchanges are applied.
type MoveRowsArgs struct {
	Cols          int64
	Groups, Count int32
	A             view.Matrix
	Tables        cl.Mem
}

// QRPanel describes some columns of a matrix, from the diagonal down, and their part of tau.
type QRPanel struct {
	M   int64
	N   int32
	A   view.Matrix
	Tau view.Vector
}

// GeqrfOptions limits the rows of a column that a work-item holds.
type GeqrfOptions struct{ MostItemRows int64 }

// GeqrfArgs describes some steps of a QR panel.
type GeqrfArgs struct {
	QRPanel
	Steps
	Damping Real // a power of two, at most 1 / (8 sqrt(M))
}

// GeqrfJointOptions is for a QR panel that lies in the registers of several groups.
type GeqrfJointOptions struct{}

func (GeqrfJointOptions) needVendor() bool { return true }

// GeqrfJointArgs describes such a panel.
type GeqrfJointArgs struct {
	QRPanel
	Meetings
	Damping Real // as in GeqrfArgs
}

// ReflectArgs describes C = Q C or Q^H C, where Q is the product of the K reflectors in A.
type ReflectArgs struct {
	M, K    int64
	Adjoint bool
	A       view.Matrix
	Tau     view.Vector
	C       view.Matrix
}

// ReflectorsTask says what is written out from stored reflectors.
type ReflectorsTask int32

// The source explains these.
const (
	ExpandReflectors ReflectorsTask = iota
	WriteIdentity
	ReflectIdentity
)

// ReflectorsArgs describes M x N elements of A, and where they are written.
type ReflectorsArgs struct {
	M, N      int64
	Diagonal  int64 // the row where it begins
	Task      ReflectorsTask
	Conjugate bool // tau
	A         view.Matrix
	Tau       view.Vector
	V, U      view.Matrix
}

// RescaleTask says whether a matrix of a least-squares problem is measured or scaled.
type RescaleTask int32

// The source explains these.
const (
	MeasureA RescaleTask = iota
	MeasureB
	ScaleOperand
	FinishResult
)

// RescaleArgs describes the stored part of a matrix, and the powers of A's and B's factors that scale it.
type RescaleArgs struct {
	M, N     int64
	Task     RescaleTask
	OfA, OfB int32
	A        view.Matrix
	Info     view.Vector
}

// FindZeroTask says how far a least-squares problem has got.
type FindZeroTask int32

// The source explains these.
const (
	ClearInfo FindZeroTask = iota
	HideZeros
	RestoreZeros
)

// FindZeroArgs describes the triangle of a least-squares problem.
type FindZeroArgs struct {
	N    int32
	Task FindZeroTask
	R    view.Matrix
	Info view.Vector
}
